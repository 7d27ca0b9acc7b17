import type { Remedy } from "@noregret/core";
import type { ForecastTable } from "@noregret/forecasters";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import type { ReadOptions } from "../options.ts";
import { quote } from "../words.ts";
import { evidenceOfNames, leakInName, type NameEvidence } from "./evidence-of-names.ts";
import { ValueEvidence } from "./evidence-of-values.ts";
import { leadInName } from "./lead-in-name.ts";
import type { Bundle } from "./quantile-columns.ts";
import { listNames } from "./roles.ts";

/** Columns of numbers that nothing shows to be a forecast, and why not. */
export interface Unproven extends Bundle {
  reason: string;
  /** It holds only 0 and 1 and shows no leak, so the error can suggest passing it as `given`. */
  isFlag?: boolean;
}

/** Columns named for different horizons are not comparable. Gives evidence against all but the nearest. */
function fartherAhead(names: readonly string[]): Map<string, NameEvidence> {
  const leads = names.map((name) => leadInName(name)?.lead);
  const nearest = Math.min(...leads.filter((lead) => lead !== undefined));
  const against = `looks further ahead than ${quote(names[leads.indexOf(nearest)] ?? "")}`;
  return new Map(
    names.filter((_, at) => (leads[at] ?? nearest) > nearest).map((name) => [name, { against }]),
  );
}

/** The `guessed` experts, which no option names, that neither name nor values show to be forecasts. */
export function findUnproven(
  frame: Frame,
  table: ForecastTable,
  guessed: readonly Bundle[],
  outcome: string,
): Unproven[] {
  if (guessed.length === 0) return [];
  // Names that spell out a forecast's quantile levels or classes are evidence enough, so they are not judged.
  const singles = guessed.flatMap(({ name, columns }) => (name === columns[0].name ? columns : []));
  const byName = new Map(
    evidenceOfNames(frame, singles, outcome).map((found, at) => [singles[at].name, found]),
  );
  const mayBeForecast = (name: string): boolean => !("against" in (byName.get(name) ?? {}));
  for (const [name, found] of fartherAhead(guessed.map(({ name }) => name).filter(mayBeForecast)))
    byName.set(name, found);
  const slots = new Map(table.experts.names.map((name, slot) => [name, slot]));
  const values = new ValueEvidence(
    table,
    [...slots].flatMap(([name, slot]) => (mayBeForecast(name) ? slot : [])),
  );
  const reasonOf = ({ name }: Bundle): string | undefined => {
    const named = byName.get(name) ?? {};
    if ("against" in named) return named.against;
    const [slot, { tolerance }] = [slots.get(name) as number, named];
    if (values.isCopy(slot, tolerance !== undefined)) return "is a copy of the outcome";
    return tolerance === undefined ? undefined : values.oddity(slot, tolerance);
  };
  return guessed.flatMap((bundle) => {
    const reason = reasonOf(bundle);
    if (!reason) return [];
    const slot = slots.get(bundle.name) as number;
    const mayBeGiven = table.target.kind === "point" && !leakInName(bundle.columns[0], outcome);
    return { ...bundle, reason, isFlag: mayBeGiven && values.isFlag(slot) && !values.isCopy(slot, false) };
  });
}

/** One error for all the unproven columns. Its first remedy lists the `proven` experts, and those of a saved state. */
export function unprovenColumns(
  frame: Frame,
  unproven: readonly Unproven[],
  proven: readonly string[],
  { ignore = [], knownExperts = [], compare = [], given = [] }: ReadOptions,
): Error {
  const byReason = new Map<string, Unproven[]>();
  for (const each of unproven) if (!byReason.get(each.reason)?.push(each)) byReason.set(each.reason, [each]);
  const shown = Array.from(
    byReason,
    ([reason, all]) => `${all.length > 1 ? "each of " : ""}${listNames(all)} ${reason}`,
  );
  const columns: Column[] = unproven.flatMap((each) => each.columns);
  const absent = knownExperts.filter((name) => !ignore.includes(name) && !compare.includes(name));
  const experts = [...new Set([...proven, ...absent])];
  const choices = [...experts, ...unproven.map(({ name }) => name)];
  const them = unproven.length > 1 ? "them" : "it";
  const remedies: Remedy[] =
    experts.length > 0
      ? [
          {
            setting: "experts",
            value: experts,
            choices,
            when: "to blend the others (add any that is a forecast after all)",
          },
          {
            setting: "ignore",
            value: [...ignore, ...columns.map(({ name }) => name)],
            when: `to leave ${them} out`,
          },
        ]
      : [{ setting: "experts", choices, when: "with the columns that are forecasts" }];
  // Only 0/1 columns are suggested: they mostly mark holidays or plans, while the weather is known only afterwards.
  const flags = unproven.filter(({ isFlag }) => isFlag);
  if (flags.length > 0) {
    remedies.push({
      setting: "given",
      value: [...given, ...flags.map(({ name }) => name)],
      when: `to learn from ${listNames(flags)}, if known when each forecast was made`,
    });
  }
  return frame.problem(`${shown.join("; ")}. A column is blended unasked only if it is clearly a forecast.`, {
    code: "not-a-forecast",
    place: { file: frame.parts[0].file, column: columns[0].name },
    remedies,
  });
}
