import { rivalsOf } from "../evaluate/column.ts";
import type { Scoring } from "../evaluate/totals.ts";
import type { QuantileRows } from "../intervals/quantile-rows.ts";
import { planQuantiles, type QuantilePlan } from "../intervals/request.ts";
import type { Loss } from "../losses/loss.ts";
import { resolveLoss } from "../losses/named.ts";
import { RowStatus } from "../schedule/status.ts";
import type { Rows } from "../table/rows.ts";
import type { ForecastTable } from "../table/table.ts";
import { issuedQuantiles } from "./caller-rows.ts";
import { type Head, openState } from "./head.ts";
import { readIssued } from "./issued.ts";
import { cellName } from "./log/columns.ts";
import type { Selection } from "./log/selection.ts";
import type { Store } from "./log/store.ts";

/** Rows of a log, with what was issued for them and their outcomes as they now stand. */
export interface LoggedRows extends Partial<QuantileRows> {
  table: ForecastTable;
  loss: Loss;
  /** The calibrated quantiles that were last asked for. */
  intervals?: QuantilePlan;
  forecasts: Rows;
  /** A `RowStatus` for each row. */
  status: Uint8Array;
  /** As in a result. */
  issued: Float64Array;
  /** Under each heading, the cell that identified each row, or null. */
  cells(): [heading: string, cells: (string | null)[]][];
  /** Any other column that was issued, such as `setAside`, which has a number for each expert. */
  column(name: string, width: number): Rows;
}

/** Some rows of a log. A `loss` of the user's own has to be given again. */
export function loggedRows(rows: Selection, { shape, settings, headings }: Head, own?: Loss): LoggedRows {
  const loss = resolveLoss(own ?? settings.loss, shape.target);
  const intervals = planQuantiles(settings, shape.target, loss);
  return {
    table: rows.table(shape),
    loss,
    intervals,
    forecasts: readIssued(rows, "blend", loss.width),
    ...issuedQuantiles(rows, intervals?.levels),
    status: new Uint8Array(rows.numbers("status")),
    issued: rows.numbers("issued"),
    cells: () => headings.map((heading) => [heading, rows.list(cellName(heading))]),
    column: (name, width) => readIssued(rows, name, width),
  };
}

export function scoringIn({ table, loss, forecasts, intervals }: LoggedRows): Scoring {
  return { table, loss, rivals: rivalsOf(table, loss, forecasts), pooled: false, intervals };
}

/** The rows of the log in a store whose times are within some limits, series by series. It reads no other blocks. */
export function readLog(
  store: Store,
  { since = -Infinity, until = Infinity, loss }: { since?: number; until?: number; loss?: Loss } = {},
): LoggedRows {
  const { head, log } = openState(store);
  const rows = log.rows(({ firstTime, lastTime }) => lastTime >= since && firstTime <= until);
  const [time, status] = [rows.numbers("time"), rows.numbers("status")];
  const wanted = rows.where(
    (row) => status[row] !== RowStatus.known && time[row] >= since && time[row] <= until,
  );
  return loggedRows(wanted.bySeries(), head, loss);
}
