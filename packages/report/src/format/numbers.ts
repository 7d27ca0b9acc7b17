/** What stands in a table for a value that does not exist. */
export const NO_VALUE = "-";

function grouped(decimal: string): string {
  return decimal.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** Drops the sign of a value that was rounded to zero. */
function fixed(value: number, decimals: number): string {
  const text = value.toFixed(decimals);
  return Number(text) === 0 ? text.replace("-", "") : text;
}

function decimalsFor(size: number, digits: number): number {
  return size === 0 ? 0 : Math.max(0, digits - 1 - Math.floor(Math.log10(size)));
}

function needsExponent(size: number): boolean {
  return size !== 0 && (size < 1e-4 || size >= 1e12);
}

/**
 * A number to `digits` significant figures, the same in every locale: `1,457.48`, `0.0123`, `3.2e-9`.
 * The whole part is never rounded away, and trailing zeros are dropped.
 */
export function formatNumber(value: number | null, digits = 6): string {
  if (value === null) return NO_VALUE;
  if (!Number.isFinite(value)) return String(value);
  const size = Math.abs(value);
  if (needsExponent(size)) return Number(value.toPrecision(digits)).toExponential().replace("e+", "e");
  const text = fixed(value, decimalsFor(size, digits));
  return grouped(text.includes(".") ? text.replace(/\.?0+$/, "") : text);
}

/** An upper bound to `digits` figures, rounded up, so that what is printed is still a bound. */
export function formatUpperBound(value: number | null, digits = 6): string {
  if (value === null || value === 0 || !Number.isFinite(value)) return formatNumber(value, digits);
  const text = formatNumber(value, digits);
  const shown = Number(text.replaceAll(",", ""));
  if (shown >= value) return text;
  const size = Math.abs(value);
  const step = 10 ** (Math.floor(Math.log10(size)) - digits + 1);
  return formatNumber(shown + (needsExponent(size) ? step : Math.min(1, step)), digits);
}

/** A lower bound to `digits` figures, rounded down. */
export function formatLowerBound(value: number | null, digits = 6): string {
  if (value === null || value === 0) return formatNumber(value);
  const mirrored = formatUpperBound(-value, digits);
  return mirrored.startsWith("-") ? mirrored.slice(1) : `-${mirrored}`;
}

/** A formatter that gives a column of `values` the same decimals, with `digits` figures for the smallest. */
export function columnFormat(
  values: readonly (number | null)[],
  digits = 6,
): (value: number | null) => string {
  let smallest = Infinity;
  for (const value of values) if (value) smallest = Math.min(smallest, Math.abs(value));
  const decimals = smallest === Infinity ? 0 : decimalsFor(smallest, digits);
  return (value) =>
    value === null || !Number.isFinite(value) || needsExponent(smallest) || needsExponent(Math.abs(value))
      ? formatNumber(value, digits)
      : grouped(fixed(value, decimals));
}

/** A fraction as a percentage: `0.123` gives `12.3%`. */
export function formatPercent(fraction: number | null, decimals = 1): string {
  if (fraction === null || !Number.isFinite(fraction)) return formatNumber(fraction);
  if (Math.abs(fraction) >= 100) return `${formatNumber(100 * fraction, 3)}%`;
  return `${grouped(fixed(100 * fraction, decimals))}%`;
}

/** A count with its noun: `1 row`, `1,200 rows`. */
export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(count)} ${count === 1 ? singular : plural}`;
}
