import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { categories } from "../cells/groups.ts";
import { isUsualMissing } from "../cells/missing.ts";
import { readNumbers } from "../cells/numbers.ts";
import { LIMITS, requireWithin } from "../limits.ts";
import type { ReadOptions } from "../options.ts";
import { longValues } from "../roles/long.ts";
import { ignoreModelsLabels } from "../roles/models-labels.ts";
import { findNamed, listNames, type Roles } from "../roles/roles.ts";
import { select } from "../roles/selection.ts";
import { keyOf, OUTCOME } from "../roles/vocabulary.ts";
import { quote } from "../words.ts";
import type { ForecasterSet, ForecastLayout } from "./layout.ts";

/** The codes of model cells that name no model: blank, or `NA` without a forecast. Such rows hold only outcomes. */
function absentModels(
  frame: Frame,
  model: Column,
  columns: readonly Column[],
  { names, index }: ReturnType<typeof categories>,
): Set<number> {
  const absent = new Set([...names.keys()].filter((code) => isUsualMissing(names[code])));
  for (const column of absent.size > 0 ? columns : []) {
    for (const [row, value] of readNumbers(frame, column).entries()) {
      if (Number.isNaN(value) || !absent.delete(index[row]) || names[index[row]] !== "") continue;
      throw frame.fault(row, model, "the model is missing. Fill it in, or remove the row.", {
        code: "missing-model",
      });
    }
  }
  return absent;
}

/** The layout of a table with a row per model. The `marked` models are ensembles, which are only compared. */
export function longLayout(
  roles: Roles,
  model: Column,
  options: ReadOptions,
  marked: readonly string[],
  truth: Frame | undefined,
): ForecastLayout {
  const { frame } = roles;
  const wantsOutcome = !truth && !roles.one("outcome");
  const { columns, levels } = longValues(roles, model);
  ignoreModelsLabels(roles, model, truth);
  const found = categories(model);
  const { names, index } = found;
  requireWithin(names.length, LIMITS.experts, "experts", frame.name);
  const absent = absentModels(frame, model, columns, found);
  const models = names.map((name, code) => ({ name, code })).filter(({ code }) => !absent.has(code));
  const actual =
    wantsOutcome && !levels ? models.find(({ name }) => OUTCOME.includes(keyOf(name))) : undefined;
  if (actual) frame.note(`The rows of ${quote(actual.name)} were taken for the outcomes.`);
  const chosen = select(
    roles,
    models.filter((each) => each !== actual),
    options,
    marked,
  );
  const ensembles = chosen.compared.filter(({ name }) => marked.includes(name));
  if (ensembles.length > 0)
    frame.note(`Compared and not blended, as ensembles of the hub's models: ${listNames(ensembles)}.`);
  if (chosen.ignored.length > 0) frame.note(`Left aside, as asked: ${listNames(chosen.ignored)}.`);
  const team = (members: typeof models): ForecasterSet => {
    const slots = new Int32Array(names.length).fill(-1);
    for (const [slot, { code }] of members.entries()) slots[code] = slot;
    return {
      names: members.map(({ name }) => name),
      feeds: (width, coordinate) =>
        columns.map((column, at) => ({
          column,
          place(row: number): number {
            const within = coordinate ? coordinate[row] : at;
            return slots[index[row]] < 0 || within < 0 ? -1 : slots[index[row]] * width + within;
          },
        })),
    };
  };
  const outcomes =
    actual &&
    readNumbers(frame, columns[0]).map((value, row) => (index[row] === actual.code ? value : Number.NaN));
  return {
    target: levels ? { kind: "quantiles", levels } : { kind: "point" },
    experts: team(chosen.experts),
    compared: team(chosen.compared),
    models: index,
    isBare: (row) => absent.has(index[row]) || index[row] === actual?.code,
    ...(outcomes && { melted: { column: columns[0], values: outcomes } }),
    cellsOf(name, coordinate = 0) {
      const code = findNamed(models, name)?.code;
      return { column: columns[coordinate] ?? columns[0], has: (row) => index[row] === code };
    },
  };
}
