import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { distinct, type Groups, groupBy } from "../cells/groups.ts";
import { Missing } from "../cells/missing.ts";
import { isRemark } from "./identifiers.ts";
import { findNamed, type Roles } from "./roles.ts";

/** Whether no group of rows has two different outcomes. */
function haveOneOutcome(roles: Roles, { index, first }: Groups): boolean {
  const outcome = roles.one("outcome");
  if (!outcome) return true;
  const missing = new Missing(outcome, roles.frame.options);
  const seen = new Array<string | undefined>(first.length);
  return index.every((group, row) => {
    if (missing.at(row)) return true;
    seen[group] ??= outcome.textAt(row);
    return seen[group] === outcome.textAt(row);
  });
}

/**
 * Ignores the labels of a long table that describe one model's forecast, such as a rating or a run number, because
 * they would keep the models' forecasts of one event apart. Labels that describe the event, such as the name of a
 * match, stay. A label counts as the event's if it is needed to tell apart one model's rows.
 */
export function ignoreModelsLabels(roles: Roles, model: Column, truth: Frame | undefined): void {
  const { length } = roles.frame;
  const labels = roles.all("label");
  if (labels.length === 0 || distinct(length, [model]) < 2) return;
  const inTruth = labels.filter(({ name }) => truth && findNamed(truth.columns, name));
  let events = groupBy(length, [
    ...roles.all("series", "time", "cutoff", "issued", "block", "horizon"),
    ...inTruth,
  ]);
  const parts = groupBy(length, roles.all("level", "class", "draw")).index;
  const forecasts = groupBy(length, [model, parts]).index;
  let open = labels.filter((column) => !inTruth.includes(column));
  for (;;) {
    const told = distinct(length, [events.index, forecasts]);
    // The best label is the one that leaves the most models per event.
    const [best] = (told < length ? open.filter((column) => !isRemark(column)) : [])
      .map((column) => {
        const split = groupBy(length, [events.index, column]);
        const cells = distinct(length, [split.index, forecasts]);
        return { column, split, cells, company: cells / distinct(length, [split.index, parts]) };
      })
      .filter(({ cells, company }) => cells > told && company > 1)
      .sort((a, b) => b.company - a.company || b.cells - a.cells);
    if (!best) break;
    events = best.split;
    open = open.filter((column) => column !== best.column);
  }
  const splitting = open.filter((column) => distinct(length, [events.index, column]) > events.first.length);
  if (splitting.length > 0 && haveOneOutcome(roles, events))
    for (const column of splitting) roles.take(column, "ignored", "differs between the models");
}
