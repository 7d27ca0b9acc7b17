import type { LossForm } from "../../losses/loss.ts";
import type { Hindsight } from "../hindsight.ts";

/**
 * A loss of the weights as a sum of terms `shape(a . w)`. The solvers stream over the terms, so the table
 * is never copied.
 */
export interface Terms {
  count: number;
  /** The length of `a` and `w`. */
  size: number;
  /** Writes the term's `a`, and returns its level: the weight of `a . w < 0`. The other sign has 1 minus that. */
  load(term: number, a: Float64Array): number;
}

/** Weights that sum to 1, and a value that no such weights can go below. */
export interface Solution {
  weights: Float64Array;
  lower: number;
}

function levelsOf(form: LossForm, width: number): Float64Array {
  if (form.kind === "wis") return Float64Array.from(form.levels);
  return new Float64Array(width).fill("tau" in form ? form.tau : 0.5);
}

function scaleOf({ kind }: LossForm, width: number): number {
  if (kind === "pinball" || kind === "expectile") return 1;
  if (kind === "square") return Math.SQRT2;
  return kind === "brier" && width > 1 ? Math.SQRT2 : 2 / width;
}

/**
 * The experts' errors, scaled so that the loss is a sum of pinball or expectile terms. Weights sum to 1,
 * so the blend's error is the blend of the errors, and the level of the data drops out.
 */
export class ErrorTerms implements Terms {
  readonly count: number;
  readonly size: number;
  private readonly levels: Float64Array;
  private readonly scale: number;
  private readonly relative: boolean;
  private readonly classes: boolean;

  constructor(
    private readonly hindsight: Hindsight,
    form: LossForm,
  ) {
    const { width } = hindsight.loss;
    this.count = hindsight.rows.length * width;
    this.size = hindsight.experts;
    this.levels = levelsOf(form, width);
    this.scale = scaleOf(form, width);
    this.relative = form.kind === "percentage";
    this.classes = form.kind === "brier" && width > 1;
  }

  /** Writes the term's `a` from position `first` on, and returns its level. */
  load(term: number, a: Float64Array, first = 0): number {
    const { values, outcomes, rows, experts } = this.hindsight;
    const width = this.levels.length;
    const d = width === 1 ? 0 : term % width;
    const row = rows[width === 1 ? term : (term - d) / width];
    const truth = this.classes ? Number(outcomes[row] === d) : outcomes[row];
    const scale = this.relative ? this.scale / Math.abs(truth) : this.scale;
    for (let k = 0, at = row * experts * width + d; k < experts; k++, at += width) {
      a[first + k] = (values[at] - truth) * scale;
    }
    return this.levels[d];
  }
}

/** Each expert's probability of the outcome, divided by the row's largest. If all are 0, they are all set to 1. */
export function likelihoodTerms({ values, outcomes, rows, experts, loss }: Hindsight): Terms {
  const { width } = loss;
  return {
    count: rows.length,
    size: experts,
    load(term, a) {
      const outcome = outcomes[rows[term]];
      const at = rows[term] * experts * width;
      let largest = 0;
      for (let k = 0; k < experts; k++) {
        if (width > 1) a[k] = values[at + k * width + outcome];
        else a[k] = outcome === 1 ? values[at + k] : 1 - values[at + k];
        largest = Math.max(largest, a[k]);
      }
      for (let k = 0; k < experts; k++) a[k] = largest > 0 ? a[k] / largest : 1;
      return 0;
    },
  };
}
