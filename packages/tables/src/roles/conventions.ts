import type { Target } from "@noregret/forecasters";
import { settledSpelling } from "../cells/decimal-mark.ts";
import type { Frame } from "../cells/frame.ts";
import type { Conventions } from "../conventions.ts";
import { findNamed, type Roles } from "./roles.ts";

/** The reason that is reported for ignoring a column of row numbers. */
export const ROW_NUMBER = "a row number";

/** Gives `role` to the unassigned columns that had it in earlier runs. */
export function takeAsBefore(
  roles: Roles,
  earlier: Conventions | undefined,
  role: keyof Required<Conventions>["columns"],
): void {
  for (const name of earlier?.columns?.[role] ?? []) {
    const column = findNamed(roles.free(), name);
    if (column && role === "rowNumber") roles.take(column, "ignored", ROW_NUMBER);
    else if (column && role !== "rowNumber") roles.take(column, role);
  }
}

function newestByNumber(models: NonNullable<Conventions["models"]>): Conventions["models"] {
  return [...new Map(models.map((model) => [model.number, model])).values()];
}

/** The earlier conventions, with what this read adds to them. */
export function mergeConventions(
  roles: Roles,
  earlier: Conventions,
  target: Target,
  truth: Frame | undefined,
): Conventions {
  const read = roles.report();
  const named = (role: keyof Required<Conventions>["columns"]): string[] => {
    const now = read.filter((column) =>
      role === "rowNumber" ? column.reason === ROW_NUMBER : column.role === role,
    );
    const absent = (earlier.columns?.[role] ?? []).filter((name) => !findNamed(read, name));
    return [...now.map(({ name }) => name), ...absent];
  };
  return {
    ...earlier,
    ...settledSpelling(roles.frame),
    columns: {
      series: named("series"),
      label: named("label"),
      model: named("model"),
      rowNumber: named("rowNumber"),
    },
    ...(roles.modelNumbers && { models: newestByNumber([...(earlier.models ?? []), ...roles.modelNumbers]) }),
    target: earlier.target ?? target,
    ...(truth && { truth: { ...earlier.truth, ...settledSpelling(truth) } }),
  };
}
