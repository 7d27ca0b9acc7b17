import type { Column } from "../cells/column.ts";
import { isNumeric, profileOf } from "../cells/profile.ts";
import { quote } from "../words.ts";
import { listNames, type Roles } from "./roles.ts";
import {
  isNamed,
  keyOf,
  MEASURES,
  mentions,
  OUTCOME,
  OUTCOME_IF_ALONE,
  OUTCOME_WORDS,
} from "./vocabulary.ts";

/** Takes the outcome column by its name, trying the plainest names first. Two that fit equally are an error. */
export function assignOutcome(roles: Roles, guessing = true): Column | undefined {
  const { frame } = roles;
  const couldBeNumeric = (column: Column): boolean =>
    isNumeric(frame, column) || profileOf(frame, column).filled === 0;
  const tests: ((column: Column) => boolean)[] = [
    (column) => isNamed(column, OUTCOME),
    (column) =>
      isNamed(column, OUTCOME_IF_ALONE) && (couldBeNumeric(column) || keyOf(column.name) === "result"),
    (column) => mentions(column, OUTCOME_WORDS),
    (column) => isNamed(column, MEASURES) && couldBeNumeric(column),
  ];
  for (const [rank, test] of (guessing ? tests : tests.slice(0, 1)).entries()) {
    const found = roles.free().filter(test);
    if (found.length > 1) {
      throw frame.problem(`${listNames(found)} could each be the outcome.`, {
        code: "ambiguous-outcome",
        remedies: [{ setting: "outcome", choices: found.map(({ name }) => name), when: "to choose" }],
      });
    }
    if (found.length === 0) continue;
    if (rank === 3)
      frame.note(
        `${quote(found[0].name)} was taken for the outcome. To name another column, use \`outcome\`.`,
      );
    return roles.take(found[0], "outcome");
  }
  return undefined;
}

/** The error for a table in which no outcome was found. */
export function noOutcome(roles: Roles): Error {
  const listed = [...roles.reserved].find(
    (column) => isNamed(column, [...OUTCOME, ...OUTCOME_IF_ALONE]) || mentions(column, OUTCOME_WORDS),
  );
  if (listed) {
    return roles.frame.problem(
      `${quote(listed.name)} looks like the outcome, but \`experts\` or \`compare\` lists it as a forecast. Take it off the list.`,
      { code: "no-outcome", remedies: [{ setting: "outcome", when: "if another column is the outcome" }] },
    );
  }
  return roles.ask("no column is named as the outcome.", {
    code: "no-outcome",
    remedies: [
      { setting: "outcome", when: "to name it" },
      { setting: "truth", when: "with a file of outcomes" },
    ],
  });
}
