import { inOrder } from "../../schedule/order.ts";
import { allRows } from "../../table/series.ts";
import type { ForecastTable } from "../../table/table.ts";

/** An outcome that is far from every forecast of it, and from all the earlier outcomes of its series. */
export interface SuspectOutcome {
  row: number;
  outcome: number;
  /** The forecast that came nearest. */
  forecast: number;
  /** The least and the greatest of the earlier outcomes. */
  past: [low: number, high: number];
}

const FEWEST_EARLIER = 5;

/** How many widths of the past's range count as far. A past that has seldom changed says little of its range. */
const farAfter = (changes: number): number => 3 + 60 / (changes + 1);

function nearestForecast({ experts: { values }, outcomes }: ForecastTable, row: number): number {
  const stride = values.length / outcomes.length;
  const distance = (forecast: number): number => Math.abs(forecast - outcomes[row]);
  return values
    .subarray(row * stride, (row + 1) * stride)
    .reduce((best, forecast) => (distance(forecast) < distance(best) ? forecast : best), Infinity);
}

/** The outcomes that may be mistyped, newest first. They never widen the past's range, so one cannot hide another. */
export function suspectOutcomes(table: ForecastTable): SuspectOutcome[] {
  const { outcomes, series, time } = table;
  const perSeries = (value: number): Float64Array => new Float64Array(series?.names.length ?? 1).fill(value);
  const [low, high, last, lastTime] = [Infinity, -Infinity, Number.NaN, Number.NaN].map(perSeries);
  const [times, changes] = [0, -1].map(perSeries);
  const found = new Map<string, SuspectOutcome>();
  for (const row of time ? inOrder(allRows(table), time.values) : allRows(table)) {
    const outcome = outcomes[row];
    const s = series ? series.index[row] : 0;
    const when = time ? time.values[row] : row;
    if (Number.isNaN(outcome)) continue;
    const far = farAfter(changes[s]) * (high[s] - low[s] || Math.abs(high[s]));
    if (times[s] >= FEWEST_EARLIER && far > 0 && Math.max(low[s] - outcome, outcome - high[s]) > far) {
      const forecast = nearestForecast(table, row);
      if (Number.isFinite(forecast) && Math.abs(forecast - outcome) > far) {
        // Several forecasts of one time share its outcome.
        found.set(`${s} ${when} ${outcome}`, { row, outcome, forecast, past: [low[s], high[s]] });
        continue;
      }
    }
    if (when !== lastTime[s]) times[s]++;
    if (outcome !== last[s]) changes[s]++;
    lastTime[s] = when;
    low[s] = Math.min(low[s], outcome);
    high[s] = Math.max(high[s], outcome);
    last[s] = outcome;
  }
  return [...found.values()].reverse();
}
