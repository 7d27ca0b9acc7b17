import { readFileSync } from "node:fs";
import { createRandom } from "@noregret/core";
import { blendText } from "@noregret/report";
import { expect, test } from "vitest";
import { csv, rowsOf, submitted, week } from "../../../tables/test/hubs.ts";
import { folder } from "../../test/folder.ts";
import { blendJson, runBlend } from "../index.ts";

/** Two steps from each of 150 cutoffs. The last cutoff awaits its outcomes. */
function backtest() {
  const random = createRandom("backtest");
  const outcomes = Array.from({ length: 152 }, (_, t) => (t < 150 ? 50 + random.normal() : ""));
  const row = (cutoff, t) => [cutoff, t, outcomes[t], 50 + random.normal(), 50 + random.normal()].join();
  const rows = outcomes
    .slice(0, 150)
    .flatMap((_, cutoff) => [row(cutoff, cutoff + 1), row(cutoff, cutoff + 2)]);
  return `cutoff,ds,y,a,b\n${rows.join("\n")}\n`;
}

const tableIn = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));

test("the output, the JSON, the summary and the report agree on the intervals", async () => {
  const at = folder({ "cv.csv": backtest() });
  const job = {
    inputs: [at("cv.csv")],
    level: [80],
    cost: [4, 1],
    out: at("out.csv"),
    report: at("report.html"),
  };
  const outcome = await runBlend(job);
  const [header, ...rows] = tableIn(at("out.csv"));
  expect(header.slice(2)).toEqual(["y", "blend", "blend-lo-80", "blend-hi-80", "decision", "rough"]);
  const scored = rows.filter((row) => row[2] !== "").map((row) => row.map(Number));
  const share = scored.filter(([, , y, , low, high]) => low <= y && y <= high).length / scored.length;
  const { coverage, awaiting } = blendJson(outcome);
  expect(coverage).toMatchObject([{ nominal: 0.8, observed: share }]);
  expect(Object.values(awaiting.at(-1).columns)).toEqual(rows.at(-1).slice(4, 7).map(Number));
  const text = blendText(outcome, { details: true }).replace(/\s+/g, " ");
  expect(text).toContain("blend 80% interval decision");
  expect(text).toContain(`held ${(100 * share).toFixed(1)}% of the outcomes`);
  expect(text).toContain("3 rows are rough");
  const page = readFileSync(at("report.html"), "utf8");
  for (const part of ["its 80% interval", 'id="coverage-by-horizon"', 'id="coverage-over-time"'])
    expect(page).toContain(part);
});

test("an output with intervals can be read again, and only its blend is a forecast", async () => {
  const at = folder({ "cv.csv": backtest() });
  await runBlend({
    inputs: [at("cv.csv")],
    level: [80],
    quantiles: [0.05],
    cost: [4, 1],
    out: at("out.csv"),
  });
  const { summary } = await runBlend({ inputs: [at("out.csv")] });
  expect(summary.experts.map(({ name }) => name)).toEqual(["blend"]);
});

test("an output with actions can be read again", async () => {
  const rows = Array.from({ length: 20 }, (_, t) => [t + 1, t % 2, t % 3 ? 0.2 : 0.9, t % 3 ? 0.3 : 0.8]);
  const at = folder({
    "odds.csv": `t,y,a,b\n${rows.join("\n")}\n`,
    "payoff.csv": "action,no,yes\nbet,-1,1\npass,0,0\n",
  });
  await runBlend({ inputs: [at("odds.csv")], loss: "log", payoff: at("payoff.csv"), out: at("out.csv") });
  const { experts, reading } = blendJson(await runBlend({ inputs: [at("out.csv")] }));
  expect(experts.map(({ name }) => name)).toEqual(["blend"]);
  expect(reading.columns.at(-1)).toMatchObject({ name: "action", role: "ignored" });
});

const LEVELS = [0.025, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.975];

/** Two experts' quantiles for some days, of which those up to `known` have their outcome. */
function quantileDays(days, known) {
  const names = ["a", "b"].flatMap((name) => LEVELS.map((level) => `${name}_q${level}`));
  const row = (t) => [
    t,
    t <= known ? 52 + (t % 5) : "",
    ...[50, 51].flatMap((low) => LEVELS.map((level) => low + 8 * level + (t % 3))),
  ];
  return `t,y,${names}\n${days.map(row).join("\n")}\n`;
}

test("of many levels, the summary gives the coverage of those that were asked for", async () => {
  const at = folder({ "q.csv": quantileDays([1, 2, 3, 4, 5, 6], 6) });
  const text = blendText(await runBlend({ inputs: [at("q.csv")], level: [90] }));
  expect(text).toContain("The 90% interval held");
});

test("an output of quantiles can be read again without its decision", async () => {
  const at = folder({ "q.csv": quantileDays([1, 2, 3, 4, 5, 6], 6) });
  await runBlend({ inputs: [at("q.csv")], cost: [3, 1], out: at("out.csv") });
  const { summary } = await runBlend({ inputs: [at("out.csv")] });
  expect(summary.experts.map(({ name }) => name)).toEqual(["blend"]);
});

test.each([
  ["given again", [1, 21]],
  ["left out", [21]],
])(
  "blended quantiles that were issued before calibration began are still written, when %s",
  async (_, days) => {
    const history = Array.from({ length: 20 }, (_, t) => t + 1);
    const withoutFirst = quantileDays(history, 20).replace(/\n1,\d+,/, "\n1,,");
    const at = folder({ "old.csv": withoutFirst, "new.csv": quantileDays(days, 20) });
    const state = at("state.json");
    await runBlend({ inputs: [at("old.csv")], state, out: at("before.csv") });
    await runBlend({ inputs: [at("new.csv")], state, level: [80], out: at("after.csv") });
    const [before, after] = ["before.csv", "after.csv"].map((name) =>
      tableIn(at(name))
        .find(([t]) => t === "1")
        .slice(2),
    );
    expect(after).toEqual([...before, before[2], before[6]]);
  },
);

test("a long name of the loss does not cut the names of the rivals short", async () => {
  const at = folder({ "cv.csv": backtest() });
  expect(blendText(await runBlend({ inputs: [at("cv.csv")], loss: "pinball:0.9" }))).not.toContain("…");
});

test("a hub's submission holds the recalibrated quantiles, at the hub's own levels", async () => {
  const outcomes = [0, 1].map((n) => `${week(n)},cases,06,500.5`);
  const files = {
    ...submitted([0, 1, 2], rowsOf),
    "target-data/time-series.csv": csv("date,target,location,observation", outcomes),
  };
  const at = folder(Object.fromEntries(Object.entries(files).map(([path, text]) => [`hub/${path}`, text])));
  const submission = async (out, asked) => {
    await runBlend({ inputs: [at("hub")], out: at(out), modelId: "our-blend", latest: true, ...asked });
    return tableIn(at(`${out}/${week(2)}-our-blend.csv`)).slice(1);
  };
  const [plain, tracked] = [
    await submission("plain", {}),
    await submission("tracked", { quantiles: [0.45] }),
  ];
  expect(tracked.map((row) => row.slice(0, -1))).toEqual(plain.map((row) => row.slice(0, -1)));
  // Both outcomes were far above, so every quantile has been pushed up a little.
  const rises = tracked.map((row, i) => row.at(-1) - plain[i].at(-1));
  expect(Math.min(...rises)).toBeGreaterThanOrEqual(0);
  expect(Math.max(...rises)).toBeGreaterThan(0);
  expect(Math.max(...rises)).toBeLessThan(1);
});
