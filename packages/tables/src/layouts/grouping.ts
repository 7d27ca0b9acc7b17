import type { Dataset } from "../dataset.ts";
import { findNamed, type Roles } from "../roles/roles.ts";
import { quote } from "../words.ts";
import type { Tasks } from "./tasks.ts";

/** Each task's cell in the column `name`, if there is such a column. Throws if the rows of a task disagree on it. */
export function readGroups(
  roles: Roles,
  { first, index }: Tasks,
  name: string | undefined,
): Dataset["groups"] {
  const { frame } = roles;
  const column = name === undefined ? undefined : findNamed(frame.columns, name);
  if (!column) return undefined;
  const cells = Array.from(first, (row) => column.textAt(row));
  const other = index.findIndex((task, row) => task >= 0 && column.textAt(row) !== cells[task]);
  if (other < 0) return { role: roles.roleOf(column) ?? "ignored", cells };
  const both = `${quote(column.textAt(other))} here and ${quote(cells[index[other]])} elsewhere`;
  throw frame.fault(
    other,
    column,
    `scores cannot be grouped by this column, which has ${both} for the same target.`,
    {
      code: "unsuitable-key",
    },
  );
}
