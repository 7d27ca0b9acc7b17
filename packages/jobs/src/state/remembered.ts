import { InputError } from "@noregret/core";
import type { Conventions } from "@noregret/tables";
import * as v from "valibot";
import { BLENDING, type BlendSettings, SETTINGS } from "../settings/blending.ts";
import { fieldsOf, parseWith, pick, type Values } from "../settings/setting.ts";

const REMEMBERED = Object.fromEntries(Object.entries(SETTINGS).filter(([, { state }]) => state));

/** The settings that a state file keeps, so that a later run may leave them out. */
export type Remembered = Omit<BlendSettings, "truth">;

export function parseRemembered(value: unknown): Remembered {
  return parseWith(v.object(fieldsOf(REMEMBERED)), value);
}

export type Blending = Values<typeof BLENDING>;

export function parseBlending(value: unknown): Blending {
  return parseWith(v.object(fieldsOf(BLENDING)), value);
}

const SPELLING = {
  dates: v.optional(SETTINGS.dates.schema),
  decimal: v.optional(v.object({ mark: v.picklist(["point", "comma"]), delimiter: v.optional(v.string()) })),
  quarters: v.optional(v.boolean()),
  hourEnding: v.optional(v.boolean()),
  serialTimes: v.optional(v.boolean()),
};
const names = v.array(v.string());
const numbers = v.array(v.number());
const CONVENTIONS = v.object({
  ...SPELLING,
  columns: v.optional(v.object({ series: names, label: names, model: names, rowNumber: names })),
  models: v.optional(v.array(v.object({ number: v.string(), name: v.string() }))),
  outcome: v.optional(v.string()),
  target: v.optional(
    v.variant("kind", [
      v.object({ kind: v.literal("point") }),
      v.object({ kind: v.literal("quantiles"), levels: v.array(v.number()) }),
      v.object({ kind: v.literal("classes"), classes: names }),
    ]),
  ),
  lead: v.optional(
    v.object({ kind: v.picklist(["cutoff", "issued"]), months: v.number(), span: v.number() }),
  ),
  blocks: v.optional(
    v.array(v.object({ name: v.string(), start: v.number(), local: v.number(), end: v.number() })),
  ),
  steps: v.optional(
    v.object({
      calendar: numbers,
      series: v.array(
        v.object({ name: v.string(), at: numbers, outcomes: v.array(v.nullable(v.number())), ends: numbers }),
      ),
    }),
  ),
  truth: v.optional(v.object(SPELLING)),
  rounds: v.optional(v.array(v.object({ digest: v.string(), settled: v.boolean(), skipped: v.boolean() }))),
});

/** Validates the saved conventions: what earlier files showed without any flag. */
export function parseConventions(value: unknown): Conventions {
  return parseWith(CONVENTIONS, value);
}

function spell(value: unknown): string {
  return String(value).toLowerCase().replaceAll(" ", "");
}

/** The saved settings, overlaid with those that are given now. */
export function recall(saved: Remembered, given: BlendSettings): Remembered {
  for (const name of Object.keys(saved) as (keyof Remembered)[]) {
    const [was, now] = [saved[name], given[name]];
    if (SETTINGS[name].state !== "binding" || now === undefined || spell(was) === spell(now)) continue;
    throw new InputError(
      `\`${name}\` ${now} contradicts the saved state, which was made with \`${name}\` ${was}. ` +
        "Leave it out, or start a new state file.",
      { code: "contradicts-state" },
    );
  }
  return { ...saved, ...pick(given, REMEMBERED) };
}
