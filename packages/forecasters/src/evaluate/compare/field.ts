import type { Loss } from "../../losses/loss.ts";
import { gatherRows, selectRows } from "../../table/select-rows.ts";
import type { ForecastTable } from "../../table/table.ts";
import { columnsOf, type ForecastColumn } from "../column.ts";
import type { Scales } from "./scales.ts";
import type { Entrant } from "./standing.ts";

/** All that is compared, row by row: a table whose quantiles are in order, and the blends of some rules. */
export interface Field {
  table: ForecastTable;
  loss: Loss;
  rules: { name: string; values: Float64Array }[];
  /** The blend that compared columns are set against, whether or not it is among the `rules`. */
  blend?: Field["rules"][number];
  /** As in the result of a blend. */
  issued: Float64Array;
  overlap: number;
  scales?: Scales;
}

/** The field with only some of its rows, which are in rising order. */
export function selectField(field: Field, rows: Int32Array): Field {
  const { table, loss, rules, blend, issued, scales } = field;
  if (rows.length === table.outcomes.length) return field;
  return {
    ...field,
    table: selectRows(table, rows),
    rules: rules.map(({ name, values }) => ({ name, values: gatherRows(values, rows, loss.width) })),
    blend: blend && { ...blend, values: gatherRows(blend.values, rows, loss.width) },
    issued: gatherRows(issued, rows),
    scales: scales && {
      absolute: gatherRows(scales.absolute, rows),
      square: gatherRows(scales.square, rows),
    },
  };
}

/** Every expert, compared column and rule, in that order, so that a tie goes to the one that needs no blending. */
export function entrantsOf({ table, loss: { width }, rules }: Field): (ForecastColumn & Entrant)[] {
  const columns: Record<Entrant["kind"], ForecastColumn[]> = {
    expert: columnsOf(table.experts, width, table.activity),
    compared: columnsOf(table.compared, width),
    rule: rules.flatMap(({ name, values }) => columnsOf({ names: [name], values }, width)),
  };
  return (["expert", "compared", "rule"] as const).flatMap((kind) =>
    columns[kind].map((each) => ({ ...each, kind })),
  );
}
