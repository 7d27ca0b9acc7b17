import { readFileSync } from "node:fs";
import { createRandom } from "@noregret/core";
import { RULE_NAMES } from "@noregret/forecasters";
import { compareText } from "@noregret/report";
import { sourceOf } from "@noregret/tables/portable";
import { expectClose } from "@noregret/tooling/testing";
import { describe, expect, test } from "vitest";
import { blendSources } from "../blend/blend-sources.ts";
import { compareSources } from "./compare-sources.ts";

const random = createRandom("compare");
const times = (length, make) => Array.from({ length }, (_, t) => make(t));
const day = (t) => new Date(Date.UTC(2024, 0, 1 + t)).toISOString().slice(0, 10);
const csv = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].map((row) => row.join()).join("\n");
const sources = (rows) => [sourceOf("rows.csv", csv(rows))];
const fixture = (name) =>
  readFileSync(new URL(`../../test/fixtures/metrics/${name}`, import.meta.url), "utf8");
const compare = async (rows, request) => (await compareSources(sources(rows), request)).outcome.tables[0];
const byName = ({ forecasters }) => Object.fromEntries(forecasters.map((each) => [each.name, each]));
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

async function textOf({ chunks }) {
  let text = "";
  for await (const chunk of chunks)
    text += typeof chunk === "string" ? chunk : new TextDecoder().decode(chunk);
  return text;
}

const ROWS = times(240, (t) => {
  const actual = 50 + 10 * random.normal();
  const near = (noise) => actual + noise * random.normal();
  return { date: day(t), actual, ets: near(1), arima: near(1), naive: near(5) };
});

describe("the metrics", () => {
  const expected = JSON.parse(fixture("expected.json"));

  test.each([
    [["mae", "rmse", "bias", "mape", "smape", "wape", "mase", "rmsse"]],
    [["wis", "coverage", "mae"]],
  ])("%j are those of utilsforecast", async (metrics) => {
    const truth = sourceOf("history.csv", fixture("history.csv"));
    const request = { metrics, truth: metrics.includes("mase") ? truth : undefined, season: 4 };
    const { outcome } = await compareSources([sourceOf("cv.csv", fixture("cv.csv"))], request);
    for (const model of ["near", "far"])
      for (const name of metrics)
        expectClose(byName(outcome.tables[0])[model].metrics[name], expected[model][name], 1e-9);
  });

  test("the scale of MASE knows only the outcomes before each issue", async () => {
    const rows = [1, 3, 9, 100].map((actual, t) => ({ date: day(t), actual, forecast: 5 }));
    const table = await compare(rows, { metrics: ["mase"], experts: ["forecast"] });
    expectClose(byName(table).forecast.metrics.mase, mean([4 / 2, 95 / 4]));
    expect(table.leftOut.mase).toEqual({ rounds: 2, series: 0 });
  });

  test("a series with a scale of 0 is counted and left out", async () => {
    const moving = ROWS.slice(0, 20).map((row) => ({ series: "moving", ...row }));
    const flat = moving.map((row) => ({ ...row, series: "flat", actual: 0 }));
    const request = { metrics: ["mase", "rmsse", "mape", "wape"], experts: ["ets", "naive"] };
    const [both, alone, none] = await Promise.all(
      [[...moving, ...flat], moving, flat].map((rows) => compare(rows, request)),
    );
    expect(byName(both).ets.metrics).toEqual(byName(alone).ets.metrics);
    expect(both.leftOut).toMatchObject({ mase: { rounds: 22, series: 1 }, wape: { rounds: 20, series: 1 } });
    expect(byName(none).ets.metrics).toEqual({ mase: null, rmsse: null, mape: null, wape: null });
  });
});

describe("the scoreboard", () => {
  test("each rule's line is what a blend gives for it, in a period too", async () => {
    const settings = { loss: "absolute", delay: 2, since: "2024-03" };
    const rules = (await compare(ROWS, { rules: ["all"], ...settings })).forecasters.filter(
      ({ kind }) => kind === "rule",
    );
    expect(rules.length).toBeGreaterThan(RULE_NAMES.length - 3);
    for (const { name, meanLoss, rounds } of rules) {
      const { summary } = (await blendSources(sources(ROWS), { rule: name, ...settings })).outcome;
      expect([name, meanLoss, rounds]).toEqual([name, summary.meanLoss, summary.scored]);
    }
  });

  test("equals stay among the best, and a poor model does not", async () => {
    const { ets, arima, naive } = byName(await compare(ROWS, { rules: ["none"] }));
    expect([ets.amongBest, arima.amongBest, naive.amongBest]).toEqual([true, true, false]);
    expectClose(naive.versusLeader.change, naive.meanLoss / Math.min(ets.meanLoss, arima.meanLoss) - 1);
  });

  test("with two models it is the test between them, and one model will do", async () => {
    const two = await compare(ROWS, { experts: ["ets", "naive"], rules: ["none"] });
    expect(two).toMatchObject({
      level: 0.95,
      headToHead: { name: "ets", rival: "naive", verdict: "better" },
    });
    const one = await compare(ROWS, { experts: ["ets"], dropEach: true });
    expect(one).toMatchObject({ leader: 0, dropped: [] });
    expect(one.forecasters[0]).toMatchObject({ name: "ets", amongBest: true });
  });

  test("skipping the hard rounds earns nothing", async () => {
    const rows = ROWS.map(({ date, actual }, t) => {
      const near = (noise) => actual + noise * (t % 3 ? 1 : 30) * random.normal();
      return { date, actual, steady: near(1), shirker: t % 3 ? near(3) : "" };
    });
    const table = await compare(rows, { rules: ["none"], experts: ["steady", "shirker"] });
    const [steady, shirker] = table.forecasters;
    expect([steady.name, shirker.meanLoss < steady.meanLoss, shirker.amongBest]).toEqual([
      "steady",
      true,
      false,
    ]);
    const common = rows.filter((row) => row.shirker !== "");
    const loss = (name) => mean(common.map((row) => (row[name] - row.actual) ** 2));
    expectClose(shirker.relativeSkill, Math.sqrt(loss("shirker") / loss("steady")));
  });

  test("an infinite loss comes last, and leaves the others' skill finite", async () => {
    const rows = times(20, (t) => ({ actual: t % 2, sure: t === 1 ? 0 : 0.5, fair: 0.5, wary: 0.4 }));
    const { forecasters } = await compare(rows, {
      loss: "log",
      rules: ["none"],
      experts: ["sure", "fair", "wary"],
    });
    expect(forecasters.map(({ name }) => name)).toEqual(["fair", "wary", "sure"]);
    expect(forecasters[2]).toMatchObject({ relativeSkill: Infinity, amongBest: false });
    expect(forecasters[0].relativeSkill).toBeGreaterThan(0.9);
  });
});

describe("groups", () => {
  const keys = async (rows, request) => (await compare(rows, request)).groups.map(({ key }) => key);

  test("they split the scored rounds, in their natural order", async () => {
    const { groups, rounds } = await compare(ROWS, { by: "weekday" });
    expect(groups.map(({ key }) => key.slice(0, 2)).join()).toBe("Mo,Tu,We,Th,Fr,Sa,Su");
    expect(groups.reduce((total, group) => total + group.rounds, 0)).toBe(rounds);
    const mondays = ROWS.filter((_, t) => t % 7 === 0);
    expectClose(
      byName(groups[0]).naive.metrics.mae,
      mean(mondays.map(({ naive, actual }) => Math.abs(naive - actual))),
    );
    expect(await keys(ROWS, { by: "month", since: "2024Q3" })).toEqual(["July", "August"]);
  });

  test("a horizon counts periods from the cutoff, or the place in a block", async () => {
    const weekly = ROWS.slice(0, 30).map((row, t) => ({
      ...row,
      date: day(7 * t + 7),
      cutoff: day(7 * (t - (t % 3))),
    }));
    expect(await keys(weekly, { by: "horizon" })).toEqual(["1", "2", "3"]);
    expect(await keys(ROWS, { by: "horizon", block: 2 })).toEqual(["1", "2"]);
  });

  test("a column of numbers that groups the scores is no expert", async () => {
    const table = await compare(
      ROWS.map((row, t) => ({ ...row, price: t % 3 ? 9.5 : 10 })),
      { by: "price" },
    );
    expect(table.groups.map(({ key }) => key)).toEqual(["9.5", "10"]);
    expect(byName(table).price).toBeUndefined();
  });
});

test("an expert's worth is the change that a blend without it shows", async () => {
  const { dropped } = await compare(ROWS, { dropEach: true });
  const lossOf = async (request) => (await blendSources(sources(ROWS), request)).outcome.summary.meanLoss;
  for (const { name, change, interval } of dropped) {
    expectClose(change, (await lossOf({ ignore: [name] })) / (await lossOf({})) - 1, 1e-9);
    expect(interval[0] <= change && change <= interval[1]).toBe(true);
  }
  expect(dropped.map(({ verdict }) => verdict === "worse")).toEqual([true, true, false]);
});

test("the summary fits a screen, the table is tidy, and names stay text in the page", async () => {
  const rows = ROWS.map(({ date, actual }) => ({
    date,
    actual,
    ...Object.fromEntries(times(30, (k) => [`<i> model ${k}`, actual + (1 + k) * random.normal()])),
  }));
  const request = {
    rules: ["ml-poly", "mean"],
    by: "month",
    dropEach: true,
    out: "scores.csv",
    report: "r.html",
  };
  const { outcome, files } = await compareSources(sources(rows), request);
  const [{ groups: _groups, dropped: _dropped, ...ranking }] = outcome.tables;
  expect(compareText({ tables: [ranking] }).split("\n").length).toBeLessThanOrEqual(24);
  expect(compareText(outcome)).toMatch(/RMSE by month.*without .*Assumed/s);
  const lines = compareText(outcome, { details: true }).split("\n");
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(80);
  expect(lines.join(" ").replace(/\s+/g, " ")).toContain("is hindsight");
  const [table, page] = await Promise.all(files.map(textOf));
  expect(table).toMatch(/^group,name,kind,rounds,metric,value\r?\n/);
  expect(table).toContain(`,ml-poly,rule,240,mae,${byName(outcome.tables[0])["ml-poly"].metrics.mae}`);
  for (const heading of ["Ranking", "RMSE by month", "What each expert is worth"])
    expect(page).toContain(`<h2>${heading}</h2>`);
  expect(page).not.toMatch(/<i>|NaN|undefined/);
});

test.each([
  [{ metrics: ["r2"] }, "unknown-metric", "mae, rmse, bias"],
  [{ rules: ["best"] }, "unknown-rule", "auto, mean, median"],
  [{ by: "colour" }, "unknown-key", '"weekday", "month", "date"'],
  [{ by: "series" }, "unknown-key", '"horizon"'],
  [{ metrics: ["wis"] }, "unsuitable-metric", "mae, rmse, bias"],
  [{ since: "2025" }, "empty-period", "from 2024-01-01 to 2024-08-27"],
  [{ until: "2024-02-30" }, "invalid-setting", "2024-06-30"],
])("%j is refused, with the choices", async (request, code, choices) => {
  await expect(compare(ROWS, request)).rejects.toMatchObject({
    code,
    message: expect.stringContaining(choices),
  });
});

test("a parameter goes to the rules that take it, and is refused if none does", async () => {
  const found = byName(await compare(ROWS, { rules: ["all"], eta: 0.001 }));
  for (const request of [{ rule: "hedge", eta: 0.001 }, { rule: "auto" }]) {
    const { summary } = (await blendSources(sources(ROWS), request)).outcome;
    expectClose(found[request.rule].meanLoss, summary.meanLoss);
  }
  await expect(compare(ROWS, { lambda: 1 })).rejects.toMatchObject({ code: "unused-parameter" });
});
