import { columnsIn } from "../table/columns.ts";
import type { ForecastTable, NamedColumns } from "../table/table.ts";
import type { Given } from "./align.ts";
import type { Block } from "./log/block.ts";
import { columnNames } from "./log/columns.ts";

/** By position, the experts whose forecasts for a row are not as they were. */
export type Edit = Record<"arrived" | "changed" | "withdrawn", number[]>;

/** One number of each of today's rows, and the column of the log that holds it. */
interface GivenColumn {
  name: string;
  at(row: number): number;
  /** What a logged row has if it lacks the column. */
  blank: number;
  /** Whether a blend depends on it, and whose forecast it belongs to. */
  isUsed: boolean;
  expert?: number;
}

/** Matches the columns that identify a row or hold its outcome. All others were known when it was forecast. */
const NOT_FORECASTS = /^(time|origin|series|outcomes)/;

/** The forecast-time columns of today's table, for comparing with logged rows. Those that it lacks are left out. */
export class GivenColumns {
  private readonly columns: GivenColumn[];

  constructor(table: ForecastTable, given: Given, isGraded: boolean) {
    // A table without activities has every forecast take part in full.
    const ones = (): Float64Array =>
      new Float64Array(table.outcomes.length * table.experts.names.length).fill(1);
    const activity = table.activity ?? (isGraded ? ones() : undefined);
    this.columns = columnsIn({ ...table, activity }).flatMap(({ name, values, stride }) => {
      if (!(values instanceof Float64Array) || NOT_FORECASTS.test(name)) return [];
      const owner = (name === "activity" ? "experts" : name) as keyof Given;
      const width = stride / ((table[owner] as NamedColumns | undefined)?.names?.length ?? 1);
      return columnNames(name, stride).flatMap((each, j): GivenColumn[] => {
        const k = Math.floor(j / width);
        if (given[owner]?.includes(k) === false || (name === "extra" && !given.extra)) return [];
        const [blank, expert] = [name === "activity" ? 1 : Number.NaN, owner === "experts" ? k : undefined];
        return [
          { name: each, at: (row) => values[row * stride + j], blank, isUsed: name !== "compared", expert },
        ];
      });
    });
  }

  /** How today's `row` differs from the one that a block has `at`, if it does in anything that a blend depends on. */
  editOf(row: number, block: Block, at: number): Edit | undefined {
    let edit: Edit | undefined;
    for (const { name, at: today, blank, isUsed, expert } of this.columns) {
      const logged = block.numbers(name)[at];
      const [was, now] = [Number.isNaN(logged) ? blank : logged, today(row)];
      if (!isUsed || was === now || Object.is(was, now)) continue;
      edit ??= { arrived: [], changed: [], withdrawn: [] };
      if (expert === undefined || Object.values(edit).some((experts) => experts.includes(expert))) continue;
      edit[Number.isNaN(was) ? "arrived" : Number.isNaN(now) ? "withdrawn" : "changed"].push(expert);
    }
    return edit;
  }

  /** Gives a logged row today's forecasts. A forecaster of whom today's table has no column keeps the earlier one. */
  copy(row: number, block: Block, at: number): void {
    for (const { name, at: today } of this.columns) {
      const logged = block.numbers(name);
      block.isChanged ||= !Object.is(logged[at], today(row));
      logged[at] = today(row);
    }
  }
}
