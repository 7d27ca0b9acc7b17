import { InputError, LimitError } from "@noregret/core";
import { absoluteSum, LONGEST_VECTOR } from "@noregret/core/kernels";
import type { Loss } from "../losses/loss.ts";
import { RowError } from "./row-error.ts";
import type { Forecasts, ForecastTable } from "./table.ts";

/** The largest size of a forecast or outcome. Rules square squared errors, which must stay finite. */
export const LARGEST_VALUE = 1e60;

/** Rows are checked so many at a time. */
const AHEAD = 64;

const tooLarge = (what: string, value: number): string =>
  `the ${what} ${value} is beyond the limit of ${LARGEST_VALUE}. Correct it, or leave it blank.`;

/** What is wrong with a forecast that is present, if anything. */
export function forecastProblem(values: Float64Array, at: number, loss: Loss): string | undefined {
  for (let i = at; i < at + loss.width; i++) {
    if (Number.isNaN(values[i])) return "part of the forecast is missing. Give all of its numbers, or none.";
    if (Math.abs(values[i]) > LARGEST_VALUE) return tooLarge("forecast", values[i]);
  }
  return loss.rejectForecast?.(values, at);
}

/** What is wrong with an outcome that is known, if anything. */
export function outcomeProblem(outcome: number, loss: Loss): string | undefined {
  return Math.abs(outcome) > LARGEST_VALUE ? tooLarge("outcome", outcome) : loss.rejectOutcome?.(outcome);
}

export function requireDistinct(names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name))
      throw new InputError(`Two forecasters are called ${JSON.stringify(name)}. Rename one.`);
    seen.add(name);
  }
}

/** Checks the forecasts of the rows from `first` up to `end`, and says whether none is missing. */
function checkForecasts({ names, values }: Forecasts, loss: Loss, first: number, end: number): boolean {
  const { width } = loss;
  const stride = names.length * width;
  if (!loss.rejectForecast && absoluteSum(values.subarray(first * stride, end * stride)) <= LARGEST_VALUE)
    return true;
  let complete = true;
  for (let cell = first * names.length, at = first * stride; at < end * stride; cell++, at += width) {
    let missing = 0;
    while (missing < width && Number.isNaN(values[at + missing])) missing++;
    if (missing === width) complete = false;
    const problem = missing === width ? undefined : forecastProblem(values, at, loss);
    if (problem) throw new RowError(problem, Math.floor(cell / names.length), names[cell % names.length]);
  }
  return complete;
}

function checkShape(table: ForecastTable, width: number): void {
  const { experts, compared, activity, time, origin, series, labels, vintages } = table;
  const rows = table.outcomes.length;
  if (experts.names.length === 0) throw new InputError("There is no expert to blend.");
  if (experts.names.length > LONGEST_VECTOR) {
    throw new LimitError(`A table can have at most ${LONGEST_VECTOR} experts, not ${experts.names.length}.`);
  }
  requireDistinct([...experts.names, ...(compared?.names ?? [])]);
  const parts: [string, { length: number } | undefined, number][] = [
    ["experts", experts.values, experts.names.length * width],
    ["compared", compared?.values, (compared?.names.length ?? 0) * width],
    ["activity", activity, experts.names.length],
    ["time", time?.values, 1],
    ["origin", origin?.values, 1],
    ["series", series?.index, 1],
    ["labels", labels, 1],
    ["vintages", vintages, 1],
  ];
  for (const [name, column, each] of parts) {
    if (column === undefined || column.length === rows * each) continue;
    throw new InputError(
      `The table's "${name}" has ${column.length} entries, but ${rows} rows need ${rows * each}.`,
    );
  }
  if (vintages && !origin)
    throw new InputError("Versions of outcomes need the time at which each forecast was issued.");
}

/** Checks all but the experts' forecasts, and says whether every activity is 1. */
function checkRest(table: ForecastTable, loss: Loss): boolean {
  const { experts, compared, outcomes, activity, time, series, vintages } = table;
  checkShape(table, loss.width);
  let complete = true;
  if (compared) checkForecasts(compared, loss, 0, outcomes.length);
  for (let row = 0; row < outcomes.length; row++) {
    let problem = Number.isNaN(outcomes[row]) ? undefined : outcomeProblem(outcomes[row], loss);
    if (vintages) for (const { value } of vintages[row]) problem ??= outcomeProblem(value, loss);
    if (time && !Number.isFinite(time.values[row])) problem = "the time is missing. Give every row one.";
    if (series && series.names[series.index[row]] === undefined) problem = "the row belongs to no series.";
    if (problem) throw new RowError(problem, row);
  }
  activity?.forEach((level, cell) => {
    const count = experts.names.length;
    if (level < 1) complete = false;
    if (level >= 0 && level <= 1) return;
    throw new RowError(
      "the activity must be from 0 to 1.",
      Math.floor(cell / count),
      experts.names[cell % count],
    );
  });
  return complete;
}

/**
 * Throws at a fault of a table. The experts' forecasts are the bulk of it, and fetching them from memory is a good
 * part of a fast rule's time. So they are checked as they are reached, and not again if a reader has checked them.
 */
export class TableCheck {
  /** Every expert takes full part in every row that has been reached. */
  complete: boolean;
  /** The first row that is still to be checked. */
  private next = 0;

  constructor(
    private readonly table: ForecastTable,
    private readonly loss: Loss,
  ) {
    try {
      this.complete = checkRest(table, loss);
    } catch (error) {
      // The earliest fault is the one to name.
      if (error instanceof RowError) this.upTo(error.row + 1);
      throw error;
    }
  }

  /** To be called before a row is used. */
  reach(row: number): void {
    if (row >= this.next) this.upTo(Math.min(row + AHEAD, this.table.outcomes.length));
  }

  /** Takes a reader's word that `rows` rows from `first` on have every forecast, within the limit. */
  vouch(first: number, rows: number): void {
    if (first <= this.next) this.next = Math.max(this.next, first + rows);
  }

  /** Checks whatever is left. */
  finish(): void {
    this.upTo(this.table.outcomes.length);
  }

  private upTo(end: number): void {
    if (!checkForecasts(this.table.experts, this.loss, this.next, end)) this.complete = false;
    this.next = end;
  }
}
