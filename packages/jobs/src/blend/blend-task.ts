import { type BlendOptions, type BlendResult, blend, type ForecastTable } from "@noregret/forecasters";

export interface BlendTask {
  table: ForecastTable;
  options: BlendOptions;
}

/** Blends some of a table's series in a thread. The loss stays behind, since functions cannot be sent. */
export function blendTask({ table, options }: BlendTask): Omit<BlendResult, "loss"> {
  const { loss: _loss, ...plain } = blend(table, options);
  return plain;
}

/** Has a thread load this module before it is needed. */
export function readyTask(_: null): void {}
