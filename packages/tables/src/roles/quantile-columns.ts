import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { readNumbers } from "../cells/numbers.ts";
import { isNumeric } from "../cells/profile.ts";
import type { ReadOptions } from "../options.ts";
import { quote } from "../words.ts";
import { listNames } from "./roles.ts";

/** One forecaster's columns: one for a point forecast, or one for each level or class. */
export interface Bundle {
  name: string;
  columns: Column[];
}

/** A forecaster's quantiles, by rising level. */
export interface LevelBundle extends Bundle {
  levels: number[];
}

const LEVEL =
  /^(?:(.*?)[\s_.-]+)?(?:(?:quantile|ql|q|p)[\s_-]?)((?:0?[.,]\d+)|[01]\.0+|(?:100|\d\d?)(?:[.,]\d+)?%?)$/i;
const BARE = /^()(0?[.,]\d+|[01]|1\.0+|(?:100|\d\d?)(?:[.,]\d+)?%)$/;
const UNMARKED = /^(?:(.*?)(?:[\s_-]+|\.(?=0\.)))?(0?[.,]\d+|\d\d?(?:[.,]\d+)?%?)$/;
const FRACTION = /^(?:0?[.,]\d+|1\.0+)$/;

/** Levels that differ only by rounding, such as 0.15 and 0.15000000000000002, are one level. */
export function roundLevel(level: number): number {
  return Math.round(level * 1e7) / 1e7;
}

function isMirrored(levels: readonly number[]): boolean {
  return levels.length > 1 && levels.every((level) => levels.includes(roundLevel(1 - level)));
}

/** A forecaster's columns as levels, if their numbers make sense as such. Among fractions, `1` is not 1%. */
function asLevels(name: string, members: readonly { column: Column; text: string }[]): LevelBundle[] {
  const hasFractions = members.some(({ text }) => FRACTION.test(text));
  const parsed = members.map(({ column, text }) => {
    const fraction = FRACTION.test(text) || (hasFractions && /^[01]$/.test(text));
    const level = roundLevel(Number.parseFloat(text.replace(",", ".")) / (fraction ? 1 : 100));
    return { column, level, sure: fraction || text.endsWith("%") };
  });
  parsed.sort((a, b) => a.level - b.level);
  const levels = parsed.map(({ level }) => level);
  const fits =
    new Set(levels).size === levels.length && (isMirrored(levels) || parsed.every(({ sure }) => sure));
  return fits ? [{ name, columns: parsed.map(({ column }) => column), levels }] : [];
}

/** Columns such as `q0.05` or `arima_q0.05`, by forecaster and level. `p10` counts only beside `p90`. */
export function quantileBundles(columns: readonly Column[], other?: RegExp): LevelBundle[] {
  const byName = new Map<string, { column: Column; text: string }[]>();
  for (const column of columns) {
    const [, name = "", text] = LEVEL.exec(column.name) ?? other?.exec(column.name) ?? [];
    if (text) byName.set(name, [...(byName.get(name) ?? []), { column, text }]);
  }
  return [...byName].flatMap(([name, members]) => asLevels(name, members));
}

/** The quantile columns whose names hold a level but no forecaster, such as `q0.1` in a long table. */
export function levelColumns(columns: readonly Column[]): LevelBundle | undefined {
  return quantileBundles(columns, BARE).find(({ name }) => name === "");
}

/** The quantiles of a table that holds one forecast to a row. darts names them after the quantity, as in `sales_q0.1`. */
export function soleQuantiles(columns: readonly Column[]): LevelBundle | undefined {
  const bundles = quantileBundles(columns);
  return levelColumns(columns) ?? (bundles.length === 1 ? bundles[0] : undefined);
}

/** Whether values mostly rise with the level. Fitted quantiles cross now and then. */
function rises(frame: Frame, { columns }: Bundle): boolean {
  if (!columns.every((column) => isNumeric(frame, column))) return false;
  const values = columns.map((column) => readNumbers(frame, column));
  let [up, down] = [0, 0];
  for (let at = 1; at < values.length; at++) {
    for (let row = 0; row < frame.length; row++) {
      if (values[at][row] > values[at - 1][row]) up++;
      if (values[at][row] < values[at - 1][row]) down++;
    }
  }
  return up > 4 * down;
}

/**
 * Columns such as `a_0.1, a_0.9`, which may be quantiles or one model under several settings. They are quantiles
 * if an option or the state names `a`, or if several forecasters have the same symmetric levels and rise with them.
 */
export function unmarkedQuantiles(
  frame: Frame,
  columns: readonly Column[],
  { experts = [], knownExperts = [] }: ReadOptions,
): LevelBundle[] {
  const found = quantileBundles(columns, UNMARKED).filter(({ levels }) => levels.length > 1);
  const named = [...experts, ...knownExperts];
  if (found.some(({ name }) => named.includes(name || "forecast"))) return found;
  if (found.some((bundle) => named.includes(bundle.columns[0].name))) return [];
  const rising = found.filter((bundle) => rises(frame, bundle));
  if (rising.length === 0) return [];
  const alike = found.every(({ levels }) => isMirrored(levels) && String(levels) === String(found[0].levels));
  if (alike && found.length > 1 && rising.length === found.length) {
    frame.note(`Columns such as ${quote(found[0].columns[0].name)} were read as quantiles.`);
    return found;
  }
  throw frame.problem(`${listNames(rising[0].columns)} may be quantiles of one forecast.`, {
    code: "ambiguous-quantiles",
    remedies: [
      { setting: "experts", value: found.map(({ name }) => name || "forecast"), when: "if so" },
      { setting: "experts", when: "with the columns, if each is a forecast of its own" },
    ],
  });
}
