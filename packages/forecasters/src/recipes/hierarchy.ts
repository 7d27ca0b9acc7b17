import { InputError } from "@noregret/core";
import type { Recipe } from "../learners/recipe.ts";
import { type Loss, scoresProbabilities } from "../losses/loss.ts";
import { findSums, type Hierarchy } from "../stages/add-up/find-sums.ts";
import { proposeSums } from "../stages/add-up/labelling.ts";
import type { ForecastTable, Series } from "../table/table.ts";
import type { ResolvedMethod } from "./method.ts";

const STAGE = "add-up";

/** The reason that forecasts under this loss cannot be made to add up, if there is one. */
function objectionTo({ target }: ForecastTable, loss: Loss): string | undefined {
  if (scoresProbabilities(loss)) return "is for amounts, and these are probabilities.";
  const isOffCentre = loss.form && "tau" in loss.form && loss.form.tau !== 0.5;
  if (target.kind === "point" && !isOffCentre) return undefined;
  return "needs point forecasts: the quantiles of parts do not add up to the quantile of their total. Blend points, and ask for `level` or `cost`.";
}

function noSums(found?: Hierarchy): InputError {
  const [name] = found?.notSums ?? [];
  const reason = name
    ? `${JSON.stringify(name)} is named like a total, but its outcomes are not within 0.1% of the sum of its parts.`
    : "no series is named as the total of others.";
  return new InputError(
    `\`addUp\` found no sum: ${reason} Give each total rows of its own, with forecasts and outcomes. Write Total in the ` +
      'key columns that it sums over, as in "North, Total" above "North, Tea", or use ids such as "North" above "North/Tea".',
    { code: "no-sums", remedies: [{ setting: "series", when: "to name all the key columns" }] },
  );
}

function newHierarchy(table: ForecastTable, loss: Loss): Hierarchy {
  const objection = objectionTo(table, loss);
  if (objection) throw new InputError(`\`addUp\` ${objection}`, { code: "cannot-add-up" });
  if (!table.time) {
    throw new InputError("`addUp` needs a time column, to tell which rows add up.", {
      code: "needs-time",
      remedies: [{ setting: "time", when: "to name it" }],
    });
  }
  const found = table.series && findSums(table, table.series);
  if (!found || found.sums.length === found.notSums.length) throw noSums(found);
  return found;
}

/** A saved state stores how totals are labelled, not a list of them, so that series can come and go. */
function savedHierarchy(series: Series, { name, with: settings, of = [] }: Recipe): Hierarchy {
  const [marks, notSums] = ["mark", "not a sum"].map((kind) =>
    of.filter(({ use }) => use === kind).map(({ name = "" }) => name),
  );
  const labelling = {
    separator: name,
    anyOrder: settings?.anyOrder === 1,
    marks: marks.length > 0 ? marks : undefined,
  };
  return { ...proposeSums(series, labelling), labelling, notSums, isResumed: true };
}

function toRecipe({ labelling: { separator, anyOrder = false, marks = [] }, notSums }: Hierarchy): Recipe {
  const of = [
    ...marks.map((name) => ({ use: "mark", name })),
    ...notSums.map((name) => ({ use: "not a sum", name })),
  ];
  return { use: STAGE, ...(separator && { name: separator }), with: { anyOrder: Number(anyOrder) }, of };
}

/** The method with the stage that adds up, if `addUp` asks for it or a saved recipe has it. */
export function withAddingUp(
  method: ResolvedMethod,
  table: ForecastTable,
  addUp?: boolean,
  saved?: Recipe | null,
): ResolvedMethod {
  const listed = saved?.stages?.find(({ use }) => use === STAGE);
  if (saved !== undefined && addUp !== undefined && addUp !== (listed !== undefined)) {
    const [was, now] = addUp ? ["without", "with"] : ["with", "without"];
    throw new InputError(
      `The saved state was made ${was} \`addUp\`, but this run is ${now} it. Run as before, or start a new state.`,
      {
        code: "state-mismatch",
      },
    );
  }
  if (!addUp && !listed) return method;
  const { rule, loss } = method;
  const { min = 0, max } = rule.stages.bounds ?? {};
  if (max !== undefined || min < 0) {
    throw new InputError(
      "`addUp` cannot go with `max`, or with a `min` below 0: parts that keep to it could add up to a total that does not.",
      {
        code: "conflicting-options",
      },
    );
  }
  const hierarchy = listed ? savedHierarchy(table.series as Series, listed) : newHierarchy(table, loss);
  const stages = [...(rule.recipe.stages ?? []).filter(({ use }) => use !== STAGE), toRecipe(hierarchy)];
  return { ...method, hierarchy, rule: { ...rule, recipe: { ...rule.recipe, stages } } };
}

/** How many totals `addUp` would reconcile. It only looks for those with the usual labels, such as "Total". */
export function countSums(table: ForecastTable, loss: Loss): number {
  if (!table.series || !table.time || objectionTo(table, loss)) return 0;
  const found = findSums(table, table.series, { guessesMarks: false });
  return found?.evidence ? found.sums.length - found.notSums.length : 0;
}
