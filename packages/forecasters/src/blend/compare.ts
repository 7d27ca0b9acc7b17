import { InputError } from "@noregret/core";
import { forecasterFor } from "../engine/replay.ts";
import { columnOf } from "../evaluate/column.ts";
import { testChange } from "../evaluate/compare/change.ts";
import type { Dropped } from "../evaluate/compare/standing.ts";
import { pairWith } from "../evaluate/significance/paired-losses.ts";
import { PARAMETER_NAMES } from "../learners/recipe.ts";
import { resolveMethod } from "../recipes/method.ts";
import { PARTS } from "../recipes/registry.ts";
import { RULE_NAMES } from "../recipes/resolve-rule.ts";
import { Rows } from "../table/rows.ts";
import { type ForecastTable, widthOf } from "../table/table.ts";
import { play } from "./blend.ts";
import type { BlendOptions } from "./options.ts";

/** The options for one of several rules: with only those of the given parameters that it takes. */
export function optionsFor(rule: string, options: BlendOptions): BlendOptions {
  const own = { ...options, rule };
  for (const parameter of PARAMETER_NAMES) if (!PARTS[rule]?.takes?.[parameter]) delete own[parameter];
  // These two are the baselines, which a comparison needs as they are.
  if (rule === "mean" || rule === "median")
    for (const stage of ["given", "addUp"] as const) delete own[stage];
  return own;
}

/** Refuses a parameter that none of the rules takes, and that would therefore be ignored. */
export function requireUsedParameters(rules: readonly string[], options: BlendOptions): void {
  for (const parameter of PARAMETER_NAMES) {
    const takers = RULE_NAMES.filter((rule) => PARTS[rule]?.takes?.[parameter]);
    if (options[parameter] === undefined || takers.some((rule) => rules.includes(rule))) continue;
    throw new InputError(
      `None of the \`rules\` has \`${parameter}\`. Leave it out, or add ${takers.join(", ")}.`,
      {
        code: "unused-parameter",
      },
    );
  }
}

/** The built-in rules that can blend a table under some options. */
export function suitableRules(table: ForecastTable, options: BlendOptions): string[] {
  return RULE_NAMES.filter((rule) => {
    try {
      forecasterFor(table, resolveMethod(optionsFor(rule, options), table.target), options);
      return true;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  });
}

function withoutExpert(table: ForecastTable, expert: number): ForecastTable {
  const { names, values } = table.experts;
  const without = (all: Float64Array, width: number): Float64Array =>
    all.filter((_, at) => Math.floor(at / width) % names.length !== expert);
  return {
    ...table,
    experts: { names: names.toSpliced(expert, 1), values: without(values, widthOf(table.target)) },
    activity: table.activity && without(table.activity, 1),
  };
}

/** Blends a table again without one expert, and sets that against the `full` blend on some scored rows. */
export function dropExpert(
  table: ForecastTable,
  options: BlendOptions,
  expert: number,
  full: { values: Float64Array; rows: Int32Array },
): Dropped {
  const { forecasts, loss, issued, overlap } = play(withoutExpert(table, expert), options);
  const pair = pairWith(columnOf("without", forecasts), { table, loss, issued, rows: full.rows })(
    columnOf("full", new Rows(full.values, loss.width)),
  );
  const { rounds, change, gain, verdict, basis, reason } = testChange(pair, overlap);
  const interval: Dropped["interval"] = gain && [0 - gain[1], 0 - gain[0]];
  return { name: table.experts.names[expert], rounds, change, interval, verdict, basis, reason };
}
