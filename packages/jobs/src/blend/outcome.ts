import {
  type BlendResult,
  type ForecastTable,
  RowStatus,
  type Significance,
  significance,
} from "@noregret/forecasters";
import { countSums, quantilesOfRow, rowsWith } from "@noregret/forecasters/internal";
import { type AwaitingRow, type BlendReport, formatNumber, type NamedRows, nameRows } from "@noregret/report";
import { overdueLast } from "@noregret/tables/internal";
import type { CarriedRow, Dataset, Reading } from "@noregret/tables/portable";
import { earningsOf } from "../actions/earnings.ts";
import { actionOf, type Policy } from "../actions/policy.ts";

/** As many rows as `nameRows` picks for a summary. */
export const MOST_NAMED = 100;

/** What the blend of one table found, as plain data. */
export interface TableOutcome extends Omit<BlendReport, "written" | "targets"> {
  significance: Significance;
  reading: Reading;
  rows: NamedRows;
  /** Every forecast whose outcome is not known yet, in the order of the output. */
  awaiting: AwaitingRow[];
}

/** What a blend job found. `blendText` of `@noregret/report` turns it into the summary. */
export interface BlendOutcome extends TableOutcome {
  written: string[];
  /** For a hub with several targets, each of them. `awaiting` and the notes then cover all, and the rest the first. */
  targets?: readonly TableOutcome[];
}

/** A result, with the forecasts of earlier runs and the verdict on them all if it went on from a saved state. */
export type Carrying<Result> = Result & { carried?: readonly CarriedRow[]; significance?: Significance };

/** One table, and what became of it. */
export interface BlendedDataset<Result extends BlendResult = BlendResult> {
  dataset: Dataset;
  result: Carrying<Result>;
  found: TableOutcome;
}

/** A saved state keeps the stages that it began with, so only its first run makes the offer. */
function offerToAddUp({ table }: Dataset, { summary, loss }: BlendResult): string[] {
  const sums = summary.hierarchy || summary.state?.resumed ? 0 : countSums(table, loss);
  if (sums === 0) return [];
  return [
    `${sums === 1 ? "1 series is a total" : `${formatNumber(sums)} series are totals`} of others. \`addUp\` makes the blends add up.`,
  ];
}

/** `notes` are those on the outputs, which follow the reader's. */
export function outcomeOf(
  dataset: Dataset,
  result: Carrying<BlendResult>,
  notes: readonly string[],
): TableOutcome {
  const { table, targetName: name } = dataset;
  const reading = {
    ...dataset.reading,
    notes: [...dataset.reading.notes, ...notes, ...offerToAddUp(dataset, result)],
  };
  const { state } = result.summary;
  const [carried, carriedOverdue] = [false, true].map((isOverdue) =>
    (result.carried ?? [])
      .filter(({ outcome, overdue = false }) => outcome === null && overdue === isOverdue)
      .map(({ cells, forecast, quantiles, rough }) => ({
        label: Object.values(cells).join(", "),
        forecast,
        ...(quantiles && { quantiles, rough }),
        ...(isOverdue && { overdue: true as const }),
      })),
  );
  const named = nameRows(table, result, dataset);
  // A summary leads with today's forecasts.
  const rows = {
    ...named,
    awaiting: named.awaiting.concat(carried, carriedOverdue).slice(0, MOST_NAMED),
  };
  const overdue = new Set(state?.overdueRows);
  const own = Array.from(
    overdueLast(Int32Array.from(rowsWith(result.status, RowStatus.awaiting)), result),
    (row) => ({
      label: dataset.describe(row),
      forecast: result.forecasts.vector(row) ?? [],
      ...quantilesOfRow(result, row),
      ...(overdue.has(row) && { overdue: true as const }),
    }),
  );
  const awaiting: AwaitingRow[] = [...carried, ...own, ...carriedOverdue];
  return {
    name,
    summary: result.summary,
    significance: (state?.resumed && result.significance) || significance(table, result),
    reading,
    rows,
    awaiting,
  };
}

/** An outcome with the best action for each forecast that awaits, and what such actions have earned. */
export function withActions(
  found: TableOutcome,
  policy: Policy,
  table: ForecastTable,
  result: BlendResult,
): TableOutcome {
  const acting = (rows: readonly AwaitingRow[]): AwaitingRow[] =>
    rows.map((row) => ({ ...row, action: actionOf(policy, row.forecast) }));
  return {
    ...found,
    rows: { ...found.rows, awaiting: acting(found.rows.awaiting) },
    awaiting: acting(found.awaiting),
    payoff: earningsOf(policy, table, result),
  };
}

/** The outcome of a job from those of its tables. */
export function joinOutcomes(found: readonly TableOutcome[], written: string[]): BlendOutcome {
  const [first] = found;
  if (found.length === 1) return { ...first, written };
  const notes = [...new Set(found.flatMap(({ reading }) => reading.notes))];
  const awaiting = found.flatMap((each) => each.awaiting);
  return { ...first, reading: { ...first.reading, notes }, awaiting, targets: found, written };
}
