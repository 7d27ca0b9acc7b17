import * as v from "valibot";
import { path, repeated, toggle } from "../settings/kinds.ts";
import { PERIOD } from "../settings/period.ts";
import { fieldsOf, setting, type Values } from "../settings/setting.ts";

/** The settings of `noregret forget`. */
export const FORGET_JOB = {
  series: setting(repeated("name"), "forget rows of this series; may be given again"),
  since: { ...PERIOD.since, group: undefined, help: "forget rows from this target time on, such as 2024-06" },
  until: { ...PERIOD.until, group: undefined, help: "forget rows up to and including this target time" },
  dryRun: setting(toggle(), "say what would be forgotten, and leave the state as it is"),
};

/** Rows to take out of a saved state, as plain JSON. They are those that pass every test that is given. */
export interface ForgetJob extends Values<typeof FORGET_JOB> {
  /** The file that a blend's `state` names. */
  state: string;
}

export const FORGET_JOB_SCHEMA = v.strictObject({ state: path().schema, ...fieldsOf(FORGET_JOB) });
