import type { LearnCurves } from "@noregret/decisions";
import { type OutputTable, tableOf } from "@noregret/tables";

/** A row for each n: every quantity, its standard error if it is simulated, and its two bounds. */
export function curveTable({ n, discounted: _, ...curves }: LearnCurves): OutputTable {
  const columns: Record<string, (number | null)[]> = { n };
  for (const [field, curve] of Object.entries(curves)) {
    if (!curve) continue;
    columns[field] = curve.value;
    if (curve.standardError) columns[`${field}StandardError`] = curve.standardError;
    columns[`${field}PaperBound`] = curve.paper;
    columns[`${field}SharpBound`] = curve.sharp;
  }
  return tableOf(columns);
}
