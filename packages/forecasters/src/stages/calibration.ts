import { AroundPoint } from "../intervals/around-point.ts";
import { BetweenQuantiles } from "../intervals/between-quantiles.ts";
import type { QuantileRows } from "../intervals/quantile-rows.ts";
import { criticalRatio, positionOf, type QuantilePlan } from "../intervals/request.ts";
import { Support } from "../intervals/support.ts";
import type { QuantileTotals } from "../intervals/totals.ts";
import { Tracker } from "../intervals/tracker.ts";
import type { Context } from "../learners/learner.ts";
import { OPTIONAL } from "../memory/fields.ts";
import { perExpert } from "../rules/rule.ts";
import type { Target } from "../table/table.ts";
import { type Books, type BuiltInStage, readBlend } from "./built-in.ts";
import type { Issue } from "./stage.ts";

export interface Calibration extends BuiltInStage {
  /** How the quantiles have done in the series whose memory is currently selected. */
  totals(): QuantileTotals;
}

/** The last stage. It puts calibrated quantiles around blends of points or of quantiles, which it leaves as they are. */
export function calibration(context: Context, plan: QuantilePlan, target: Target): Calibration {
  const { levels, cost } = plan;
  const own = context.member(`quantiles${OPTIONAL}`).per("series");
  const blend = { forecast: new Float64Array(context.loss.width), setAside: perExpert(context.prior) };
  const distribution =
    target.kind === "quantiles"
      ? new BetweenQuantiles(own, blend, target.levels, levels)
      : new AroundPoint(own, blend, levels);
  const tracker = new Tracker(own.member("tracker"), levels);
  const support = new Support(own.member("support"));
  const last = levels.length - 1;
  // The median is counted as an interval whose two ends coincide.
  const intervals = levels
    .filter((level) => level <= 0.5)
    .map((level) =>
      own
        .member(`interval ${level}`)
        .remember({ rows: 0, covered: 0, assured: 0, belowLow: 0, belowHigh: 0 }),
    );
  const decided = cost ? positionOf(plan, criticalRatio(cost)) : -1;
  const costs = cost && own.member(`cost ${cost.join(":")}`).remember({ rows: 0, decision: 0, point: 0 });

  function costOf(quantity: number, outcome: number): number {
    const [short, over] = cost ?? [];
    return outcome > quantity ? short * (outcome - quantity) : over * (quantity - outcome);
  }

  /** Writes the quantiles that are on the row's tickets, with NaN at a level that it was issued without. */
  function write({ bounds }: Issue, row: number, books: Books): void {
    const { quantiles, rough } = books.calibrated as QuantileRows;
    for (let i = 0; i <= last; i++)
      quantiles.buffer[row * levels.length + i] = bounds.clamp(row, support.restrict(tracker.quantile(i)));
    rough[row] = Number(distribution.rough);
  }

  /** Counts a row's quantiles as they were issued against the outcome that is scored, which may not be the `learned` one. */
  function score(row: number, learned: number, books: Books): void {
    const issued = (books.calibrated as QuantileRows).quantiles.buffer;
    const at = row * levels.length;
    const outcome = books.scored(row);
    for (const [i, interval] of intervals.entries()) {
      const [low, high] = [issued[at + i], issued[at + last - i]];
      const isCovered = low <= outcome && outcome <= high;
      // The theorem is about what the tracker saw. A revised outcome, or one beyond the bounds, may undo a hit.
      const wasCovered = tracker.quantile(i) < learned && learned <= tracker.quantile(last - i);
      if (wasCovered && !isCovered) interval.assured--;
      if (Number.isNaN(low)) continue;
      interval.rows++;
      if (isCovered) interval.covered++;
      if (outcome <= low) interval.belowLow++;
      if (outcome <= high) interval.belowHigh++;
    }
    if (!costs || Number.isNaN(issued[at + decided])) return;
    const point = target.kind === "point" ? books.issued?.(row)?.[0] : undefined;
    costs.rows++;
    costs.decision += costOf(issued[at + decided], outcome);
    costs.point += costOf(point ?? distribution.point, outcome);
  }

  return {
    bySeries: true,
    predict(issue, books) {
      for (const row of issue.rows) {
        issue.select(row, false);
        readBlend(issue, row, blend.forecast);
        const setAside = issue.setAside.get(row);
        for (let k = 0; k < blend.setAside.length; k++) blend.setAside[k] = setAside?.includes(k) ? 1 : 0;
        distribution.predict(issue.round(row));
        tracker.predict(distribution);
        support.predict(distribution.point);
        write(issue, row, books);
      }
    },
    recall(issue, books) {
      for (const row of issue.rows) {
        issue.select(row, false);
        write(issue, row, books);
      }
    },
    update(arrival, books) {
      for (const [at, row] of arrival.rows.entries()) {
        const outcome = arrival.outcomes[at];
        arrival.select(row);
        readBlend(arrival, row, blend.forecast);
        for (let i = 0; i < intervals.length; i++) intervals[i].assured -= tracker.leastCovered(i);
        tracker.update(distribution, outcome);
        for (let i = 0; i < intervals.length; i++) intervals[i].assured += tracker.leastCovered(i);
        distribution.update(arrival.round(row), outcome);
        support.update(outcome);
        score(row, outcome, books);
      }
    },
    totals: () => ({
      intervals: intervals.map((interval) => ({ ...interval })),
      costs: costs && { ...costs },
    }),
  };
}
