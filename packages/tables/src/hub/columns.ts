import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import type { HubConfig } from "../hub-config.ts";
import { findColumn } from "../layouts/output-types.ts";
import type { ReadOptions } from "../options.ts";
import { findNamed } from "../roles/roles.ts";
import { CUTOFF, ISSUED } from "../roles/vocabulary.ts";

/** The columns of submissions that the hubverse gives a meaning. Any of them may be absent. */
export interface HubColumns {
  model?: Column;
  target?: Column;
  origin?: Column;
  /** The date that is forecast. */
  time?: Column;
  horizon?: Column;
  type?: Column;
  level?: Column;
  value?: Column;
  /** The other task identifiers, such as the location. */
  others: Column[];
}

export function hubColumns(frame: Frame, config: HubConfig, options: ReadOptions<unknown>): HubColumns {
  const named = (name: string | undefined): Column | undefined =>
    name === undefined ? undefined : findNamed(frame.columns, name);
  const known = {
    model: findColumn(frame, "modelid"),
    target: named(config.targetColumn),
    origin:
      named(options.issued ?? options.cutoff) ??
      findColumn(frame, ...ISSUED, ...CUTOFF) ??
      // Rounds may also go by names, which say nothing of when a forecast was made.
      (/date/i.test(config.roundColumn ?? "") ? named(config.roundColumn) : undefined),
    time: named(options.time) ?? findColumn(frame, "targetenddate", "targetdate"),
    horizon: findColumn(frame, "horizon"),
    type: findColumn(frame, "outputtype"),
    level: findColumn(frame, "outputtypeid"),
    value: named(options.value) ?? findColumn(frame, "value"),
  };
  const taken = [...Object.values(known), ...(options.ignore ?? []).map(named)];
  return { ...known, others: frame.columns.filter((column) => !taken.includes(column)) };
}
