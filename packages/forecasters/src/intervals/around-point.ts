import type { Context } from "../learners/learner.ts";
import type { Round } from "../learners/round.ts";
import { Analogues } from "./analogues.ts";
import { Dissent } from "./dissent.ts";
import type { Blend, Distribution } from "./distribution.ts";
import { clip } from "./numbers.ts";
import { Scale } from "./scale.ts";
import { Shape } from "./shape.ts";
import { Shift } from "./shift.ts";

/** After `SETTLED` outcomes in a stream (one step of one series), errors are clipped to `WILDEST` times the scale. */
const SETTLED = 5;
const WILDEST = 20;

/** The distribution of the outcome around a blend of points, from a scale, a shift, a shape and analogues. */
export class AroundPoint implements Distribution {
  readonly errors: Float64Array;
  private readonly parts: {
    scale: Scale;
    dissent: Dissent;
    shift: Shift;
    shape: Shape;
    analogues: Analogues;
  };
  /** The ticket: the centre, the scale, the stream's size of error beside its series' (never 0), and 1 if rough. */
  private readonly noted: Float64Array;

  constructor(
    context: Context,
    private readonly blend: Blend,
    levels: readonly number[],
  ) {
    // Memory is shared between series only if the blend's is, since sharing changes the order in which rows are played.
    const [own, shared] = [context.per("series"), context.per(context.shares() ? "panel" : "series")];
    this.parts = {
      scale: new Scale(own.member("scale"), shared.member("scale")),
      dissent: new Dissent(own.member("dissent")),
      shift: new Shift(own.member("shift"), shared.member("shift")),
      shape: new Shape(shared.member("shape"), levels),
      analogues: new Analogues(own.member("analogues"), levels),
    };
    this.errors = new Float64Array(levels.length);
    this.noted = own.ticket("place", 4);
  }

  get point(): number {
    return this.blend.forecast[0];
  }

  get centre(): number {
    return this.noted[0];
  }

  get scale(): number {
    return this.noted[1];
  }

  get rough(): boolean {
    return this.noted[3] === 1;
  }

  /** The experts' mean distance from the blend, without those that a guard has set aside. */
  private spreadOf({ activity, columns, experts }: Round): number {
    const { point } = this;
    let sum = 0;
    let mass = 0;
    for (let k = 0; k < experts; k++) {
      if (this.blend.setAside?.[k]) continue;
      sum += activity[k] * Math.abs(columns[k] - point);
      mass += activity[k];
    }
    // Equal forecasts may be a rounding error away from their blend.
    return sum > 1e-12 * mass * Math.abs(point) ? sum / mass : 0;
  }

  predict(round: Round): void {
    const { point, errors, noted, parts } = this;
    const expected = parts.scale.predict(point, this.spreadOf(round), parts.shift.gap(point));
    const scale =
      expected > 0 ? Math.max(expected, parts.dissent.leastScale(round, point, parts.scale.usual)) : 0;
    noted[0] = scale > 0 ? point + parts.shift.predict(point, scale) : point;
    noted[1] = scale;
    noted[2] = parts.scale.relativeSize;
    noted[3] = Number(!parts.scale.isInformed);
    const shape = parts.shape.quantiles();
    for (let i = 0; i < errors.length; i++) errors[i] = scale * shape[i];
    // The analogues are ordinary rows, so their errors are widened as much as the scale has been.
    if (scale > 0) parts.analogues.mixInto(errors, point, expected, noted[2] * (scale / expected));
  }

  update(round: Round, outcome: number): void {
    const { point, centre, scale, parts } = this;
    const relativeSize = this.noted[2];
    // The row was issued before quantiles were asked for.
    if (relativeSize === 0) return;
    // A run of zeros that everyone foresaw says nothing of how large the errors will be once it ends.
    if (scale === 0 && outcome === centre) return;
    const limit = scale > 0 && parts.scale.outcomes >= SETTLED ? WILDEST * scale : Infinity;
    const error = clip(outcome - centre, limit);
    parts.shift.update(round, centre + error, point, scale, parts.scale.usual);
    parts.scale.update(round, Math.abs(error), scale > 0 && !this.rough);
    parts.dissent.update(round, point);
    // A rough row's scale was a guess, so its error says nothing of the shape.
    if (scale > 0 && !this.rough) parts.shape.update(round, error / scale);
    parts.analogues.add(error / relativeSize, point);
  }
}
