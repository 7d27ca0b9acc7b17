import { InputError } from "@noregret/core";
import { type PayoffTable, payoffTable } from "@noregret/decisions";
import { parseTable } from "@noregret/decisions/internal";
import type { Loss, Target } from "@noregret/forecasters";

/** What to do about a forecast of probabilities. */
export interface Policy {
  /** Its outcomes are in the order of the table's classes. */
  problem: PayoffTable;
  /** The action whose expected payoff is highest under the forecast at `values[at]`; of equals, the first listed. */
  choose(values: ArrayLike<number>, at?: number): number;
}

/** What a payoff may call the two outcomes of an event. */
const EVENT = [
  ["0", "no", "false"],
  ["1", "yes", "true"],
];

const listed = (names: readonly string[]): string =>
  [...names.slice(0, 12).map((name) => JSON.stringify(name)), ...(names.length > 12 ? ["more"] : [])].join(
    ", ",
  );

/** For each class, its column in the payoff. */
function matchColumns(given: PayoffTable, isNamed: boolean, target: Target): number[] {
  const columns =
    target.kind === "classes"
      ? target.classes.map((name) => (isNamed ? given.outcomes.indexOf(name) : -1))
      : EVENT.map((names) => given.outcomes.findIndex((name) => names.includes(name.toLowerCase())));
  if (given.size === columns.length && !columns.includes(-1)) return columns;
  const wanted =
    target.kind === "classes"
      ? `the classes ${listed(target.classes)}`
      : "0 and 1, or no and yes, as the forecasts are of one event";
  const found = isNamed ? `its outcomes are ${listed(given.outcomes)}` : `it has ${given.size} without names`;
  throw new InputError(`The outcomes of \`payoff\` must be ${wanted}, but ${found}.`, {
    code: "invalid-payoff",
  });
}

/** The policy for a payoff table, in any of the forms that `parseTable` reads. */
export function parsePolicy(spec: unknown, target: Target, loss: Loss): Policy {
  const isEvent = target.kind === "point" && (loss.name === "brier" || loss.name === "log");
  if (target.kind !== "classes" && !isEvent) {
    throw new InputError(
      "`payoff` chooses actions from probabilities, and these forecasts were taken as amounts.",
      {
        code: "not-probabilities",
        remedies: [
          ...(target.kind === "point"
            ? [{ setting: "loss", value: "brier", when: "if they are the chances of an event" }]
            : []),
          { setting: "cost", when: "in its place, for a quantity to order or bid" },
        ],
      },
    );
  }
  const { payoff, ...names } = parseTable(spec);
  const given = payoffTable(payoff, names);
  const columns = matchColumns(given, names.outcomes !== undefined, target);
  const problem = payoffTable(
    payoff.map((row) => columns.map((column) => row[column])),
    { actions: given.actions },
  );
  const law = new Float64Array(columns.length);
  return {
    problem,
    choose(values, at = 0) {
      if (isEvent) law.set([1 - values[at], values[at]]);
      else for (let c = 0; c < law.length; c++) law[c] = values[at + c];
      return problem.optimal(law)[0];
    },
  };
}

/** The name of the best action under a forecast. */
export function actionOf({ problem, choose }: Policy, forecast: readonly number[]): string {
  return problem.actions[choose(forecast)];
}
