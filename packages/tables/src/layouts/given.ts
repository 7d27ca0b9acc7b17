import type { NamedColumns } from "@noregret/forecasters";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import type { Groups } from "../cells/groups.ts";
import { findNamed } from "../roles/roles.ts";
import { quote } from "../words.ts";
import { readNumbersOrFlags } from "./outcomes.ts";

/** The value of each task. In a long table, the lines of a task may leave it out, but may not disagree. */
function valuesOfTasks(frame: Frame, column: Column, { first, index }: Groups): Float64Array {
  const agreed = new Float64Array(first.length).fill(Number.NaN);
  for (const [row, value] of readNumbersOrFlags(frame, column).entries()) {
    const task = index[row];
    if (Number.isNaN(value) || value === agreed[task]) continue;
    if (!Number.isNaN(agreed[task])) {
      const both = `${quote(column.textAt(row))} here and ${agreed[task]} on an earlier line`;
      throw frame.fault(row, column, `\`given\` needs one value for each forecast, and this has ${both}.`, {
        code: "conflicting-given",
      });
    }
    agreed[task] = value;
  }
  return agreed;
}

/** The columns that `given` names, with a row for each task. One that a saved state's later file lacks is blank. */
export function readGiven(frame: Frame, tasks: Groups, given: readonly string[]): NamedColumns {
  const names = [...new Set(given)];
  const values = new Float64Array(tasks.first.length * names.length).fill(Number.NaN);
  for (const [k, name] of names.entries()) {
    const column = findNamed(frame.columns, name);
    if (!column)
      frame.note(`\`given\` names ${quote(name)}, which is not in this input and counts as blank.`);
    else
      for (const [task, value] of valuesOfTasks(frame, column, tasks).entries())
        values[task * names.length + k] = value;
  }
  return { names, values };
}
