import { type InputError, type Remedy, withAdvice } from "@noregret/core";
import { JOB_SETTINGS, kinds, type Setting, setting } from "@noregret/jobs/portable";
import { quote } from "./command-line.ts";

export const JSON_FLAG = setting(kinds.toggle(), "print one JSON object in place of the summary");
export const DETAILS_FLAG = setting(kinds.toggle(), "print the long summary");

/** The settings that a library's sentence may name. */
const NAMED = new Map<string, Partial<Setting>>([
  // In reverse, so that a name which several jobs have means what it does for the first.
  ...Object.values(JOB_SETTINGS).reverse().flatMap(Object.entries),
  ...["json", "details", "queue", "root", "runs", "seed"].map(
    (name) => [name, {}] as [string, Partial<Setting>],
  ),
]);

/** A user's text in double quotes, which is passed over, or a name in backticks that stands as a word. */
const QUOTED_OR_NAMED = /"(?:[^"\\\n]|\\.)*"|(?<![^\s(])`(\w+)`(?=[.,;:)]*(?:\s|$))/g;

/** The flag of a setting: `modelId` is `--model-id`, and `guard`, if it is turned off, `--no-guard`. */
export function flagOf(name: string, turnsOff = false): string {
  return `--${turnsOff ? "no-" : ""}${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** A remedy as it can be pasted into a shell. A value that only the user knows is a word in capitals. */
export function asFlag({ setting, value }: Remedy): string {
  if (typeof value === "boolean") return flagOf(setting, !value);
  if (value === undefined)
    return `${flagOf(setting)} ${NAMED.get(setting)?.argument?.toUpperCase() ?? ""}`.trim();
  const names = typeof value === "object" && value.map((name) => (name.includes(",") ? `"${name}"` : name));
  return `${flagOf(setting)} ${quote(String(names || value))}`;
}

/** Rewrites the settings that a library's sentence names in backticks. */
export function spellSettings(text: string, spell: (name: string) => string): string {
  return text.replace(QUOTED_OR_NAMED, (match, name: string) => (NAMED.has(name) ? spell(name) : match));
}

/** Spells those settings as flags. */
export function withFlags(text: string): string {
  return spellSettings(text, (name) => flagOf(name, NAMED.get(name)?.onByDefault));
}

/** An error's message for the command line. */
export function messageOf({ description, remedies }: InputError): string {
  return withAdvice(withFlags(description), remedies, asFlag);
}
