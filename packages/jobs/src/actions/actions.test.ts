import { readFileSync } from "node:fs";
import { createRandom } from "@noregret/core";
import { blendText } from "@noregret/report";
import { expect, test } from "vitest";
import { folder } from "../../test/folder.ts";
import { blendJson, runBlend, runPanel } from "../index.ts";

const RAIN = "t,y,a,b\n1,1,0.8,0.2\n2,0,0.1,0.5\n3,0,0.2,0.3\n4,1,0.9,0.1\n5,,0.7,0.6\n";
const PAYOFF = "action,yes,no\ntake,-1,-1\nleave,-3,0\n";
const MATCHES = "t,result,a_H,a_A,b_H,b_A\n1,H,0.7,0.3,0.6,0.4\n2,A,0.2,0.8,0.6,0.4\n3,,0.1,0.9,0.3,0.7\n";
const lastCells = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(",").at(-1));

test("each row gets the best action, and its earnings stand beside the mean's and each expert's", async () => {
  const at = folder({ "rain.csv": RAIN, "payoff.csv": PAYOFF });
  const job = { inputs: [at("rain.csv")], payoff: at("payoff.csv"), loss: "brier", rule: "mean" };
  const outcome = await runBlend({ ...job, out: at("out.csv"), report: at("report.html") });
  expect(lastCells(at("out.csv"))).toEqual(["action", "take", "leave", "leave", "take", "take"]);
  const { payoff, awaiting } = blendJson(outcome);
  expect(payoff).toMatchObject({ rounds: 4, meanPayoff: -0.5, mean: { meanPayoff: -0.5 } });
  expect(payoff.experts.map(({ meanPayoff }) => meanPayoff)).toEqual([-0.5, -1.75]);
  expect(payoff).not.toHaveProperty("bound");
  expect(awaiting).toMatchObject([{ action: "take" }]);
  expect(blendText(outcome, { details: true })).toMatch(/b +-1\.7500 +1\.2500 more/);
  expect(readFileSync(at("report.html"), "utf8")).toContain("What the best action earned");
});

test("a payoff's columns are matched to the classes by name", async () => {
  const payoff = JSON.stringify({ away: { A: 1, H: -1 }, home: { A: -1, H: 1 } });
  const at = folder({ "matches.csv": MATCHES, "payoff.json": payoff });
  await runBlend({
    inputs: [at("matches.csv")],
    outcome: "result",
    payoff: at("payoff.json"),
    rule: "mean",
    out: at("out.csv"),
  });
  expect(lastCells(at("out.csv"))).toEqual(["action", "home", "away", "away"]);
});

test("the bound is given only for Bayes' rule without delay, and holds where an expert is the truth", async () => {
  const random = createRandom("truth");
  const chances = Array.from({ length: 400 }, () => [
    0.05 + 0.9 * random.uniform(),
    0.05 + 0.9 * random.uniform(),
  ]);
  const rows = chances.map(([a, b], t) => [t, Number(random.uniform() < a), a, b].join());
  const at = folder({ "rain.csv": `t,y,a,b\n${rows.join("\n")}\n`, "payoff.csv": PAYOFF });
  const job = { inputs: [at("rain.csv")], payoff: at("payoff.csv"), loss: "log", rule: "aggregating" };
  const outcome = await runBlend(job);
  const { bound, experts } = outcome.payoff;
  expect(bound.perRound).toBeCloseTo(3 * Math.sqrt(Math.LN2 / 800), 12);
  const raised = folder({ "payoff.csv": PAYOFF.replace(/-?\d+/g, (payoff) => Number(payoff) + 100) });
  expect((await runBlend({ ...job, payoff: raised("payoff.csv") })).payoff.bound).toEqual(bound);
  expect(experts[0].meanPayoff - experts[0].blendMeanPayoff).toBeLessThan(bound.perRound);
  expect(blendText(outcome, { details: true })).toContain(
    "If one of the experts gives the true probabilities",
  );
  for (const other of [{ delay: 1 }, { loss: "brier" }, { rule: "auto" }, { since: "200" }, { max: 0.9 }])
    expect((await runBlend({ ...job, ...other })).payoff).not.toHaveProperty("bound");
});

test("a panel of files carries actions and intervals, and puts their scores together", async () => {
  const at = folder({ "in/x.csv": RAIN, "in/z.csv": RAIN, "payoff.csv": PAYOFF });
  const job = { inputs: [at("in/x.csv"), at("in/z.csv")], rule: "mean", out: at("out/") };
  const { payoff } = await runPanel({ ...job, loss: "brier", payoff: at("payoff.csv") });
  expect(payoff).toMatchObject({ rounds: 8, meanPayoff: -0.5 });
  expect(lastCells(at("out/z.csv"))[0]).toBe("action");
  const { summary } = await runPanel({ ...job, level: [80], latest: true });
  expect(summary).toMatchObject({ coverage: [{ nominal: 0.8, rounds: 8 }], intervals: { rough: 2 } });
  expect(readFileSync(at("out/z.csv"), "utf8")).toMatch(
    /^t,y,blend,blend-lo-80,blend-hi-80,rough\n5,,[^\n]*,false\n$/,
  );
});

test.each([
  [
    "other outcomes than the classes",
    MATCHES,
    { outcome: "result" },
    PAYOFF,
    /must be the classes .* but its outcomes are "yes", "no"/,
  ],
  ["outcomes that are not an event's", RAIN, { loss: "log" }, "action,dry,wet\ngo,1,2\n", /must be 0 and 1/],
  ["forecasts of amounts", RAIN, {}, PAYOFF, /were taken as amounts/],
])("a payoff is refused for %s", async (_, table, settings, payoff, cause) => {
  const at = folder({ "in.csv": table, "payoff.csv": payoff });
  await expect(runBlend({ inputs: [at("in.csv")], payoff: at("payoff.csv"), ...settings })).rejects.toThrow(
    cause,
  );
});

test("an output cannot replace the payoff", async () => {
  const at = folder({ "rain.csv": RAIN, "payoff.csv": PAYOFF });
  const job = { inputs: [at("rain.csv")], loss: "log", payoff: at("payoff.csv"), out: at("payoff.csv") };
  await expect(runBlend(job)).rejects.toThrow(/payoff\.csv/);
  expect(readFileSync(at("payoff.csv"), "utf8")).toBe(PAYOFF);
});
