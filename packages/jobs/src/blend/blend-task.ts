import {
  type BlendOptions,
  type BlendResult,
  blend,
  type ForecastTable,
  Rows,
  resolveLoss,
  type Significance,
  significance,
} from "@noregret/forecasters";

export interface BlendTask {
  table: ForecastTable;
  options: BlendOptions;
}

/** A result as it goes between threads. Its loss stays behind, since functions cannot be sent. */
type Sent = Omit<BlendResult, "loss">;

/** Gives a result that was sent its loss and its methods back. */
export function revive(
  { forecasts, weights, offsets, ...rest }: Sent,
  loss: BlendResult["loss"],
): BlendResult {
  const rows = ({ buffer, width }: Rows): Rows => new Rows(buffer, width);
  return {
    ...rest,
    loss,
    forecasts: rows(forecasts),
    weights: weights && rows(weights),
    offsets: offsets && rows(offsets),
  };
}

/** Blends some of a table's series in a thread. */
export function blendTask({ table, options }: BlendTask): Sent {
  const { loss: _loss, ...plain } = blend(table, options);
  return plain;
}

export interface SignificanceTask {
  table: ForecastTable;
  result: Sent;
  loss: BlendOptions["loss"];
}

/** Leaves out what the tests do not read, which would only be copied. */
export function testable(
  { target, experts, outcomes, compared, activity }: ForecastTable,
  { forecasts, status, issued, overlap, summary }: BlendResult,
  loss: BlendOptions["loss"],
): SignificanceTask {
  const result = { forecasts, status, issued, overlap, summary: { ...summary, series: undefined } };
  return { table: { target, experts, outcomes, compared, activity }, result, loss };
}

export function significanceTask({ table, result, loss }: SignificanceTask): Significance {
  return significance(table, revive(result, resolveLoss(loss, table.target)));
}

/** Has a thread load this module before it is needed. */
export function readyTask(_: null): void {}
