import type { Context } from "../learners/learner.ts";
import { forecastProblem } from "../losses/check-table.ts";
import { RowError } from "../table/row-error.ts";
import { type BuiltInStage, readBlend, writeBlend } from "./built-in.ts";

/**
 * Follows the stages that may change a blend. It checks what they have left, and keeps that on the row's ticket, since
 * the certificate and the calibration will need it when the outcome comes.
 */
export function finalBlend({ loss, ticket }: Context): BuiltInStage {
  const forecast = ticket("forecast", loss.width);
  // This is 0 for a row that was forecast before the saved state had any later stage.
  const isKept = ticket("kept");
  return {
    bySeries: true,
    predict(issue) {
      for (const row of issue.rows) {
        issue.select(row, false);
        isKept[0] = 1;
        if (forecastProblem(readBlend(issue, row, forecast), 0, loss))
          throw new RowError(
            `a stage made the blend ${forecast.join(", ")}, which ${loss.name} loss cannot score.`,
            row,
          );
      }
    },
    recall(issue) {
      for (const row of issue.rows) {
        issue.select(row, false);
        if (isKept[0] === 1) writeBlend(issue, row, forecast);
      }
    },
  };
}
