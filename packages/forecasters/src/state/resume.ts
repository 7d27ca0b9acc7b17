import { inArena, plainVector } from "@noregret/core/kernels";
import type { BlendOptions } from "../blend/options.ts";
import type { BlendResult } from "../blend/result.ts";
import { Run } from "../blend/run.ts";
import { type Scored, summarise } from "../blend/summarise.ts";
import { scoredRows, Tally } from "../blend/tally.ts";
import { requireKnownPrior } from "../learners/forecaster.ts";
import { resolveLoss } from "../losses/named.ts";
import { RowError } from "../table/row-error.ts";
import type { ForecastTable } from "../table/table.ts";
import { TableCheck } from "../table/validate.ts";
import { settleTiming } from "../time/settle.ts";
import { align } from "./align.ts";
import { carryOn, type Resumption } from "./carry-on.ts";
import { type CarriedForecast, giveBack } from "./give-back.ts";
import { type Matched, match } from "./match.ts";
import { morning } from "./morning.ts";
import { checksumOf, type SavedState, STATE_FORMAT, STATE_VERSION } from "./schema.ts";
import { inherit, requireSameMethod, requireSameShape, settingsOf } from "./settings.ts";
import { workTable } from "./work-table.ts";

export interface ResumeOptions extends BlendOptions {
  /** Text that identifies a row to a reader. It is kept while the row's forecast is pending, for `carried`. */
  identify?(row: number): Record<string, string>;
}

export interface ResumeResult extends BlendResult {
  /** To be passed to the next run. The state that was given is left as it was. */
  state: SavedState;
  carried: CarriedForecast[];
}

/** Each series' totals, brought up to date. A row is scored by the first run that has its outcome. */
function tallies({ run, matched }: Resumption, saved?: SavedState): Scored[] {
  return run.series.map((rows, s) => {
    const tally = new Tally(run);
    if (saved?.series[s]) tally.load(saved.series[s].totals, saved.experts.length, saved.compared.length);
    tally.memory.rounds += rows.filter((row) => !matched.carried[row]).length;
    tally.addRows(
      scoredRows(run.status, rows).filter((row) => (matched.carried[row]?.entry.outcome ?? null) === null),
    );
    return { tally, rows };
  });
}

function playOn(
  table: ForecastTable,
  aligned: ForecastTable,
  matched: Matched,
  options: ResumeOptions,
  saved?: SavedState,
): ResumeResult {
  const work = workTable(aligned, matched);
  const run = new Run(
    work,
    { ...options, weights: true, timing: settleTiming(saved ? work : table, options.timing, options.pool) },
    plainVector,
  );
  requireSameMethod(run, saved?.settings);
  requireKnownPrior(work.experts.names, options.prior);
  const cells = (row: number): [string, string][] =>
    matched.carried[row]?.entry.cells ??
    Object.entries(options.identify?.(matched.fresh[row - matched.carried.length]) ?? {});
  const resumption = { run, table: aligned, matched, known: saved?.experts.length ?? 0, cells };
  const streams = run
    .streams()
    .map((rows, s) => inArena((vector) => carryOn(resumption, s, rows, vector, saved?.streams[s])));
  const series = tallies(resumption, saved);
  const summary = summarise(
    run,
    series,
    streams.map(({ ending }) => ending),
  );
  summary.state = morning(resumption, streams, saved);
  summary.exceptions.late -= summary.state.backfilled;
  summary.exceptions.awaiting -= summary.state.expired;
  const body = {
    settings: settingsOf(run),
    experts: [...work.experts.names],
    compared: [...(work.compared?.names ?? [])],
    labelled: matched.labelled,
    series: series.map(({ tally }, s) => ({ name: work.series?.names[s] ?? "", totals: tally.save() })),
    streams: streams.map((stream) => stream.saved),
  };
  const head = { format: STATE_FORMAT, version: STATE_VERSION } as const;
  const result = giveBack(resumption, table, { ...run.rows(), summary });
  return {
    ...result,
    ...(!options.weights && { weights: undefined, offsets: undefined }),
    state: { ...head, checksum: checksumOf({ ...head, ...body }), ...body },
  };
}

/**
 * Blends a table on from a saved state, or starts one. The table may hold only the new rows or all rows so far:
 * none is learned twice, and a forecast once issued never changes. When outcomes arrive as the timing says,
 * the forecasts are those of one unbroken `blend`. Options that are left out come from the state, and those
 * that contradict it are refused. Read a stored state through `parseState` first.
 */
export function resume(
  table: ForecastTable,
  saved: SavedState | undefined,
  given: ResumeOptions = {},
): ResumeResult {
  requireSameShape(table, saved?.settings);
  const options = inherit(given, saved?.settings);
  new TableCheck(table, resolveLoss(options.loss, table.target)).finish();
  const aligned = align(table, saved);
  const matched = match(aligned, saved);
  try {
    return playOn(table, aligned, matched, options, saved);
  } catch (error) {
    // The run counts rows in its own table.
    const row = error instanceof RowError ? matched.fresh[error.row - matched.carried.length] : undefined;
    throw error instanceof RowError && row !== undefined
      ? new RowError(error.problem, row, error.expert)
      : error;
  }
}
