import type { ForecastTable } from "@noregret/forecasters";
import { allRows, rowsBySeries } from "@noregret/forecasters/internal";
import { PLAIN } from "./evidence-of-names.ts";
import { mean, median, pointForecast, quantile, spreadSample } from "./sample.ts";

/** With fewer outcomes than this, a column's values are too little evidence to reject it. */
export const FEWEST = 10;
/** A large table is judged by about this many rows, series and peers. */
const [ROWS, SERIES, PEERS] = [2000, 101, 20];

/** A column's values `x` and the outcomes `y`, in the rows of one series that have both. */
export interface Pairs {
  rows: number[];
  x: number[];
  y: number[];
}

/** A sample of the rows with outcomes, by series. If the series are too short, they are pooled into one. */
export function sampleRows(table: ForecastTable): number[][] {
  const known = (rows: Int32Array, most: number): number[] =>
    spreadSample(
      rows.filter((row) => !Number.isNaN(table.outcomes[row])),
      most,
    );
  const series = spreadSample(rowsBySeries(table), SERIES);
  const long = series
    .map((rows) => known(rows, Math.ceil(ROWS / series.length)))
    .filter((rows) => rows.length > 2);
  return long.flat().length >= FEWEST ? long : [known(allRows(table), ROWS)];
}

/** The least-squares line of x on y: its slope, its residuals, and the correlation. */
export function regress({ x, y }: Pairs): { slope: number; residuals: number[]; correlation: number } {
  const [dx, dy] = [x, y].map((values) => {
    const centre = values.every((value) => value === values[0]) ? values[0] : mean(values);
    return values.map((value) => value - centre);
  });
  const product = (a: number[], b: number[]): number => mean(a.map((value, at) => value * b[at]));
  const slope = product(dx, dy) / product(dy, dy);
  const correlation = product(dx, dy) / Math.sqrt(product(dx, dx) * product(dy, dy));
  return { slope, residuals: dx.map((value, at) => Math.abs(value - slope * dy[at])), correlation };
}

/** The last decimal place that the values use, such as 0.01, or 0 if they have more than six decimals. */
function lastPlace(values: readonly number[]): number {
  const fits = (scale: number): boolean =>
    values.every((value) => Math.abs(value * scale - Math.round(value * scale)) < 1e-6);
  return 1 / ([1, 10, 100, 1e3, 1e4, 1e5, 1e6].find(fits) ?? Infinity);
}

/** Whether x is a linear function of y, up to rounding. Correlation alone would flag a good forecast of a trend. */
export function isLine(pairs: Pairs): boolean {
  const { x, y } = pairs;
  const { slope, residuals, correlation } = regress(pairs);
  if (x.length < FEWEST || !(correlation ** 2 >= 0.995)) return false;
  // Whole-number outcomes are taken for exact counts, so `% 1` gives them no rounding error.
  const rounding = lastPlace(x) + Math.abs(slope) * (lastPlace(y) % 1);
  const singlePrecision = 2e-7 * Math.max(...x.map(Math.abs));
  return (
    mean(residuals) <= 0.35 * rounding + singlePrecision &&
    Math.max(...residuals) <= 0.75 * rounding + 10 * singlePrecision
  );
}

/** Whether x equals 90% of the distinct outcomes. Repeats count once, as a naive forecast would hit them. */
export function isEqual({ x, y }: Pairs): boolean {
  const firsts = new Map(y.map((outcome, at): [number, number] => [outcome, x[at]]).reverse());
  const hits = [...firsts].filter(([outcome, value]) => outcome === value).length;
  return (
    (hits >= FEWEST && hits >= 0.9 * firsts.size) ||
    (firsts.size > 1 && x.length >= FEWEST && x.every((value, at) => value === y[at]))
  );
}

/** Judges whether columns behave like forecasts, on a sample of the rows that have outcomes. */
export class ValueEvidence {
  private readonly series: number[][];
  private readonly pairs = new Map<number, Pairs[]>();
  private peers?: { slots: number[]; errors: Map<number, number>; scores: Map<number, number[]> };

  /** `candidates` are the positions of the experts that may be forecasts, by their names. */
  constructor(
    private readonly table: ForecastTable,
    private readonly candidates: readonly number[],
  ) {
    this.series = sampleRows(table);
  }

  private bySeries(slot: number): Pairs[] {
    const { table } = this;
    const found =
      this.pairs.get(slot) ??
      this.series.map((all) => {
        const rows = all.filter((row) => !Number.isNaN(pointForecast(table, row, slot)));
        return {
          rows,
          x: rows.map((row) => pointForecast(table, row, slot)),
          y: rows.map((row) => table.outcomes[row]),
        };
      });
    if (this.pairs.size < 2 * PEERS) this.pairs.set(slot, found);
    return found;
  }

  private whole(slot: number): Pairs {
    const series = this.bySeries(slot);
    const [rows, x, y] = (["rows", "x", "y"] as const).map((field) =>
      series.flatMap((pairs) => pairs[field]),
    );
    return { rows, x, y };
  }

  /** Whether a column is the outcome. With `inAnyUnit`, also the outcome up to a factor and a shift. */
  isCopy(slot: number, inAnyUnit: boolean): boolean {
    const whole = this.whole(slot);
    if (isEqual(whole)) return true;
    return inAnyUnit && (isLine(whole) || 2 * this.bySeries(slot).filter(isLine).length > this.series.length);
  }

  private correlation(slot: number): number {
    return median(this.bySeries(slot).map((pairs) => regress(pairs).correlation));
  }

  isFlag(slot: number): boolean {
    const values = new Set(this.whole(slot).x);
    return values.size === 2 && values.has(0) && values.has(1);
  }

  /** Whether a column has the size of the outcomes: its usual error is within twice their spread, or a fifth of their level. */
  private isNear(slot: number): boolean {
    const ratios = this.bySeries(slot).map(({ x, y }) => {
      const level = mean(y);
      const spread = Math.max(mean(y.map((value) => Math.abs(value - level))), Math.abs(level) / 10);
      return y.some((value) => value !== y[0])
        ? median(x.map((value, at) => Math.abs(value - y[at]))) / spread
        : Number.NaN;
    });
    return !(median(ratios) > 2);
  }

  /**
   * A column's mean error, and the error that a third of its rows stay within, in the median series, as multiples of the peers' error on the same rows.
   * A spell of wild values spoils only the first, and a run of zeros only the second.
   */
  private score(slot: number, usual: ReadonlyMap<number, number>): number[] {
    const ratios = this.bySeries(slot).map(({ rows, x, y }) => {
      const shared = [...rows.keys()].filter((at) => !Number.isNaN(usual.get(rows[at])));
      const errors = shared.map((at) => Math.abs(x[at] - y[at]));
      const scale = mean(shared.map((at) => usual.get(rows[at]) as number)) || Number.NaN;
      return [mean(errors) / scale, quantile(errors, 1 / 3) / scale];
    });
    return [0, 1].map((kind) => median(ratios.map((ratio) => ratio[kind])));
  }

  /** The peers are the columns near the outcomes, so that a crowd of covariates cannot outvote the forecasts. */
  private findPeers(): NonNullable<ValueEvidence["peers"]> {
    const { table } = this;
    const sample = spreadSample(this.candidates, 2 * PEERS).filter((slot) => !this.isCopy(slot, false));
    const follows = (slot: number): boolean => this.correlation(slot) > 0.5;
    const someFollow = sample.some(follows);
    const near = sample.filter((slot) => this.isNear(slot) && !(someFollow && this.correlation(slot) < -0.3));
    const slots = spreadSample(near.length > 0 ? near : sample.filter(follows), PEERS);
    const errorAt = (row: number): number =>
      median(slots.map((slot) => Math.abs(pointForecast(table, row, slot) - table.outcomes[row])));
    const errors = new Map(this.series.flat().map((row) => [row, errorAt(row)]));
    return { slots, errors, scores: new Map(slots.map((slot) => [slot, this.score(slot, errors)])) };
  }

  /** Why a column is unlike its peers, if it is. `ifItFollows` is its tolerance if it moves with the outcome. */
  oddity(slot: number, ifItFollows: number): string | undefined {
    const { length } = this.whole(slot).rows;
    if (length < FEWEST) return undefined;
    this.peers ??= this.findPeers();
    const { slots, errors, scores } = this.peers;
    const others = slots.filter((other) => other !== slot);
    const correlation = this.correlation(slot);
    if (others.length === 0)
      return this.isNear(slot) || correlation > 0.5
        ? undefined
        : "lies far from the outcomes, and does not follow them";
    if (this.isFlag(slot) && !others.every((other) => this.isFlag(other))) return "holds only 0 and 1";
    const clearly = Math.max(0.3, 2 / Math.sqrt(length));
    if (correlation < -clearly && median(others.map((other) => this.correlation(other))) > clearly)
      return "moves against the outcome, while the other columns move with it";
    const tolerance = correlation > 0.5 ? ifItFollows : PLAIN.tolerance;
    const own = this.score(slot, errors);
    // With an even number of peers, the more lenient of the two middle scores is used.
    const middle = (kind: number, sign: number): number =>
      sign * median(others.map((other) => sign * (scores.get(other)?.[kind] ?? Number.NaN)));
    if (own.every((error, kind) => error > tolerance * middle(kind, 1)))
      return `has over ${tolerance} times the error of the other columns`;
    if (own.every((error, kind) => tolerance * error < middle(kind, -1)))
      return `is over ${tolerance} times as close to the outcomes as the other columns`;
    return undefined;
  }
}
