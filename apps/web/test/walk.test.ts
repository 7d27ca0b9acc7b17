import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workbook } from "../../../packages/tables/test/files.ts";
import { ROOT } from "../../cli/test/run.ts";
import { settingsOf } from "../src/blend/derive.ts";
import { answered, questionOf } from "../src/blend/questions.ts";
import { begun, CHOSEN_ROLES, withRole, withTruth } from "../src/blend/session.ts";
import { SETTINGS } from "../src/words.ts";
import { settle } from "../src/worker/blend.ts";
import { apart, csv, sales } from "./tables.ts";

const CASES = join(ROOT, "tooling/fixtures/cases");
const QUIET = { onProgress() {}, onInterim() {} };

/** What a user might type where a question has no list to choose from. */
const TYPED = { delay: [0, 6], block: ["day"], encoding: ["gbk"], truthEncoding: ["gbk"] };

/** Each value of a way's list, and for a list of ticks, all of them together. */
function valuesOf({ setting, value, choices }) {
  if (value !== undefined) return [value];
  if (!choices) return TYPED[setting] ?? [];
  return SETTINGS[setting].argument === "a,b" ? [choices, ...choices.map((choice) => [choice])] : choices;
}

/** Takes every way that the page offers from a session, and gives how the paths end: in a blend, or in a heading. */
async function walk(session) {
  const [ends, seen] = [new Set(), new Set()];
  async function visit(step, path, isPagesOwn) {
    const key = JSON.stringify([
      Object.entries(settingsOf(step.session)).sort(),
      step.session.answers.chances,
    ]);
    if (seen.has(key) && !isPagesOwn) return;
    seen.add(key);
    const { preview, problem } = await settle(step.session, QUIET);
    if (!problem) return void ends.add("blend");
    const columns = preview?.columns ?? [];
    const { heading, text, ways } = questionOf(step, problem, columns);
    const asked = `${heading} ${text}`;
    const story = [...path, asked].join("\n");
    expect.soft(["internal-fault", "conflicting-settings"], story).not.toContain(problem.code);
    expect.soft(text, story).not.toMatch(/ --\w|`/);
    // A value that the user picks can be wrong, but the buttons that the page words itself must lead somewhere.
    if (isPagesOwn) expect.soft(heading, story).not.toBe("That answer does not settle it");
    if (ways.length === 0) return void ends.add(heading);
    expect(path, story).not.toContain(asked);
    expect(path.length, story).toBeLessThan(50);
    for (const way of ways) {
      for (const value of valuesOf(way)) {
        const next = answered(step, problem, columns, way.setting, value);
        await visit(next, [...path, asked, next.change.phrase], isPagesOwn && way.value !== undefined);
      }
    }
  }
  await visit({ session }, [], true);
  return ends;
}

const fileAt = (...path) => new File([readFileSync(join(CASES, ...path))], path.at(-1));
const isFile = (...path) => statSync(join(CASES, ...path)).isFile();

/** Each way to give the files of a case: one alone, all as one table, or one of them as the outcomes. */
function sessionsOf(name) {
  if (isFile(name)) return [begun([fileAt(name)])];
  const files = readdirSync(join(CASES, name)).flatMap((each) =>
    isFile(name, each) ? fileAt(name, each) : [],
  );
  const others = (one) => files.filter((file) => file !== one);
  const together =
    files.length > 1 ? [begun(files), ...files.map((truth) => begun(others(truth), truth))] : [];
  return [...files.map((file) => begun([file])), ...together];
}

test.each(readdirSync(CASES).filter((name) => sessionsOf(name).length > 0))(
  "from %s, the page's buttons never loop, and some lead to a blend",
  async (name) => {
    const ends = [];
    for (const session of sessionsOf(name)) ends.push(...(await walk(session)));
    expect(ends).toContain("blend");
  },
);

test("outcomes on another sheet, or in another encoding, are reached", async () => {
  const { forecasts, outcomes } = apart(sales(20, ["date", "vérité", "modèle", "high"]));
  const book = new File([await workbook({ Forecasts: forecasts, Outcomes: outcomes })], "book.xlsx");
  const text = (rows, encoding) => new File([Buffer.from(csv(rows), encoding)], `${rows[0][1]}.csv`);
  for (const session of [
    withTruth(begun([book]), book),
    begun([text(forecasts, "latin1")], text(outcomes, "utf8")),
    begun([text(forecasts, "utf8")], text(outcomes, "latin1")),
  ])
    expect(await walk(session)).toContain("blend");
});

test("no role that a column is given makes the page's answers conflict", async () => {
  const rows = sales(12);
  const session = withRole(begun([new File([csv(rows)], "sales.csv")]), ["actual"], "ignored");
  for (const column of rows[0]) {
    for (const role of CHOSEN_ROLES)
      expect((await walk(withRole(session, [column], role))).size).toBeGreaterThan(0);
  }
});
