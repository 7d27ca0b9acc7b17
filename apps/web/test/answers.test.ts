import { expect, test } from "vitest";
import { settingsOf } from "../src/blend/derive.ts";
import { answered, questionOf } from "../src/blend/questions.ts";
import { begun, withMended, withRole, withSetting, withTruth } from "../src/blend/session.ts";
import { blend, panel, settle } from "../src/worker/blend.ts";
import { compare } from "../src/worker/compare.ts";
import { apart, csv, sales } from "./tables.ts";

const QUIET = { onProgress() {}, onInterim() {} };
const fileOf = (rows, name = "sales.csv") => new File([csv(rows)], name);
const set = (session, settings) =>
  Object.entries(settings).reduce(
    (next, [name, value]) => withSetting(next, name, value, { columns: [] }),
    session,
  );

/** What the page shows for a session, which was reached by a change: the blend's summary, or a question. */
async function shown(session, step = { session, change: { before: { session }, phrase: "" } }) {
  const { done, problem, preview, absent } = await settle(session, QUIET);
  const columns = preview?.columns ?? [];
  return {
    absent,
    columns,
    command: done?.command,
    summary: done?.blended.outcome.summary,
    experts: done?.blended.outcome.summary.experts.map(({ name }) => name),
    ...(problem && questionOf(step, problem, columns)),
    answer(setting, value) {
      const next = answered(step, problem, columns, setting, value);
      return shown(next.session, next);
    },
  };
}

const PLAIN = begun([fileOf(sales())]);
const withColumn = (name, cell) =>
  sales().map((cells, row) => [...cells, row === 0 ? name : cell(cells, row)]);

test("a column that was left out can be deleted from the file", async () => {
  const wider = fileOf(withColumn("spare", ([, , low]) => low + 1));
  const session = withMended(withRole(begun([wider]), ["spare"], "ignored"), wider, PLAIN.files[0]);
  expect(await shown(session)).toMatchObject({ experts: ["low", "high"], absent: ["spare"] });
});

test("the outcome can be left out and picked again", async () => {
  const question = await shown(withRole(PLAIN, ["actual"], "ignored"));
  expect(question.heading).toMatch(/^Which column says what really happened/);
  expect((await question.answer("outcome", "actual")).experts).toEqual(["low", "high"]);
});

test("a doubted column has no role until it is given one, and is then blended beside the others", async () => {
  const rows = withColumn('"copy, rounded"', ([, actual]) => actual ?? 50);
  const session = begun([fileOf(rows)]);
  expect((await shown(session)).columns.at(-1)).toEqual({ name: "copy, rounded" });
  const { experts, command } = await shown(withRole(session, ["copy, rounded"], "expert"));
  expect(experts).toEqual(["low", "high", "copy, rounded"]);
  expect(command).toContain(`'"copy, rounded",low,high'`);
});

test.each([
  [{ eta: 0.5 }, /^The rule auto has no “Learning rate”/],
  [{ rule: "hedge", eta: -1 }, /^“Learning rate” must/],
  [{ rule: "fixed-share", alpha: 3 }, /^“Mixing rate” must/],
  [{ loss: "wis" }, /^“Interval score, for quantiles” cannot judge/],
  [{ quantiles: [5] }, /“Quantiles”/],
  [{ block: "dya" }, /“Forecast together” names "dya"/],
])("%j is blamed on the choice, in the page's words", async (settings, words) => {
  const { heading, text, faulty } = await shown(set(PLAIN, settings));
  expect([heading, text, faulty]).toEqual([
    "One of your choices does not fit",
    expect.stringMatching(words),
    undefined,
  ]);
  expect(text).not.toMatch(/\b(eta|alpha|TAU)\b/);
});

test("yes and no beside numbers from 0 to 1 raise a question, and chances get no interval under any loss", async () => {
  const rows = sales().map(([date], day) =>
    day === 0
      ? ["date", "actual", "a", "b"]
      : [date, day % 3 ? "yes" : "no", day % 3 ? 0.8 : 0.3 + (day % 2) / 10, 0.5 + (day % 4) / 10],
  );
  const session = begun([fileOf(rows)]);
  const question = await shown(session);
  expect(question.heading).toBe("Are these forecasts chances?");
  expect((await question.answer("chances", true)).command).toMatch(/csv --loss brier --out/);
  expect((await shown(set(session, { chances: true, loss: "square" }))).command).not.toContain("--level");
  expect((await question.answer("chances", false)).command).toContain("--level 80");
});

test("outcomes from before or after all the forecasts are reported", async () => {
  const { forecasts, outcomes } = apart(sales(60));
  const [early, late] = [(rows) => rows.slice(0, 21), (rows) => [rows[0], ...rows.slice(30)]];
  for (const [own, theirs] of [
    [early, late],
    [late, early],
  ]) {
    const truth = fileOf(theirs(outcomes), "sold.csv");
    expect(await shown(begun([fileOf(own(forecasts))], truth))).toMatchObject({
      text: expect.stringMatching(/^sold.csv: none of its/),
      faulty: truth,
    });
  }
});

test("answers about a file of outcomes go with it, and a mended copy keeps all but its spelling", () => {
  const [file] = PLAIN.files;
  const own = set(withTruth(PLAIN, fileOf([], "sold.csv")), {
    missing: ["?"],
    encoding: "gbk",
    dates: "day-first",
  });
  const both = withSetting(set(own, { truthSheet: "B", outcome: "y" }), "missing", ["-"], {
    columns: [],
    isAboutTruth: true,
  });
  expect(settingsOf(both)).toMatchObject({ missing: ["?", "-"], truthSheet: "B", truthEncoding: "utf-8" });
  expect(settingsOf(withMended(withTruth(both, undefined), file, fileOf([])))).toEqual({
    level: [80],
    missing: ["?"],
  });
});

test("the comparison scores the user's own blend, with its learning rate", async () => {
  const scores = [];
  for (const eta of [0.001, 5]) {
    const { result } = await blend(set(PLAIN, { rule: "hedge", eta }), QUIET);
    const own = Number(/RMSE of the blend<\/dt><dd[^>]*>([\d.]+)/.exec(result.finding.html)[1]);
    const { panel } = await compare({ job: result.job, own: { metrics: ["rmse"] } }, QUIET);
    const compared = /<th scope="row">[^\n]*?hedge \(rule\).*?<td[^>]*>([\d.]+)/s.exec(panel.html)[1];
    expect(Number(compared)).toBeCloseTo(own, 2);
    scores.push(own);
  }
  expect(Math.abs(scores[0] - scores[1])).toBeGreaterThan(0.05);
});

test("a picked series has its own finding and count, and shows each quantile that was asked for", async () => {
  const [header, ...rows] = sales();
  const shop = (name, days) =>
    rows.slice(-days).map(([date, ...cells]) => [name, date, ...cells.map((cell) => cell && cell + days)]);
  const file = fileOf([["shop", ...header], ...shop("north", 40), ...shop("south", 25)]);
  const { problem } = await blend(set(begun([file]), { quantiles: [0.05, 0.25, 0.75, 0.95] }), QUIET);
  expect(problem).toBeUndefined();
  expect(panel({ name: "finding", series: "south" }).html).toMatch(/scored<\/dt><dd[^>]*>24</);
  const { html } = panel({ name: "forecasts", series: "south" });
  expect(html).not.toContain("not shown");
  for (const heading of ["5%", "25%", "75%", "95%", "80% interval"])
    expect(html).toContain(`>${heading}</th>`);
});

test("a flag can be made known in advance, and a column that gives the outcome away cannot", async () => {
  const asked = await shown(begun([fileOf(withColumn("promo", (_, row) => Number(row % 7 === 0)))]));
  const { setting, value } = asked.ways.find((way) => way.setting === "given");
  const { summary, command } = await asked.answer(setting, value);
  expect(summary.given.map(({ name }) => name)).toEqual(["promo"]);
  expect(command).toContain("--given promo");
  const leaky = await shown(
    withRole(begun([fileOf(withColumn("spare", ([, sold]) => sold))]), ["spare"], "given"),
  );
  expect(leaky.text).toContain("gives the outcome away");
  expect((await leaky.answer("ignore", leaky.ways[0].value)).summary).not.toHaveProperty("given");
});
