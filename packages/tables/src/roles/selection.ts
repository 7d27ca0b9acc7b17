import type { ReadOptions } from "../options.ts";
import { quote } from "../words.ts";
import { findNamed, listNames, type Roles } from "./roles.ts";

const CONFLICT = { code: "conflicting-settings" };

/** Forecasters sorted by the options `experts`, `compare` and `ignore`. */
export interface Selection<T> {
  experts: T[];
  compared: T[];
  ignored: T[];
}

/** Applies the options that name forecasters. `marked` are compared unless an option says otherwise. */
export function select<T extends { name: string }>(
  roles: Roles,
  forecasters: readonly T[],
  options: ReadOptions,
  marked: readonly string[] = [],
): Selection<T> {
  const { frame } = roles;
  const named = (setting: "experts" | "compare" | "ignore"): Set<T> => {
    const found = new Set<T>();
    for (const name of options[setting] ?? []) {
      const forecaster = findNamed(forecasters, name);
      const column = findNamed(frame.columns, name);
      const naming = `\`${setting}\` names ${quote(name)}, which`;
      if (forecaster) found.add(forecaster);
      else if (setting === "ignore" && column) continue;
      else if (column && roles.roleOf(column))
        throw frame.problem(`${naming} another setting or its name gives another role.`, CONFLICT);
      else if (options.knownExperts?.length) frame.note(`${naming} is not in this input.`);
      else
        throw frame.problem(`${naming} is not among the forecasts: ${listNames(forecasters, 40)}.`, {
          code: "unknown-expert",
        });
    }
    return found;
  };
  const [chosen, compared, ignored] = [named("experts"), named("compare"), named("ignore")];
  const selection: Selection<T> = { experts: [], compared: [], ignored: [] };
  for (const forecaster of forecasters) {
    if (
      Number(chosen.has(forecaster)) + Number(compared.has(forecaster)) + Number(ignored.has(forecaster)) >
      1
    ) {
      throw frame.problem(
        `${quote(forecaster.name)} is named by two of \`experts\`, \`compare\` and \`ignore\`.`,
        CONFLICT,
      );
    }
    if (ignored.has(forecaster)) selection.ignored.push(forecaster);
    else if (chosen.has(forecaster)) selection.experts.push(forecaster);
    else if (compared.has(forecaster) || marked.includes(forecaster.name))
      selection.compared.push(forecaster);
    else selection[options.experts?.length ? "ignored" : "experts"].push(forecaster);
  }
  return selection;
}
