import type { Replay } from "../engine/replay.ts";
import { Rows } from "../table/rows.ts";
import { columnNames } from "./log/columns.ts";
import type { Selection } from "./log/selection.ts";

/** What a replay has issued for its rows, by the name of its column in the log. A stage's own column needs a line here. */
export function issuedBy({ forecasts, weights, setAside, calibrated }: Replay): Record<string, Rows> {
  const { length, width: experts } = weights as Rows;
  const marks = new Float64Array(length * experts);
  for (const [row, aside] of setAside) for (const k of aside) marks[row * experts + k] = 1;
  return {
    blend: forecasts,
    weights: weights as Rows,
    setAside: new Rows(marks, experts),
    ...(calibrated && { rough: new Rows(new Float64Array(calibrated.rows.rough), 1) }),
  };
}

/** A column of the log with `width` numbers for each row. It has 0 for an expert who joined after a row was issued. */
export function readIssued(rows: Selection, name: string, width: number): Rows {
  const values = rows.numbers(...columnNames(name, width));
  for (let at = 0; at < values.length; at += width)
    for (let d = 1; d < width && !Number.isNaN(values[at]); d++)
      if (Number.isNaN(values[at + d])) values[at + d] = 0;
  return new Rows(values, width);
}

/** For the rows that `stand`, overwrites a replay's values with those that were issued, where the log has them. */
export function restoreIssued({ buffer, width }: Rows, logged: Rows, stand: Uint8Array): void {
  for (let row = 0; row < stand.length; row++) {
    if (!stand[row] || Number.isNaN(logged.buffer[row * width])) continue;
    for (let at = row * width; at < (row + 1) * width; at++) buffer[at] = logged.buffer[at];
  }
}

/** Restores one row's issued quantiles. A new level keeps the replay's value, clipped so that none cross. */
export function restoreQuantiles(quantiles: Float64Array, logged: Float64Array, row: number): void {
  for (let i = 0; i < quantiles.length; i++) {
    const issued = logged[row * quantiles.length + i];
    if (Number.isNaN(issued)) continue;
    for (let j = i - 1; j >= 0; j--) if (quantiles[j] > issued) quantiles[j] = issued;
    for (let j = i + 1; j < quantiles.length; j++) if (quantiles[j] < issued) quantiles[j] = issued;
    quantiles[i] = issued;
  }
}
