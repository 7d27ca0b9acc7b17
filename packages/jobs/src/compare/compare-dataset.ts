import { type BlendOptions, type ForecastTable, play, RowStatus } from "@noregret/forecasters";
import {
  allRows,
  DEFAULT_LEVEL,
  type Field,
  headToHead,
  naiveScales,
  needsHistory,
  optionsFor,
  requireUsedParameters,
  resolveMetrics,
  rowsWith,
  Schedule,
  scoreboard,
  selectField,
  selectRows,
  settleTiming,
  sortQuantiles,
  suitableRules,
  usualInterval,
} from "@noregret/forecasters/internal";
import type { TableComparison } from "@noregret/report";
import type { Dataset } from "@noregret/tables/portable";
import { nothingScored, spanOfRows, withinPeriod } from "../blend/period.ts";
import { timingOf } from "../blend/timing.ts";
import type { Hooks } from "../hooks.ts";
import { pick } from "../settings/setting.ts";
import { groupRows, resolveKey } from "./groups.ts";
import { type CompareRequest, SHARED } from "./job.ts";
import type { Replayer } from "./replay-task.ts";

const USUAL_RULES = ["auto", "mean", "median"];

function chooseRules(
  table: ForecastTable,
  options: BlendOptions,
  given: readonly string[] = USUAL_RULES,
): string[] {
  return given.includes("all") ? suitableRules(table, options) : given.filter((rule) => rule !== "none");
}

/** The table that a blend would read: without the rows that only bring the history of the outcomes. */
function withoutHistory({ table, passthrough: { length } }: Dataset): ForecastTable {
  return length < table.outcomes.length ? selectRows(table, allRows(table).subarray(0, length)) : table;
}

/** Issue times worked out with the history rows, whose dates can show which period an early cutoff refers to. */
function issuedWithHistory(
  { table }: Dataset,
  { timing, pool = false }: BlendOptions,
  issued: Float64Array,
): Float64Array {
  if (!table.origin || table.outcomes.length === issued.length) return issued;
  return new Schedule(table, settleTiming(table, timing, pool), pool).issued;
}

export async function compareDataset(
  dataset: Dataset,
  request: CompareRequest,
  replayer: Replayer,
  { onProgress }: Hooks,
): Promise<TableComparison> {
  const table = withoutHistory(dataset);
  const { names } = table.experts;
  const metrics = resolveMetrics(table.target, request.metrics);
  const key = request.by === undefined ? undefined : resolveKey(dataset, table, request.by);
  const within = withinPeriod(table, request);
  const timing = settleTiming(table, timingOf(request), request.pool);
  const options = { ...pick(request, SHARED), timing };

  // The plain mean is the quickest way to learn which rows are scored, and when each was issued.
  const { loss, status, issued, overlap, forecasts: mean } = play(table, optionsFor("mean", options));
  const scored = Int32Array.from(rowsWith(status, RowStatus.scored));
  const rows = within ? scored.filter(within) : scored;
  if (rows.length === 0) throw nothingScored(dataset, scored);

  const rules = chooseRules(table, options, request.rules);
  requireUsedParameters(rules, options);
  const without = request.dropEach && names.length > 1 ? [...names.keys()] : [];
  const [droppedFrom = "auto"] = rules;
  // Compared columns are set against `auto`, or against the first rule if `auto` was not asked for.
  const main = rules.includes("auto") ? "auto" : droppedFrom;
  const needed = [...rules, ...(without.length > 0 ? [droppedFrom] : []), ...(table.compared ? [main] : [])];
  const replayed = [...new Set(needed)].filter((rule) => rule !== "mean");
  let done = 0;
  const report = (): void => onProgress?.(done++, replayed.length + without.length, "Blending");
  report();
  const blends = await replayer.rules(
    replayed.map((rule) => ({ table, options: optionsFor(rule, options) })),
    report,
  );
  const blendOf = (rule: string): Float64Array => blends[replayed.indexOf(rule)] ?? mean.buffer;
  const full = { values: blendOf(droppedFrom), rows };
  const dropped = await replayer.drops(
    without.map((expert) => ({ table, options: optionsFor(droppedFrom, options), expert, full })),
    report,
  );

  const isScaled = [...metrics.keys()].some(needsHistory);
  const whole: Field = {
    table: sortQuantiles(table).table,
    loss,
    rules: rules.map((name) => ({ name, values: blendOf(name) })),
    blend: table.compared && { name: main, values: blendOf(main) },
    issued,
    overlap,
    scales: isScaled
      ? naiveScales(dataset.table, issuedWithHistory(dataset, options, issued), request.season ?? 1)
      : undefined,
  };
  const field = selectField(whole, rows);
  const board = scoreboard(field, metrics);
  const leftOut = [...metrics].flatMap(([name, metric]) => {
    const counts = metric(field).leftOut?.();
    return counts ? [[name, counts] as const] : [];
  });
  return {
    name: dataset.targetName,
    loss: loss.name,
    target: table.target,
    series: field.table.series?.names.length ?? 1,
    averagedOverCutoffs: table.origin?.kind === "cutoff",
    period: spanOfRows(dataset, rows),
    unscored: scored.length - rows.length,
    timing: timing.assumption,
    level: DEFAULT_LEVEL,
    ...board,
    ...(metrics.has("coverage") && { coverageLevel: usualInterval(table.target)?.level }),
    ...(request.metrics && { metricsAsked: true }),
    ...(isScaled && { season: request.season ?? 1 }),
    leftOut: Object.fromEntries(leftOut),
    ...(names.length === 2 && { headToHead: { name: names[0], rival: names[1], ...headToHead(field) } }),
    ...(key && {
      by: request.by,
      groupMetric: request.metrics?.[0],
      groups: groupRows(key, issued, rows).map((group) => ({
        key: group.key,
        ...scoreboard(selectField(field, group.positions), metrics),
      })),
    }),
    ...(request.dropEach && {
      droppedFrom,
      dropped: dropped.sort((a, b) => (b.change ?? -Infinity) - (a.change ?? -Infinity) || 0),
    }),
    reading: dataset.reading,
  };
}
