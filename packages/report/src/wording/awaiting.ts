import type { QuantilePlan, Target } from "@noregret/forecasters";
import { criticalRatio, endsOf, positionOf } from "@noregret/forecasters/internal";
import type { AwaitingRow, BlendReport } from "../blend-report.ts";
import { columnFormat, formatNumber, formatPercent, safeName } from "../format/index.ts";
import type { Block, Column, Room } from "./block.ts";
import { formatLevel } from "./notes.ts";

const MOST_CLASSES = 5;

/** The position of the level nearest to `wanted`. */
export function nearestLevel(levels: readonly number[], wanted: number): number {
  return levels.reduce(
    (best, level, d) => (Math.abs(level - wanted) < Math.abs(levels[best] - wanted) ? d : best),
    0,
  );
}

/** The positions of up to five levels that span a distribution. */
function usualLevels(levels: readonly number[]): number[] {
  const usual = [0.05, 0.25, 0.5, 0.75, 0.95].map((level) => nearestLevel(levels, level));
  return [...(levels.length <= usual.length ? levels.keys() : new Set(usual))];
}

function levelHeading(level: number): string {
  return level === 0.5 ? "median" : formatLevel(level);
}

function shownCoordinates(target: Target, forecasts: readonly (readonly number[])[]): [number, string][] {
  if (target.kind === "point") return [[0, "blend"]];
  if (target.kind === "classes") {
    const mass = (d: number): number => forecasts.reduce((total, forecast) => total + forecast[d], 0);
    return [...target.classes.keys()]
      .sort((a, b) => mass(b) - mass(a))
      .slice(0, MOST_CLASSES)
      .sort((a, b) => a - b)
      .map((d) => [d, target.classes[d]]);
  }
  return usualLevels(target.levels).map((d) => [d, levelHeading(target.levels[d])]);
}

/** One number of each forecast, or the two ends of an interval. */
type Reading = [heading: string, numbers: (row: AwaitingRow) => number[]];

/** All that was asked of calibrated quantiles or, where a line is to be kept short, the most telling. */
function calibratedReadings(plan: QuantilePlan, target: Target, isShort: boolean): Reading[] {
  const { level, quantiles, cost } = plan;
  const reading = (heading: string, ...levels: number[]): Reading => [
    heading,
    (row) => levels.map((each) => row.quantiles?.[positionOf(plan, each)] ?? Number.NaN),
  ];
  const blend: Reading[] = target.kind === "point" ? [["blend", ({ forecast }) => [forecast[0]]]] : [];
  const intervals = (isShort && level.length > 2 ? [level[0], ...level.slice(-1)] : level).map((percent) =>
    reading(`${formatLevel(percent / 100)} interval`, ...endsOf(percent)),
  );
  const usual = usualLevels(quantiles);
  const few = level.length === 0 || usual.length <= 2 ? usual : [nearestLevel(quantiles, 0.5)];
  const single = (isShort ? few : [...quantiles.keys()]).map((d) =>
    reading(levelHeading(quantiles[d]), quantiles[d]),
  );
  return [...blend, ...single, ...intervals, ...(cost ? [reading("decision", criticalRatio(cost))] : [])];
}

/** A column for each coordinate that is shown of some forecasts or, given a plan, of their calibrated quantiles. */
export function forecastColumns(
  target: Target,
  rows: readonly AwaitingRow[],
  plan?: QuantilePlan,
  isShort = true,
): Column<AwaitingRow>[] {
  const readings = plan
    ? calibratedReadings(plan, target, isShort)
    : shownCoordinates(
        target,
        rows.map(({ forecast }) => forecast),
      ).map(([d, heading]): Reading => [heading, ({ forecast }) => [forecast[d]]]);
  const sizes = rows.map((row) =>
    Math.max(...readings.flatMap(([, numbers]) => numbers(row).map((value) => Math.abs(value) || 0))),
  );
  // A forecast that happens to be near 0 must not give its whole column a dozen decimals.
  const largest = Math.max(...sizes);
  const format =
    target.kind === "classes"
      ? formatPercent
      : columnFormat(
          sizes.map((size) => Math.max(size, largest / 1000)),
          4,
        );
  const cell = (numbers: number[]): string =>
    numbers.some(Number.isNaN) ? "" : numbers.map((value) => format(value)).join(" to ");
  return readings.map(([heading, numbers]) => ({ heading, cell: (row) => cell(numbers(row)) }));
}

export function awaitingLabel({ label, overdue, rough }: AwaitingRow): string {
  return `${label}${overdue ? " (overdue)" : ""}${rough ? " (rough)" : ""}`;
}

/** The forecasts that await an outcome. Lines that are kept short leave out some of the calibrated quantiles. */
export function awaitingBlock(
  { summary, rows: named }: BlendReport,
  { limits, spell }: Room,
  isShort: boolean,
): Block<AwaitingRow> | undefined {
  if (!named?.awaiting.length) return undefined;
  const { target, awaiting } = named;
  const { intervals: plan, exceptions } = summary;
  const rows = awaiting.slice(0, limits.awaiting);
  const columns = forecastColumns(target, rows, plan, isShort);
  const hidden = (plan ? calibratedReadings(plan, target, false) : rows[0].forecast).length - columns.length;
  if (rows.some(({ action }) => action !== undefined))
    columns.push({ heading: "action", cell: ({ action = "" }) => safeName(action) });
  const kind = plan ? "columns" : target.kind === "classes" ? "classes" : "levels";
  const omitted = [
    exceptions.awaiting > rows.length && `${formatNumber(exceptions.awaiting - rows.length)} more not shown`,
    hidden > 0 && `${columns.length} of ${columns.length + hidden} ${kind}`,
  ].filter(Boolean);
  const title = exceptions.awaiting === 1 ? "Forecast awaiting its outcome" : "Forecasts awaiting an outcome";
  return {
    title,
    caption: omitted.length > 0 ? `${title} (${omitted.join("; ")}; ${spell("`out` writes all")})` : title,
    rows,
    columns: [{ heading: "For", brief: "", cell: awaitingLabel }, ...columns],
    headless: target.kind === "point" && columns.length === 1,
    help: [omitted.length > 0 && `${omitted.join("; ")}. The table of blends has them all.`],
  };
}
