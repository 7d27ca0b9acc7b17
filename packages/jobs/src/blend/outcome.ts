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
import { scoreEarnings } from "../actions/earnings.ts";
import { actionOf, type Policy } from "../actions/policy.ts";

/** The most rows that a summary names in one list. It matches the limit in `nameRows`. */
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
  /** Each target of a hub with several. `awaiting` and the notes then cover all, and other fields only the first. */
  targets?: readonly TableOutcome[];
}

/** A resumed run's result also has earlier runs' pending forecasts, and the significance over all runs. */
export type Carrying<Result> = Result & { carried?: readonly CarriedRow[]; significance?: Significance };

/** One table, with the engine's result and the summary of it. */
export interface BlendedDataset<Result extends BlendResult = BlendResult> {
  dataset: Dataset;
  result: Carrying<Result>;
  found: TableOutcome;
}

/** A note that suggests `addUp`. A resumed run gives none, because a saved state cannot change its stages. */
function offerToAddUp({ table }: Dataset, { summary, loss }: BlendResult): string[] {
  const sums = summary.hierarchy || summary.state?.resumed ? 0 : countSums(table, loss);
  if (sums === 0) return [];
  return [
    `${sums === 1 ? "1 series is a total" : `${formatNumber(sums)} series are totals`} of others. \`addUp\` makes the blends add up.`,
  ];
}

/** Summarises a table's blend. `notes` are about the outputs, and are listed after those from reading. */
export function summariseTable(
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
  // This run's forecasts come before the carried ones, because a summary shows only the first few.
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

/** Adds the best action for each pending forecast, and what acting on the blend has earned so far. */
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
    payoff: scoreEarnings(policy, table, result),
  };
}

/** Combines the summaries of a job's tables. */
export function joinOutcomes(found: readonly TableOutcome[], written: string[]): BlendOutcome {
  const [first] = found;
  if (found.length === 1) return { ...first, written };
  const notes = [...new Set(found.flatMap(({ reading }) => reading.notes))];
  const awaiting = found.flatMap((each) => each.awaiting);
  return { ...first, reading: { ...first.reading, notes }, awaiting, targets: found, written };
}
