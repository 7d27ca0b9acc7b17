import type { QuantilePlan, Target } from "@noregret/forecasters";
import { criticalRatio, endsOf, positionOf } from "@noregret/forecasters/internal";
import type { AwaitingRow, NamedRows } from "../blend-report.ts";
import { columnFormat, formatPercent, safeName } from "../format/index.ts";
import { formatLevel } from "./notes.ts";

/** Forecasts as cells of text, under one heading for each coordinate that is shown. */
export interface ForecastCells {
  headings: string[];
  rows: { label: string; cells: string[] }[];
  /** How many of a forecast's levels or classes are not shown. */
  hidden: number;
}

const MOST_CLASSES = 5;

/** The position of the level nearest to `wanted`. */
export function nearestLevel(levels: readonly number[], wanted: number): number {
  return levels.reduce(
    (best, level, d) => (Math.abs(level - wanted) < Math.abs(levels[best] - wanted) ? d : best),
    0,
  );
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
  const { levels } = target;
  const usual = [0.05, 0.25, 0.5, 0.75, 0.95].map((level) => nearestLevel(levels, level));
  const shown = levels.length <= usual.length ? levels.keys() : new Set(usual);
  return [...shown].map((d) => [d, levels[d] === 0.5 ? "median" : formatLevel(levels[d])]);
}

/** A column of the table: one number of each row, or the two ends of an interval. */
type Column = [heading: string, numbers: (row: AwaitingRow) => number[]];

/** The columns to show of calibrated quantiles, and how many were asked for. */
function calibratedColumns(plan: QuantilePlan, target: Target): [Column[], number] {
  const { level, quantiles, cost } = plan;
  const column = (heading: string, ...levels: number[]): Column => [
    heading,
    (row) => levels.map((each) => row.quantiles?.[positionOf(plan, each)] ?? Number.NaN),
  ];
  const blend: Column[] = target.kind === "point" ? [["blend", ({ forecast }) => [forecast[0]]]] : [];
  const intervals = (level.length > 2 ? [level[0], ...level.slice(-1)] : level).map((percent) =>
    column(`${formatLevel(percent / 100)} interval`, ...endsOf(percent)),
  );
  const usual = shownCoordinates({ kind: "quantiles", levels: quantiles }, []);
  const middle = nearestLevel(quantiles, 0.5);
  const single = usual.filter(([d]) => level.length === 0 || usual.length <= 2 || d === middle);
  const decision = cost ? [column("decision", criticalRatio(cost))] : [];
  return [
    [...blend, ...single.map(([d, heading]) => column(heading, quantiles[d])), ...intervals, ...decision],
    blend.length + quantiles.length + level.length + decision.length,
  ];
}

/** The first `limit` forecasts that await an outcome, with the `calibrated` quantiles if there are any. */
export function awaitingCells(
  { target, awaiting }: NamedRows,
  limit: number,
  calibrated?: QuantilePlan,
): ForecastCells {
  const shown = awaiting.slice(0, limit);
  const forecasts = shown.map(({ forecast }) => forecast);
  const own = shownCoordinates(target, forecasts).map(
    ([d, heading]): Column => [heading, ({ forecast }) => [forecast[d]]],
  );
  const [columns, all] = calibrated
    ? calibratedColumns(calibrated, target)
    : [own, forecasts[0]?.length ?? own.length];
  const sizes = shown.map((row) =>
    Math.max(...columns.flatMap(([, numbers]) => numbers(row).map((value) => Math.abs(value) || 0))),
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
  const acts = shown.some(({ action }) => action !== undefined);
  return {
    headings: [...columns.map(([heading]) => heading), ...(acts ? ["action"] : [])],
    rows: shown.map((row) => ({
      label: `${row.label}${row.overdue ? " (overdue)" : ""}${row.rough ? " (rough)" : ""}`,
      cells: [
        ...columns.map(([, numbers]) => cell(numbers(row))),
        ...(acts ? [safeName(row.action ?? "")] : []),
      ],
    })),
    hidden: all - columns.length,
  };
}
