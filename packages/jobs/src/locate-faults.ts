import { InputError } from "@noregret/core";
import { RowError } from "@noregret/forecasters";
import type { Dataset } from "@noregret/tables/portable";

/** Runs `work`, and turns the row number of a fault into its file, line and column. */
export async function locatingFaults<Result>(
  dataset: Dataset,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    if (!(cause instanceof RowError)) throw cause;
    const { text, ...place } = dataset.locate(cause.row, cause.expert);
    const { problem, code, remedies } = cause;
    // A row is located by the cell of its outcome, which would mislead where its time is at fault.
    const isOfTime = code === "time-gap";
    const where = isOfTime ? text.replace(/, column .*$/, "") : text;
    throw new InputError(`${where}: ${problem}`, {
      code,
      place: isOfTime ? { ...place, column: undefined } : place,
      remedies,
      cause,
    });
  }
}
