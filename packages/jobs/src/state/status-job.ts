import * as v from "valibot";
import { path } from "../settings/kinds.ts";
import { fieldsOf, setting, type Values } from "../settings/setting.ts";

/** The settings of `noregret status`. */
export const STATUS_JOB = {
  out: setting(path(), "write every row of the log, with what was issued and its outcome"),
  report: setting(path(), "write a report, as one HTML page"),
};

/** A look at a saved state, as plain JSON. */
export interface StatusJob extends Values<typeof STATUS_JOB> {
  /** The file that a blend's `state` names. */
  state: string;
  /** The command that the report says it was made by. */
  command?: string;
}

export const STATUS_JOB_SCHEMA = v.strictObject({
  state: path().schema,
  ...fieldsOf(STATUS_JOB),
  command: v.optional(v.string("must be text")),
});
