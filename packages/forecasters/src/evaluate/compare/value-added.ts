import { Rows } from "../../table/rows.ts";
import { allRows } from "../../table/series.ts";
import { columnOf, type ForecastColumn, placeIn } from "../column.ts";
import { evaluate, type Mean, type Metric, meanLoss } from "../metric.ts";
import type { Field } from "./field.ts";
import type { Overrides, Standing } from "./standing.ts";

/** A compared column against the blend, on the rows that the column forecast. `metrics` are those of the scoreboard. */
export function valueAdded(
  { table, loss, blend: rule }: Field,
  column: ForecastColumn,
  metrics: readonly (readonly [string, Metric<Mean[]>])[],
): Pick<Standing, "valueAdded" | "overrides"> {
  if (!rule) return {};
  const blend = columnOf(rule.name, new Rows(rule.values, loss.width));
  const { outcomes } = table;
  const rows = allRows(table).filter((row) => placeIn(column, row) >= 0 && placeIn(blend, row) >= 0);
  const lossOf = (of: ForecastColumn, row: number): number =>
    loss.value(of.values, placeIn(of, row), outcomes[row]);

  function overrides(some: Int32Array): Overrides {
    const [own, blends] = [column, blend].map((each) => evaluate(each, meanLoss(loss), outcomes, some).sum);
    const saved = own === blends && some.length > 0 ? 0 : 1 - own / blends;
    return {
      rounds: some.length,
      helped: some.filter((row) => lossOf(column, row) < lossOf(blend, row)).length,
      valueAdded: Number.isFinite(saved) ? saved : null,
    };
  }

  const moved = (sign: number): Overrides =>
    overrides(
      rows.filter((row) => Math.sign(column.values[placeIn(column, row)] - blend.values[row]) === sign),
    );
  const score = <Total>(metric: Metric<Total>): number | null =>
    metric.value(evaluate(blend, metric, outcomes, rows));
  const all = overrides(rows);
  return {
    valueAdded: all.valueAdded,
    overrides: {
      ...all,
      ...(table.target.kind === "point" && { up: moved(1), down: moved(-1) }),
      blend: {
        name: blend.name,
        meanLoss: score(meanLoss(loss)),
        metrics: Object.fromEntries(metrics.map(([name, metric]) => [name, score(metric)])),
      },
    },
  };
}
