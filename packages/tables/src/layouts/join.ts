import type { ForecastTable, Times, Vintage } from "@noregret/forecasters";
import type { Column } from "../cells/column.ts";
import { categories, distinct, type Groups, groupBy } from "../cells/groups.ts";
import { isRemark } from "../roles/identifiers.ts";
import { listNames, type Roles } from "../roles/roles.ts";
import { findHorizon } from "../roles/time.ts";
import { keyOf, wordsOf } from "../roles/vocabulary.ts";
import { counted, list, quote } from "../words.ts";
import { agreedOutcomes, readOutcomes } from "./outcomes.ts";
import type { Tasks } from "./tasks.ts";
import type { Truth } from "./truth.ts";

/** A truth file matched to the forecasts. A target here is one thing observed, such as a series at one time. */
export interface Joined {
  /** The truth's column for each identifying column of the forecasts that it shares. */
  partners: Map<Column, Column>;
  /** The truth's times, where the forecasts have times too. */
  time?: Times;
  /** For each target: its latest value, the truth's row for that, and its versions. */
  values: Float64Array;
  rows: Int32Array;
  vintages?: Vintage[][];
  /** The target of each task, or -1. */
  ofTask: Int32Array;
}

function findPartners(roles: Roles, { frame, outcome }: Truth): Map<Column, Column> {
  const partners = new Map<Column, Column>();
  for (const column of roles.all("series", "label")) {
    const key = keyOf(column.name);
    if (column === findHorizon(roles) || (isRemark(column) && key !== "target")) continue;
    const partner = frame.columns.find((other) => other !== outcome && keyOf(other.name) === key);
    if (partner) partners.set(column, partner);
    else if (
      roles.roleOf(column) === "series" &&
      !key.startsWith("scenario") &&
      distinct(column.length, [column]) > 1
    ) {
      const problem = `the forecasts differ by ${quote(column.name)}, and this file has no such column.`;
      const choose = { setting: "target", choices: categories(column).names, when: "to blend one target" };
      throw frame.problem(key === "target" ? problem : `${problem} Add it, under that name.`, {
        code: "missing-column",
        remedies: key === "target" ? [choose] : [],
      });
    }
  }
  return partners;
}

/** Notes the series that have no outcomes. Throws if a name differs only by case or leading zeros between files. */
function checkSeries(roles: Roles, { frame }: Truth, partners: Map<Column, Column>): void {
  const bare = (text: string): string => text.replace(/^0+(?=\d)/, "").toLowerCase();
  for (const [column, partner] of partners) {
    if (roles.roleOf(column) !== "series") continue;
    const theirs = new Set(categories(partner).names);
    const ours = new Set(categories(column).names);
    const alike = new Map([...theirs].filter((name) => !ours.has(name)).map((name) => [bare(name), name]));
    const lacking = [...ours].filter((name) => !theirs.has(name));
    const near = lacking.find((name) => alike.has(bare(name)));
    if (near !== undefined) {
      const problem = `${quote(partner.name)} has ${quote(alike.get(bare(near)) ?? "")} where the forecasts have ${quote(near)}.`;
      throw frame.problem(`${problem} Write them alike.`, { code: "two-spellings" });
    }
    if (lacking.length > 0) roles.frame.note(`The truth file has no outcomes for ${list(lacking, 8)}.`);
  }
}

/** The truth file's times. If it has several time columns, the one that shares dates with the forecasts is used. */
function matchingTime({ frame, times }: Truth, ours: Times): Times | undefined {
  if (times.length < 2) return times.at(0)?.times;
  const dates = new Set(ours.values);
  const matching = times.filter((each) => each.times.values.some((time) => dates.has(time)));
  const ends = matching.filter(({ name }) => wordsOf(name).some((word) => /^end(?:ing)?$/.test(word)));
  const [best, ...others] = ours.endsPeriod && ends.length > 0 ? ends : matching;
  const rival = others.find((each) => each.times.values.some((time, row) => time !== best.times.values[row]));
  if (!rival) return (best ?? times[0]).times;
  throw frame.problem(
    `${listNames([best, rival])} could each be the date of the outcomes. Name the right one "date".`,
    {
      code: "ambiguous-time",
    },
  );
}

/** Blanks the outcomes that are given twice with different values, where no forecast needs them. */
function dropUnusedConflicts(
  roles: Roles,
  values: Float64Array,
  issues: Groups,
  isUsed: (row: number) => boolean,
): void {
  const seen = new Float64Array(issues.first.length).fill(Number.NaN);
  const conflicts = new Set<number>();
  for (const [row, issue] of issues.index.entries()) {
    if (Number.isNaN(seen[issue])) seen[issue] = values[row];
    else if (Math.abs(values[row] - seen[issue]) > 0 && !isUsed(row)) conflicts.add(issue);
  }
  if (conflicts.size === 0) return;
  for (const [row, issue] of issues.index.entries()) if (conflicts.has(issue)) values[row] = Number.NaN;
  roles.frame.note(`Left aside: ${counted(conflicts.size, "outcome")} with two values and no forecast.`);
}

function versions(
  roles: Roles,
  truth: Truth,
  target: ForecastTable["target"],
  targets: Groups,
  used: ReadonlySet<number>,
): Omit<Joined, "partners" | "ofTask"> {
  const { frame, outcome, asOf } = truth;
  const issues = asOf ? groupBy(frame.length, [targets.index, asOf.values]) : targets;
  const advice = "Correct one, or give the forecasts the column that tells them apart.";
  const values = readOutcomes(frame, outcome, target);
  dropUnusedConflicts(roles, values, issues, (row) => used.has(targets.index[row]));
  const agreed = agreedOutcomes(frame, outcome, values, issues, advice);
  if (!asOf) return { values: agreed, rows: targets.first };
  const rows = targets.first.slice();
  const vintages = Array.from(rows, (): Vintage[] => []);
  const oldestFirst = [...agreed.keys()].sort(
    (a, b) => asOf.values[issues.first[a]] - asOf.values[issues.first[b]],
  );
  for (const issue of oldestFirst) {
    const row = issues.first[issue];
    const own = vintages[targets.index[row]];
    if (Number.isNaN(agreed[issue]) || own.at(-1)?.value === agreed[issue]) continue;
    own.push({ asOf: asOf.values[row], value: agreed[issue] });
    rows[targets.index[row]] = row;
  }
  return { values: Float64Array.from(vintages, (own) => own.at(-1)?.value ?? Number.NaN), rows, vintages };
}

/** Matches each task to its outcome, by the time and the identifying columns that both files have. */
export function joinTruth(
  roles: Roles,
  tasks: Tasks,
  truth: Truth,
  target: ForecastTable["target"],
  mayMiss: boolean,
): Joined {
  const { frame } = truth;
  const ours = tasks.identity.time;
  const theirs = ours && matchingTime(truth, ours);
  const partners = findPartners(roles, truth);
  const shared = [...partners.keys()];
  if (ours ? theirs?.scale !== ours.scale : shared.every((column) => roles.roleOf(column) === "series")) {
    throw frame.problem(
      `no column matches its rows to the forecasts' times. The columns are ${listNames(frame.columns)}.`,
      { code: "unmatched-truth" },
    );
  }
  checkSeries(roles, truth, partners);
  const targets = groupBy(frame.length, [...partners.values(), ...(theirs ? [theirs.values] : [])]);
  const keyAt = (columns: Iterable<Column>, row: number, time?: number): string =>
    JSON.stringify([time, ...Array.from(columns, (column) => column.textAt(row))]);
  const byKey = new Map(
    Array.from(targets.first, (row, at) => [keyAt(partners.values(), row, theirs?.values[row]), at]),
  );
  const ofTask = tasks.first.map((row, task) => byKey.get(keyAt(shared, row, ours?.values[task])) ?? -1);
  const latest = theirs?.values.reduce((most, time) => Math.max(most, time)) ?? Infinity;
  const due = ours ? ours.values.some((time) => time <= latest) : true;
  if (due && !mayMiss && ofTask.every((at) => at < 0)) {
    const by = [...(ours ? ["the time"] : []), ...shared.map(({ name }) => quote(name))].join(" and ");
    throw frame.problem(
      `none of its rows matches a forecast by ${by}. Check that both files write them alike.`,
      { code: "unmatched-truth" },
    );
  }
  return { ...versions(roles, truth, target, targets, new Set(ofTask)), partners, time: theirs, ofTask };
}
