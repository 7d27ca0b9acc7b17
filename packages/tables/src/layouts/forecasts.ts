import type { Forecasts, ForecastTable, Target } from "@noregret/forecasters";
import { widthOf } from "@noregret/forecasters/internal";
import { groupBy } from "../cells/groups.ts";
import type { ReadOptions } from "../options.ts";
import { listNames, type Roles } from "../roles/roles.ts";
import { counted, list, quote } from "../words.ts";
import { gatherDraws } from "./draws.ts";
import { findPartial, gather } from "./gather.ts";
import type { ForecasterSet, ForecastLayout } from "./layout.ts";
import type { Parts } from "./parts.ts";
import type { Tasks } from "./tasks.ts";

/** Throws if no two models of a long table forecast the same row, as happens when a label differs by model. */
function requireCompany(roles: Roles, layout: ForecastLayout, tasks: Tasks): void {
  const { frame } = roles;
  const { models } = layout;
  const apart = [...roles.all("series"), ...tasks.labelColumns];
  if (!models || layout.experts.names.length < 2 || apart.length === 0) return;
  if (models.some((model, row) => model !== models[tasks.first[tasks.index[row]]])) return;
  throw frame.problem(`no two models forecast the same thing, as told by ${listNames(apart)}.`, {
    code: "models-apart",
    remedies: [
      { setting: "ignore", choices: apart.map(({ name }) => name), when: "with one that differs by model" },
    ],
  });
}

function coordinateName(target: Target, at: number): string {
  if (target.kind === "point") return "this row";
  return target.kind === "classes"
    ? `the class ${quote(target.classes[at])}`
    : `the level ${target.levels[at]}`;
}

/**
 * Reads the values of the experts and of the compared forecasts. `parts` is given where levels, classes or draws
 * are rows. A forecast that lacks a level is an error. With `lenient` it is dropped with a note, which is meant for
 * a hub, whose files the user cannot correct.
 */
export function readForecastValues(
  roles: Roles,
  layout: ForecastLayout,
  tasks: Tasks,
  parts: Parts | undefined,
  options: ReadOptions,
  lenient: boolean,
): Pick<ForecastTable, "target" | "experts" | "compared"> {
  const { frame } = roles;
  requireCompany(roles, layout, tasks);
  const shared = parts?.arrange(
    groupBy(frame.length, [tasks.index, ...(layout.models ? [layout.models] : [])]),
  );
  const { target } = shared ?? layout;
  const width = widthOf(target);
  const read = ({ names, feeds }: ForecasterSet): Forecasts => {
    if (shared && roles.one("draw")) return gatherDraws(frame, tasks, { names, feeds }, shared.coordinate);
    const gathered = gather(frame, tasks, names, width, feeds(width, shared?.coordinate));
    const partial: string[] = [];
    findPartial(gathered, width, (task, slot, lacking) => {
      const start = (task * names.length + slot) * width;
      gathered.values.fill(Number.NaN, start, start + width);
      partial.push(names[slot]);
      if (lenient) return;
      const { column, has } = layout.cellsOf(names[slot], lacking);
      const what = coordinateName(target, lacking);
      const problem = `${quote(names[slot])} has no value for ${what}, though it has others. Give all of them or none.`;
      throw frame.fault(
        tasks.index.findIndex((own, row) => own === task && has(row)),
        column,
        problem,
        { code: "partial-forecast" },
      );
    });
    if (partial.length > 0) {
      frame.note(
        `Left aside: ${counted(partial.length, "forecast")} with a quantile level missing, by ${list([...new Set(partial)], 8)}.`,
      );
    }
    return gathered;
  };
  const { experts, compared } = layout;
  // A later file may hold outcomes only.
  const names = experts.names.length > 0 ? experts.names : [...(options.knownExperts ?? [])];
  if (names.length === 0 && compared.names.length > 0) {
    throw frame.problem(
      `nothing is left to blend: ${list(compared.names)} would only be compared. Leave at least one forecast out of \`compare\`.`,
      { code: "no-experts" },
    );
  }
  if (names.length === 0)
    throw roles.ask("no column of forecasts was found. Each needs a name, and numbers below it.", {
      code: "no-experts",
    });
  return {
    target,
    experts: read({ ...experts, names }),
    ...(compared.names.length > 0 && { compared: read(compared) }),
  };
}
