import { InputError } from "@noregret/core";
import { sumOverLeadTime } from "@noregret/forecasters";
import type { Dataset } from "../dataset.ts";
import type { ReadOptions } from "../options.ts";
import { numberColumn, pickRows } from "../output/output-table.ts";
import { counted } from "../words.ts";

/** The dataset of sums over the `leadTime`, if there is one. A sum is written and located as the row of its last step. */
export function overLeadTime(
  dataset: Dataset,
  { leadTime, earlier, knownExperts }: Omit<ReadOptions, "truth">,
): Dataset {
  if (leadTime === undefined) return dataset;
  const { passthrough, reading, groups, habits } = dataset;
  if (knownExperts?.length && earlier && !earlier.steps) {
    throw new InputError(
      "The saved state follows single steps, and `leadTime` asks for their sums. Leave it out, or start a new state.",
      {
        code: "contradicts-state",
      },
    );
  }
  const steps = earlier && (earlier.steps ?? { calendar: [], series: [] });
  const { table, rows, incomplete, tooOld, recent } = sumOverLeadTime(dataset.table, leadTime, steps);
  const lacking =
    incomplete > 0 ? ` No row was made for ${counted(incomplete, "issue")} that lacked one of them.` : "";
  const note = `Each row is the sum of an issue's first ${counted(leadTime, "step")}, and is dated at the last.${lacking}`;
  const notes = [...reading.notes, note];
  if (tooOld > 0)
    notes.push(
      `Left aside: ${counted(tooOld, "outcome")} older than the steps that the state keeps. Give each with the other steps of its sums.`,
    );
  const identify = (row: number): Record<string, string> =>
    row < rows.length
      ? dataset.identify(rows[row])
      : {
          series: table.series?.names[table.series.index[row]] ?? "",
          time: dataset.formatTime(table.time?.values[row] ?? row),
        };
  const { issuedNow } = passthrough;
  return {
    ...dataset,
    table,
    passthrough: {
      identifiers: pickRows(passthrough.identifiers, (row) => rows[row]),
      outcome: numberColumn(passthrough.outcome.name, table.outcomes),
      length: rows.length,
      issuedNow: issuedNow && new Set([...rows.keys()].filter((row) => issuedNow.has(rows[row]))),
    },
    reading: { ...reading, leadTime: { steps: leadTime, incomplete }, notes },
    ...(groups && { groups: { ...groups, cells: Array.from(rows, (row) => groups.cells[row]) } }),
    ...(habits && { habits: { ...habits, steps: recent } }),
    locate: (row, expert) => dataset.locate(rows[row] ?? 0, expert),
    describe: (row) => Object.values(identify(row)).filter(Boolean).join(", "),
    identify,
  };
}
