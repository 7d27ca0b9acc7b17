import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { categories, type Groups, groupBy, recode } from "../cells/groups.ts";
import { readNumbers } from "../cells/numbers.ts";
import { timeTexts } from "../cells/profile.ts";
import { roundLevel } from "../roles/quantile-columns.ts";
import { counted, list, quote } from "../words.ts";
import { findColumn } from "./output-types.ts";

/** The distinct quantile levels, and for each row the position of its level among them. */
export interface Levels {
  values: number[];
  index: Int32Array;
}

/** Each row's quantile level, read as percent if most rows are above 1. A row without a forecast gets level -1. */
export function readLevels(frame: Frame, column: Column, isBare?: (row: number) => boolean): Levels {
  const levels = readNumbers(frame, column);
  let excess = 0;
  for (let row = 0; row < levels.length; row++) excess += Number(levels[row] > 1) - Number(levels[row] <= 1);
  const whole = excess > 0 ? 100 : 1;
  for (let row = 0; row < levels.length; row++) {
    const level = roundLevel(levels[row] / whole);
    if (isBare?.(row)) levels[row] = -1;
    else if (level >= 0 && level <= 1) levels[row] = level;
    else {
      const problem = `${quote(column.textAt(row))} is not a quantile level, from 0 to 1. Correct it.`;
      throw frame.fault(row, column, problem, { code: "invalid-level" });
    }
  }
  const { index, first } = groupBy(levels.length, [levels]);
  const values: number[] = [];
  for (const row of first) values.push(levels[row]);
  return { values, index };
}

/** How many of `rows` have each level, and how many distinct forecasts those rows belong to. */
function countUses(
  { values, index }: Levels,
  forecasts: Groups,
  rows: Int32Array,
): [uses: Int32Array, total: number] {
  const uses = new Int32Array(values.length);
  const seen = new Uint8Array(forecasts.first.length);
  let total = 0;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    if (values[index[row]] < 0) continue;
    uses[index[row]]++;
    total += 1 - seen[forecasts.index[row]];
    seen[forecasts.index[row]] = 1;
  }
  return [uses, total];
}

/** The levels that more than half of the forecasts in `rows` have. `rows` has one row per forecast and level. */
function commonLevels(levels: Levels, forecasts: Groups, rows: Int32Array): number[] {
  const [uses, total] = countUses(levels, forecasts, rows);
  return levels.values.filter((_, code) => 2 * uses[code] > total).sort((a, b) => a - b);
}

/** Throws if the targets have different levels. Keeping only the shared levels would change their scores. */
function requireAlikeTargets(frame: Frame, rows: Int32Array, levelsOf: (rows: Int32Array) => number[]): void {
  const column = findColumn(frame, "target");
  if (!column || column.texts.length < 2 || timeTexts(column).some(Boolean)) return;
  const { names, index } = categories(column);
  const byTarget = names.map((): number[] => []);
  for (const row of rows) byTarget[index[row]].push(row);
  const sets = byTarget.map((own) => levelsOf(Int32Array.from(own)).join(", "));
  const stated = sets.filter((set) => set !== "");
  const other = stated.find((set) => set !== stated[0]);
  if (other === undefined) return;
  const [a, b] = [stated[0], other].map((set) => `${quote(names[sets.indexOf(set)])} has ${set}`);
  throw frame.problem(`the targets have different quantile levels: ${a}, and ${b}.`, {
    code: "levels-differ",
    remedies: [{ setting: "target", choices: names, when: `to blend one of ${list(names)} at a time` }],
  });
}

function usualLevels(frame: Frame, levels: Levels, forecasts: Groups): number[] {
  const rows = groupBy(frame.length, [forecasts.index, levels.index]).first;
  const levelsOf = (some: Int32Array): number[] => commonLevels(levels, forecasts, some);
  requireAlikeTargets(frame, rows, levelsOf);
  return levelsOf(rows);
}

/**
 * Chooses the levels to blend: the `wanted` ones if each occurs, or else those that more than half of the forecasts
 * have. `forecasts` groups the rows by forecast. `coordinate` gives each row the position of its level, or -1 if
 * that is not blended. It reuses, and so overwrites, the array `index`.
 */
export function sharedLevels(
  frame: Frame,
  { values, index }: Levels,
  forecasts: Groups,
  wanted: readonly number[],
): { levels: number[]; coordinate: Int32Array } {
  const present = new Set(values.filter((level) => level >= 0));
  const isSettled = wanted.length > 0 && wanted.every((level) => present.has(level));
  const shared = isSettled ? [...wanted] : usualLevels(frame, { values, index }, forecasts);
  if (shared.length === 0) {
    throw frame.problem("no quantile level is shared by most of the forecasts.", {
      code: "levels-differ",
      remedies: [{ setting: "experts", when: "to choose models that have the same levels" }],
    });
  }
  const position = new Map(shared.map((level, at) => [level, at]));
  const rare = [...present].filter((level) => !position.has(level)).sort((a, b) => a - b);
  if (rare.length > 0) {
    const why = isSettled ? "that the blend does not need" : "that many forecasts lack";
    frame.note(
      `Left aside: ${counted(rare.length, "quantile level")} ${why} (${rare.slice(0, 10).join(", ")}).`,
    );
  }
  return {
    levels: shared,
    coordinate: recode(
      index,
      values.map((level) => position.get(level) ?? -1),
    ),
  };
}
