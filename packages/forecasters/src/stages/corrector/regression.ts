import { fading, newArrivals } from "../../learners/arrivals.ts";
import type { Context } from "../../learners/learner.ts";
import { addObservation, rowStart, solveRidge } from "../../learners/normal-equations.ts";
import type { Round } from "../../learners/round.ts";
import { rescale } from "../../rules/vectors.ts";

const KEPT = fading(100);
/** Each input's penalty is worth this many of its average rows, so that its unit makes no difference. */
const PENALTY = 30;
/** This further penalty keeps the equations solvable while an input has only been 0. */
const LEAST_PENALTY = 1e-9;

/** A weighted ridge regression that slowly forgets. */
export class FadingRidge {
  private readonly memory;
  private readonly isNew: (round: Round) => boolean;
  private readonly observation: Float64Array;
  private readonly equations: Float64Array;
  private readonly work: Float64Array;

  constructor(context: Context, inputs: number) {
    const triangle = (): Float64Array => new Float64Array(rowStart(inputs + 1));
    this.memory = context.remember({
      sums: triangle(),
      rows: 0,
      solution: new Float64Array(inputs + 1),
      solved: 1,
    });
    this.isNew = newArrivals(context);
    this.observation = new Float64Array(inputs + 1);
    this.equations = triangle();
    this.work = triangle();
  }

  /** The coefficients, from position 1 on. They are kept in memory, since many series may ask between two arrivals. */
  coefficients(): Float64Array {
    const { memory, equations } = this;
    const { sums, rows, solution } = memory;
    if (memory.solved) return solution;
    equations.set(sums);
    for (let i = 1; i < solution.length; i++) equations[rowStart(i) + i] *= 1 + PENALTY / rows;
    solveRidge(equations, solution.length, LEAST_PENALTY, LEAST_PENALTY, this.work, solution);
    memory.solved = 1;
    return solution;
  }

  add(round: Round, inputs: Float64Array, target: number, weight: number): void {
    const { memory, observation } = this;
    if (this.isNew(round)) {
      rescale(memory.sums, KEPT);
      memory.rows *= KEPT;
    }
    observation[0] = target;
    for (let i = 0; i < inputs.length; i++) observation[i + 1] = inputs[i];
    addObservation(memory.sums, observation, observation.length, weight);
    memory.rows++;
    memory.solved = 0;
  }
}
