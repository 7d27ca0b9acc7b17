import { clip } from "../../intervals/numbers.ts";
import type { Context } from "../../learners/learner.ts";
import { dot } from "../../rules/vectors.ts";
import type { Books, BuiltInStage } from "../built-in.ts";
import type { Issue } from "../stage.ts";
import { Budget } from "./budget.ts";
import { type CorrectorOptions, Inputs } from "./inputs.ts";
import { FadingRidge } from "./regression.ts";

/** An error is learned from as if it were at most this many times the series' recent ones. */
const BELIEVED = 10;
/** Under absolute loss, no row is weighted as if it were closer than this share of the recent errors. */
const CLOSEST = 0.3;

/** The losses of one series with and without correction. */
export interface CorrectionTotals {
  rows: number;
  /** The total loss of the corrected blends. */
  corrected: number;
  /** The same without any correction, and then without the part that is due to each given column in turn. */
  without: Float64Array;
}

export interface Corrector extends BuiltInStage {
  /** The totals of the series whose memory is currently selected. */
  totals(): CorrectionTotals;
}

/**
 * The default promises that a wild forecast leaves the blend within the range of the others, and that experts who all
 * agree get their own forecast back. In those two kinds of row, this cuts a move short at the end of that range.
 */
function withinPromises(issue: Issue, row: number, blend: number, moved: number): number {
  const { activity, columns, low, high } = issue.round(row);
  const setAside = issue.setAside.get(row);
  if (!setAside) return low[0] === high[0] ? blend : moved;
  let least = blend;
  let most = blend;
  for (let k = 0; k < columns.length; k++) {
    if (activity[k] === 0 || setAside.includes(k)) continue;
    least = Math.min(least, columns[k]);
    most = Math.max(most, columns[k]);
  }
  return Math.max(least, Math.min(most, moved));
}

/**
 * Moves a blend of points by the error that a small regression expects of it, under square or absolute loss. There is a
 * regression for each step, which the series share if their blends do. Each step of each series pays for its moves from
 * its own {@link Budget}, so that its MAE or RMSE is never over 1.005 times the uncorrected one. The blends must already
 * be within their bounds: the bounds can then only shorten a move, and the theorem is about what is issued.
 */
export function corrector(context: Context, options: CorrectorOptions): Corrector {
  const isSquare = context.loss.form?.kind === "square";
  const givens = options.given.length;
  const shared = context.per(context.shares() ? "panel" : "series");
  const inputs = new Inputs(context, options);
  const regression = new FadingRidge(shared.per("step").member("regression"), inputs.values.length);
  const budget = new Budget(context.per("step"), isSquare);
  const totals = context
    .member("totals")
    .remember({ rows: 0, corrected: 0, without: new Float64Array(1 + givens) });
  const [corrected, expected, scale] = ["corrected", "expected", "scale"].map((name) => context.ticket(name));
  const without = context.ticket("without", 1 + givens);

  function correct(issue: Issue, row: number, books: Books): void {
    const { blends, bounds } = issue;
    const blend = blends[row];
    inputs.read(issue, row, blend, books.assumesTiming);
    scale[0] = inputs.scale;
    const coefficients = regression.coefficients();
    const fitted = dot(inputs.values, coefficients, 1);
    expected[0] = scale[0] > 0 && Number.isFinite(fitted) ? fitted : 0;
    without[0] = blend;
    for (let k = 0; k < givens; k++) {
      const rest = expected[0] === 0 ? 0 : fitted - coefficients[k + 1] * inputs.values[k];
      without[k + 1] = bounds.clamp(row, blend + budget.affordable(rest));
    }
    const moved = bounds.clamp(row, blend + budget.affordable(expected[0]));
    corrected[0] = givens > 0 || moved === blend ? moved : withinPromises(issue, row, blend, moved);
    budget.pay(corrected[0] - blend);
    blends[row] = corrected[0];
    books.uncorrected?.buffer.set(without, row * without.length);
  }

  function score(outcome: number): void {
    totals.rows++;
    totals.corrected += budget.loss(outcome - corrected[0]);
    for (let k = 0; k <= givens; k++) totals.without[k] += budget.loss(outcome - without[k]);
  }

  return {
    bySeries: true,
    predict(issue, books) {
      for (const row of issue.rows) {
        issue.select(row);
        correct(issue, row, books);
      }
    },
    update(arrival, books) {
      const { rows, outcomes } = arrival;
      // Only the number of the arrival is read from this.
      const round = arrival.round(rows[0]);
      for (let i = 0; i < rows.length; i++) {
        arrival.select(rows[i]);
        const blend = without[0];
        const error = outcomes[i] - blend;
        const believed = scale[0] > 0 ? clip(error, BELIEVED * scale[0]) : error;
        budget.settle(corrected[0] - blend, error, clip(error, BELIEVED * scale[0]));
        inputs.update(round, blend, believed);
        // With these weights, least squares has the loss's own slope, and series of any size count alike.
        const size = inputs.scale;
        const weight =
          1 / (size * (isSquare ? size : Math.max(Math.abs(believed - expected[0]), CLOSEST * size)));
        if (scale[0] > 0 && weight < Infinity) regression.add(round, inputs.values, believed, weight);
        score(books.scored(rows[i]));
      }
    },
    totals: () => ({ ...totals, without: totals.without.slice() }),
  };
}
