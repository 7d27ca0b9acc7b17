import type { Frame } from "../cells/frame.ts";
import { readNumbers } from "../cells/numbers.ts";
import { isNumeric } from "../cells/profile.ts";
import type { Roles } from "../roles/roles.ts";
import { quote } from "../words.ts";

const TOTAL = /^(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|average|avg|mean)\s*:?$/i;

function sumsTheRest(frame: Frame, values: Float64Array): boolean {
  const last = values[frame.length - 1];
  const above = values.subarray(0, -1).filter((value) => !Number.isNaN(value));
  const sum = above.reduce((total, value) => total + value, 0);
  return (
    above.filter((value) => value !== 0).length >= 4 &&
    last !== 0 &&
    Math.abs(sum - last) <= 1e-4 * Math.abs(last)
  );
}

/** Throws at a row of totals. A table with a time column needs no such check, as that row would have no time. */
export function requireNoTotals(roles: Roles): void {
  const { frame } = roles;
  const advice = "Remove the row.";
  const options = { code: "totals-row" };
  for (const column of frame.columns) {
    if (roles.roleOf(column) === "model") continue;
    const total = column.texts.find((text) => TOTAL.test(text));
    if (total === undefined) continue;
    const rows = Array.from({ length: frame.length }, (_, row) => row).filter(
      (row) => column.textAt(row) === total,
    );
    // A series called "Total" has as many rows as the others.
    if (rows.length === 1 && frame.length > 2)
      throw frame.fault(rows[0], column, `${quote(total)} marks a row of totals. ${advice}`, options);
  }
  const columns = roles.all("outcome", "expert").filter((column) => isNumeric(frame, column));
  if (columns.length > 1 && columns.every((column) => sumsTheRest(frame, readNumbers(frame, column)))) {
    throw frame.fault(
      frame.length - 1,
      undefined,
      `this row is the total of those above it. ${advice}`,
      options,
    );
  }
}
