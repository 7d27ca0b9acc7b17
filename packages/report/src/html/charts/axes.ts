import { type LineOptions, line, type Markish, type ScaleOptions } from "@observablehq/plot";
import { formatNumber } from "../../format/index.ts";
import { type Point, thinLine } from "./thin.ts";

const SUFFIXES = ["", "k", "M", "B"];

/** A tick's number in a few characters, the same in every locale: `0.25`, `1,500`, `20k`, `1e-6`. */
export function formatTick(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-3 || size >= 1e12))
    return Number(value.toPrecision(6)).toExponential().replace("e+", "e");
  if (size < 1e4) return formatNumber(value, 8);
  const power = Math.floor(Math.log10(size) / 3);
  return formatNumber(value / 1000 ** power, 8) + SUFFIXES[power];
}

/** A fraction as a tick: `25%`. */
export function percentTick(fraction: number): string {
  return `${formatTick(Number((100 * fraction).toPrecision(10)))}%`;
}

/** An upright axis with a grid. */
export function valueAxis(label: string | null, options: ScaleOptions = {}): ScaleOptions {
  return { label, labelArrow: "none", grid: true, tickSize: 0, ticks: 5, tickFormat: formatTick, ...options };
}

/** A level axis of plain numbers. */
export function numberAxis(label: string | null, width: number, options: ScaleOptions = {}): ScaleOptions {
  return {
    label,
    labelArrow: "none",
    labelOffset: 36,
    ticks: width / 120,
    tickFormat: formatTick,
    ...options,
  };
}

/** A level axis of times that are so many `steps` from first to last. */
export function timeAxis(scale: "calendar" | "index", steps: number, width: number): ScaleOptions {
  // An index is often a year, which takes no thousands separator.
  if (scale === "index") return numberAxis("Time", width, { tickFormat: String });
  return { type: "utc", label: null, ticks: Math.min(steps, Math.max(4, width / 110)) };
}

/** A level axis of counts, which has no ticks between whole numbers. */
export function countAxis(label: string, width: number, options: ScaleOptions = {}): ScaleOptions {
  return numberAxis(label, width, {
    tickFormat: (count) =>
      Number.isInteger(count) ? (count < 1e6 ? formatNumber(count) : formatTick(count)) : "",
    ...options,
  });
}

/** A logarithmic scale over `[low, high]`, with at most `most` ticks at round numbers. */
export function logScale([low, high]: readonly [number, number], most = 7): ScaleOptions {
  const domain = low < high ? [low, high] : [low / 2, 2 * high];
  const [first, last] = domain.map((value) => Math.floor(Math.log10(value)));
  const stride = Math.ceil((last - first + 1) / (most + 1));
  // Over more than two powers of ten, Plot leaves the ticks between them without a label.
  const digits = Math.log10(domain[1] / domain[0]) <= Math.min(2, most / 3) ? [1, 2, 5] : [1];
  const ticks: number[] = [];
  for (let power = first; power <= last; power += stride) {
    for (const digit of digits) ticks.push(Number(`${digit}e${power}`));
  }
  const inside = ticks.filter((tick) => tick >= domain[0] && tick <= domain[1]);
  return {
    type: "log",
    domain,
    ticks: inside.length > 1 ? inside : domain.map((end) => Number(end.toPrecision(3))),
  };
}

/** A line through points in order of `x`, thinned to `columns`. */
export function trace(points: readonly Point[], columns: number, options: LineOptions): Markish {
  return line(thinLine(points, columns), { x: "x", y: "y", ...options });
}
