// sktime's `predict_quantiles` and `predict_interval` name a column in several parts: the quantity, then a level or a
// coverage, and for an interval its side. pandas saves those as several header rows, or in Parquet as a tuple.

const FRACTION = /^0?\.\d+$/;

/** Joins the parts of a quantile's column name into one, such as `sales_q0.1`. Undefined for other columns. */
function quantileName([quantity, number, side, ...rest]: readonly string[]): string | undefined {
  if (!quantity || !FRACTION.test(number ?? "") || rest.length > 0) return undefined;
  if (side === undefined) return `${quantity}_q${number}`;
  const sign = { lower: -1, upper: 1 }[side];
  return typeof sign === "number"
    ? `${quantity}_q${Number((0.5 + (sign * Number(number)) / 2).toFixed(7))}`
    : undefined;
}

/** A Parquet column's name, with a tuple such as `('sales', '0.1')` made one. */
export function tupleName(name: string): string {
  const parts = /^\((.*)\)$/.exec(name)?.[1].split(", ");
  return (
    (parts && quantileName(parts.map((part) => part.replace(/^(?:np\.float64\()?'?|'?\)?$/g, "")))) ?? name
  );
}

/**
 * Reads a pandas header of several rows, and gives its names and the position of its last row. It also accepts
 * `,0`, the header of an unnamed series, which would otherwise be taken for data.
 */
export function pandasHeader(
  rows: readonly (readonly string[])[],
): { names: string[]; at: number } | undefined {
  const keys = rows[0]?.findIndex((cell) => cell !== "") ?? -1;
  const depth = rows.findIndex((row) => row[0] !== "");
  if (keys > 0 && depth === 1 && rows[0].slice(keys).join() === "0") return { names: [...rows[0]], at: 0 };
  if (keys < 1 || depth < 2) return undefined;
  const names = rows[0]
    .slice(keys)
    .map((_, at) => quantileName(rows.slice(0, depth).map((row) => row[keys + at])));
  if (!names.every((name) => name !== undefined)) return undefined;
  // The names of the index, if it has any, stand in a row of their own.
  const isNamed = rows[depth].slice(keys).every((cell) => cell === "");
  return { names: [...rows[isNamed ? depth : 0].slice(0, keys), ...names], at: isNamed ? depth : depth - 1 };
}
