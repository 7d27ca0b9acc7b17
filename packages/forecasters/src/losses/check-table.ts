import { InputError, LimitError } from "@noregret/core";
import { columnsIn } from "../table/columns.ts";
import { RowError } from "../table/row-error.ts";
import type { Forecasts, ForecastTable } from "../table/table.ts";
import type { Loss } from "./loss.ts";

/** The largest size of a forecast or outcome. Rules square squared errors, which must stay finite. */
export const LARGEST_VALUE = 1e60;

const MOST_EXPERTS = 2 ** 17;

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

/** Checks the forecasts of the rows from `first` up to `end`. */
export function checkForecasts({ names, values }: Forecasts, loss: Loss, first: number, end: number): void {
  const { width } = loss;
  for (let cell = first * names.length; cell < end * names.length; cell++) {
    let missing = 0;
    while (missing < width && Number.isNaN(values[cell * width + missing])) missing++;
    const problem = missing === width ? undefined : forecastProblem(values, cell * width, loss);
    if (problem) throw new RowError(problem, Math.floor(cell / names.length), names[cell % names.length]);
  }
}

function checkDimensions(table: ForecastTable): void {
  const { experts, compared, time, vintages } = table;
  const rows = table.outcomes.length;
  if (experts.names.length === 0) throw new InputError("There is no expert to blend.");
  if (experts.names.length > MOST_EXPERTS) {
    throw new LimitError(`A table can have at most ${MOST_EXPERTS} experts, not ${experts.names.length}.`);
  }
  requireDistinct([...experts.names, ...(compared?.names ?? [])]);
  for (const { values, stride, name } of columnsIn(table)) {
    if (values.length === rows * stride) continue;
    throw new InputError(
      `The table's "${name}" has ${values.length} entries, but ${rows} rows need ${rows * stride}.`,
    );
  }
  if (vintages && !time)
    throw new InputError("Versions of outcomes need a time for each row, to say which had been published.");
}

/** Checks all but the experts' forecasts. Those are the bulk of a table, so the engine checks them as it goes. */
export function checkAllButForecasts(table: ForecastTable, loss: Loss): void {
  const { experts, compared, outcomes, activity, time, series, vintages } = table;
  checkDimensions(table);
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
    if (level >= 0 && level <= 1) return;
    throw new RowError(
      "the activity must be from 0 to 1.",
      Math.floor(cell / count),
      experts.names[cell % count],
    );
  });
}

/** Throws at the earliest fault of a table. */
export function checkTable(table: ForecastTable, loss: Loss): void {
  try {
    checkAllButForecasts(table, loss);
  } catch (error) {
    if (error instanceof RowError) checkForecasts(table.experts, loss, 0, error.row + 1);
    throw error;
  }
  checkForecasts(table.experts, loss, 0, table.outcomes.length);
}
