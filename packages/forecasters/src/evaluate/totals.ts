import type { QuantilePlan } from "../intervals/request.ts";
import { regretsUnder } from "../learners/regrets.ts";
import { RoundReader } from "../learners/round.ts";
import type { Loss } from "../losses/loss.ts";
import { RowStatus } from "../schedule/status.ts";
import type { Rows } from "../table/rows.ts";
import type { ForecastTable } from "../table/table.ts";
import { type ForecastColumn, placeIn, type Rivals } from "./column.ts";
import { coverages, type Share, shareBelow } from "./metric.ts";
import { quantileLayout } from "./quantile-scores.ts";
import {
  blankTable,
  type Line,
  lineOf,
  makeAdder,
  type ScoreLayout,
  type ScoreTable,
  type Section,
} from "./score-table.ts";

/** A table, with its quantiles in order, and what is scored on it. */
export interface Scoring {
  table: ForecastTable;
  loss: Loss;
  rivals: Rivals;
  /** The effective weights of each row. */
  weights?: Rows;
  /** Set where one account covers several series, or more rows than are scored. Each line then needs its own regrets. */
  pooled: boolean;
  intervals?: QuantilePlan;
}

/** Those of the rows that were scored: the same array, if all were. */
export function scoredRows(status: Uint8Array, rows: Int32Array): Int32Array {
  for (let i = 0; i < rows.length; i++)
    if (status[rows[i]] !== RowStatus.scored) return rows.filter((row) => status[row] === RowStatus.scored);
  return rows;
}

export const BASELINES = ["blend", "mean", "median"];

/** The cells that a line has under a scoring. */
export function layoutOf({ table, loss, pooled, intervals }: Scoring): ScoreLayout {
  const { target, experts, compared } = table;
  const below = shareBelow(loss);
  return {
    rows: ["rows"],
    baselines: BASELINES,
    experts: experts.names,
    compared: compared?.names ?? [],
    weights: experts.names,
    ...(pooled && { regrets: experts.names }),
    ...(target.kind === "quantiles" && { blendCoverage: coverages(target).map(({ level }) => level) }),
    ...(below && { belowBlend: [below.level] }),
    ...(intervals && quantileLayout(intervals)),
  };
}

/** Some scored rows, and for every row of their table the line that it is added to. Without `lines`, that is the first. */
export interface Grouped {
  rows: Int32Array;
  lines?: Int32Array;
}

/** What it takes to score every forecaster: a loss, or any other value of a forecast and its outcome. */
type Valuing = Pick<Scoring, "table" | "rivals"> & { loss: Pick<Loss, "value" | "width"> };

function addLosses(sums: ScoreTable, { table, loss, rivals }: Valuing, { rows, lines }: Grouped): void {
  const { outcomes } = table;
  const { blend, mean, median, experts, compared } = rivals;
  const own = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++)
    own[i] = loss.value(blend.values, rows[i] * loss.width, outcomes[rows[i]]);
  const addColumns = (section: Section, columns: ForecastColumn[]): void => {
    const add = makeAdder(sums, section);
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      for (let k = 0; k < columns.length; k++) {
        const at = placeIn(columns[k], row);
        if (at < 0) continue;
        const theirs = columns[k] === blend ? own[i] : loss.value(columns[k].values, at, outcomes[row]);
        add(lines ? lines[row] : 0, k, 1, theirs, own[i]);
      }
    }
  };
  addColumns("baselines", [blend, mean, median]);
  addColumns("experts", experts);
  addColumns("compared", compared);
}

/** Every forecaster's sum on some scored rows, beside the blend's. */
export function rivalSums(valuing: Valuing, rows: Int32Array): Line {
  const { experts, compared } = valuing.table;
  const sums = blankTable([0], {
    baselines: BASELINES,
    experts: experts.names,
    compared: compared?.names ?? [],
  });
  addLosses(sums, valuing, { rows });
  return lineOf(sums, 0);
}

function addRegrets(sums: ScoreTable, { table, loss, rivals }: Scoring, { rows, lines }: Grouped): void {
  const add = makeAdder(sums, "regrets");
  const round = new RoundReader(rivals.experts.length, loss.width);
  const regrets = new Float64Array(round.experts);
  const write = regretsUnder(loss);
  for (const row of rows) {
    const blend = rivals.blend.values.subarray(row * loss.width);
    if (!write(round.readRow(table, row), blend, table.outcomes[row], regrets.fill(0)))
      regrets.fill(Infinity);
    for (let k = 0; k < regrets.length; k++) add(lines?.[row] ?? 0, k, 1, regrets[k], 0);
  }
}

/**
 * Adds scored rows to a table that has the scoring's layout. Each is added on to the sums that are there, so a score
 * keeps its last digit however the rows are divided between runs. Calibrated quantiles are counted elsewhere.
 */
export function addRows(sums: ScoreTable, scoring: Scoring, grouped: Grouped): void {
  const { table, loss, rivals, weights } = scoring;
  const { rows, lines } = grouped;
  const experts = rivals.experts.length;
  const addEach = (section: Section, cells: number, value: (row: number, k: number) => number): void => {
    const add = makeAdder(sums, section);
    for (let i = 0; i < rows.length; i++)
      for (let k = 0; k < cells; k++) add(lines ? lines[rows[i]] : 0, k, 1, value(rows[i], k), 0);
  };
  const addShares = (section: Section, shares: Share[]): void =>
    addEach(section, shares.length, (row, k) =>
      shares[k].value(rivals.blend.values, row * loss.width, table.outcomes[row]),
    );
  addLosses(sums, scoring, grouped);
  if (weights && sums.layout.weights)
    addEach("weights", experts, (row, k) => weights.buffer[row * experts + k]);
  if (sums.layout.regrets) addRegrets(sums, scoring, grouped);
  if (sums.layout.blendCoverage) addShares("blendCoverage", coverages(table.target));
  if (sums.layout.belowBlend) addShares("belowBlend", [shareBelow(loss) as Share]);
  const { activity } = table;
  if (!activity) return;
  const add = makeAdder(sums, "rows");
  for (const row of rows)
    if (activity.subarray(row * experts, (row + 1) * experts).some((degree) => degree !== 1))
      add(lines?.[row] ?? 0, 0, 0, 1, 0);
}

/** A table with a line for each series, in which the rows that were `seen` are counted and nothing is scored yet. */
export function seriesTable(scoring: Scoring, seen: Int32Array): ScoreTable<string> {
  const { series } = scoring.table;
  const sums = blankTable(series?.names ?? [""], layoutOf(scoring));
  const add = makeAdder(sums, "rows");
  for (let i = 0; i < seen.length; i++) add(series ? series.index[seen[i]] : 0, 0, 1, 0, 0);
  return sums;
}

export function bySeries({ table }: Scoring, rows: Int32Array): Grouped {
  return { rows, lines: table.series?.index };
}
