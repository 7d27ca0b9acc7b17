import { type BlendOptions, blend, pinball, RowStatus } from "@noregret/forecasters";
import { countBelow, positionOf, Schedule, settleTiming } from "@noregret/forecasters/internal";
import type { Case } from "./cases.ts";

export const DECILES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const WINDOW = 56;

/** One scored row, with the calibrated quantiles and those of split conformal prediction around the uncorrected blend. */
export interface IntervalRow {
  time: number;
  step: number;
  /** How many outcomes of its series and step were known. */
  known: number;
  /** No outcome of its series was known. */
  isFirst: boolean;
  /** The mean pinball loss over the deciles. */
  loss: number;
  conformalLoss: number;
  /** That of split conformal prediction around the corrected blend. */
  correctedConformalLoss: number;
  /** 1 if the 90% interval held the outcome. */
  covered: number;
  conformalCovered: number;
}

/** The blend plus or minus an order statistic of the `errors`, which are absolute and in rising order. */
function conformal(point: number, errors: Float64Array, level: number): number {
  const rank = Math.min(errors.length, Math.ceil(Math.abs(2 * level - 1) * (errors.length + 1) - 1e-9));
  return point + Math.sign(level - 0.5) * (errors[rank - 1] ?? 0);
}

const LOSSES = DECILES.map(pinball);

function scoresOf(quantileAt: (level: number) => number, outcome: number): [loss: number, covered: number] {
  const deciles = Float64Array.from(DECILES, quantileAt);
  const loss = LOSSES.reduce((total, each, d) => total + each.value(deciles, d, outcome), 0) / DECILES.length;
  return [loss, Number(quantileAt(0.05) <= outcome && outcome <= quantileAt(0.95))];
}

export function intervalRows({ table, loss }: Case, options: BlendOptions = {}): IntervalRow[] {
  const result = blend(table, {
    loss,
    level: [90],
    quantiles: DECILES,
    hindsight: false,
    weights: true,
    ...options,
  });
  const { forecasts, uncorrected = forecasts, quantiles, rough, status, summary } = result;
  if (!quantiles || !rough || !summary.intervals) throw new Error("The result has no quantiles.");
  const { intervals } = summary;
  const schedule = new Schedule(table, settleTiming(table, options.timing), false);
  const { time, issued } = schedule;
  return schedule.series.flatMap((all) => {
    const scored = Array.from(all)
      .filter((row) => status[row] === RowStatus.scored)
      .sort((a, b) => time[a] - time[b]);
    return [...new Set(scored.map((row) => schedule.stepOf(row)))].flatMap((step) => {
      const stream = scored.filter((row) => schedule.stepOf(row) === step);
      const times = stream.map((row) => time[row]);
      const rivals = [uncorrected, forecasts].map(({ buffer }) => ({
        blends: buffer,
        errors: Float64Array.from(stream, (row) => Math.abs(table.outcomes[row] - buffer[row])),
      }));
      return stream.map((row): IntervalRow => {
        const known = countBelow(times, issued[row]);
        const outcome = table.outcomes[row];
        const [own, covered] = scoresOf(
          (level) => quantiles.value(row, positionOf(intervals, level)) ?? Number.NaN,
          outcome,
        );
        const [[conformalLoss, conformalCovered], [correctedConformalLoss]] = rivals.map(
          ({ blends, errors }) => {
            const recent = errors.slice(Math.max(0, known - WINDOW), known).sort();
            return scoresOf((level) => conformal(blends[row], recent, level), outcome);
          },
        );
        return {
          time: time[row],
          step,
          known,
          isFirst: issued[row] <= time[scored[0]],
          loss: own,
          conformalLoss,
          correctedConformalLoss,
          covered,
          conformalCovered,
        };
      });
    });
  });
}

type Score = "loss" | "conformalLoss" | "correctedConformalLoss" | "covered" | "conformalCovered";

export function meanOf(rows: readonly IntervalRow[], score: Score): number {
  return rows.reduce((total, row) => total + row[score], 0) / rows.length;
}
