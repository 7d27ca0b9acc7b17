import type { Column } from "../cells/column.ts";
import { type LevelBundle, roundLevel } from "./quantile-columns.ts";
import type { Roles } from "./roles.ts";
import { NIXTLA_SUFFIX } from "./tools.ts";

/** Ignores Nixtla's interval and distribution columns, so that each model keeps its mean, or else its median. */
export function keepPointColumns(roles: Roles): void {
  const names = new Set(roles.frame.columns.map(({ name }) => name));
  for (const column of roles.free()) {
    const { model, side } = NIXTLA_SUFFIX.exec(column.name)?.groups ?? {};
    if (side) roles.take(column, "ignored", "the bound of an interval");
    else if (names.has(model)) roles.take(column, "ignored", "its model's mean is blended");
  }
}

/** The model that a column belongs to, and its level if it is a quantile. */
function partOfModel({ name }: Column): { model: string; level?: number } {
  const { model = name, median, side, width, percent } = NIXTLA_SUFFIX.exec(name)?.groups ?? {};
  if (side) return { model, level: roundLevel(0.5 + Number(width) / (/lo/i.test(side) ? -200 : 200)) };
  return { model, level: median ? 0.5 : percent ? Number(percent) / 100 : undefined };
}

/** Reads `a-lo-80`, `a-median` and `a-hi-80` as the levels 0.1, 0.5 and 0.9 of `a`. Without a median, `a` is taken for it. */
export function intervalBundles(roles: Roles): LevelBundle[] {
  const columns = roles.untaken().map((column) => ({ column, ...partOfModel(column) }));
  const byModel = new Map<string, Map<number, Column>>();
  for (const { column, model, level } of columns)
    if (level !== undefined) byModel.set(model, (byModel.get(model) ?? new Map()).set(level, column));
  for (const { column, model, level } of columns) {
    const members = byModel.get(model);
    if (!members || level !== undefined) continue;
    if (model === column.name && !members.has(0.5)) {
      members.set(0.5, column);
      roles.frame.note("A model's point forecast was taken for its median.");
    } else roles.take(column, "ignored", "its model's quantiles are blended");
  }
  return Array.from(byModel, ([name, members]) => {
    const rising = [...members].sort(([a], [b]) => a - b);
    return { name, levels: rising.map(([level]) => level), columns: rising.map(([, column]) => column) };
  });
}
