import { type BlendResult, type ForecastTable, RowStatus } from "@noregret/forecasters";
import { lossOfEachRow, scoredIn } from "@noregret/forecasters/internal";
import type { BlendReport } from "../../blend-report.ts";
import { nameRows } from "../../name-rows.ts";
import { type Metric, metricOf } from "../../wording/metric.ts";
import { type RankedReport, seriesGains } from "../../wording/series.ts";
import { expertColours } from "./expert-colours.ts";
import { type Timeline, timeline } from "./timeline.ts";

/** What the blend page is made from. Run `blend` with `weights` and `trace` to get the charts of those. */
export interface BlendPageInput extends Omit<BlendReport, "summary" | "targets"> {
  table: ForecastTable;
  result: BlendResult;
}

/** Losses row by row: NaN where there is no forecast, or the row was not scored. */
interface RowLosses {
  blend: Float64Array;
  mean: Float64Array;
  expert(k: number): Float64Array;
  compared(k: number): Float64Array;
}

/** The input, with what several sections of the page derive from it. */
export interface View extends BlendPageInput, RankedReport, Timeline {
  metric: Metric;
  /** The rows that have a blend, in time order, and those of them that were scored. */
  blended: number[];
  scored: number[];
  losses: RowLosses;
  /** The colour of each expert that has one of its own, heaviest first. */
  colours: ReadonlyMap<string, string>;
}

function rowLosses(table: ForecastTable, result: BlendResult): RowLosses {
  const { rivals, rows } = scoredIn(table, result);
  const of = (column: typeof rivals.blend): Float64Array =>
    lossOfEachRow(column, result.loss, table.outcomes, rows);
  return {
    blend: of(rivals.blend),
    mean: of(rivals.mean),
    expert: (k) => of(rivals.experts[k]),
    compared: (k) => of(rivals.compared[k]),
  };
}

export function blendView(input: BlendPageInput): View {
  const { table, result } = input;
  const line = timeline(table, result);
  const blended = line.order.filter((row) => result.forecasts.value(row) !== null);
  return {
    ...input,
    ...line,
    summary: result.summary,
    rows: input.rows ?? nameRows(table, result),
    gains: seriesGains(result.summary),
    metric: metricOf(result.summary.loss),
    blended,
    scored: blended.filter((row) => result.status[row] === RowStatus.scored),
    losses: rowLosses(table, result),
    colours: expertColours(result, blended),
  };
}
