import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expectClose } from "@noregret/tooling/testing";
import { expect, test } from "vitest";
import { noregret, ROOT, scratch } from "./run.ts";

const COIN = ["--truth", "iid:0.7,0.3", "--belief", "laplace"];
const SPEC = {
  truth: { type: "iid", p: [0.7, 0.3] },
  belief: { type: "dirichlet", alpha: [1, 1] },
  n: 10,
  payoff: [
    [1, 0],
    [0, 1],
  ],
};

function learn(args, options = {}) {
  const run = noregret(["learn", ...args, "--json"], options);
  expect([run.status, run.stderr]).toEqual([0, ""]);
  return JSON.parse(run.stdout);
}

test("short flags give the exact cost beside its bounds, and mark the paper's", () => {
  const args = [...COIN, "--steps", "10000", "--payoff", "guess"];
  const result = learn(args);
  expectClose(result.cost, 1.75e-4);
  expect(result.method).toBe("exact");
  expect(result.bounds).toContainEqual(
    expect.objectContaining({ id: "coin-uniform", of: "meanTV", source: "paper" }),
  );
  const { stdout } = noregret(["learn", ...args]);
  expect(stdout).toMatch(/exact +0\.000175\n/);
  expect(stdout).toMatch(/at most +0\.02146 +from the uniform prior on a coin \*/);
  expect(stdout).toMatch(/no guarantee +[\d.]+ +the Clarke-Barron formula/);
});

const examples = readdirSync(join(ROOT, "examples")).filter(
  (name) => name.endsWith(".json") && name !== "umbrella.json",
);

test.each(examples)("examples/%s is exact and under its bounds", (name) => {
  const result = learn([join(ROOT, "examples", name)]);
  expect(result.method).toBe("exact");
  expect(result.bounds.some(({ source }) => source === "paper")).toBe(true);
  for (const { of, value } of result.bounds) expect(value).toBeGreaterThanOrEqual(result[of]);
});

test("a spec reads the same with a byte-order mark, in UTF-16 and from standard input", () => {
  const text = JSON.stringify(SPEC, null, 2).replaceAll("\n", "\r\n");
  const cwd = scratch({ "bom.json": `\ufeff${text}`, "wide.json": Buffer.from(`\ufeff${text}`, "utf16le") });
  const costs = [
    learn(["bom.json"], { cwd }),
    learn(["wide.json"], { cwd }),
    learn(["-"], { input: text }),
  ].map(({ cost }) => cost);
  expectClose(costs, [0.1284807604, 0.1284807604, 0.1284807604]);
});

test("flags override a spec, and a payoff can come from a table", () => {
  const cwd = scratch({
    "spec.json": JSON.stringify(SPEC),
    "pay.csv": "action,tails,heads\nleft,2,0\nright,0,2\n",
  });
  const result = learn(["spec.json", "--delta", "0.9", "--payoff", "pay.csv"], { cwd });
  expectClose(
    [result.discountedKL, result.discountedTV, result.cost],
    [0.052303035719059005, 0.11925465340243752, 2 * 0.10801861210196073],
  );
});

test("--out writes the curves and --report a page", () => {
  const cwd = scratch();
  const result = learn(
    [...COIN, "--steps", "1000", "--payoff", "brier", "--out", "curves.csv", "--report", "learn.html"],
    { cwd },
  );
  const [header, ...rows] = readFileSync(join(cwd, "curves.csv"), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const last = Object.fromEntries(header.map((name, i) => [name, Number(rows.at(-1)[i])]));
  expect(last).toMatchObject({ n: 1000, meanTV: result.meanTV, cost: result.cost });
  expectClose(last.costPaperBound, result.relativeEntropy / 1000);
  expect(readFileSync(join(cwd, "learn.html"), "utf8")).toContain("<svg");
});

test("a simulation depends on its seed and not on the threads", () => {
  const args = [
    "--truth",
    "markov:0.9,0.1/0.2,0.8",
    "--belief",
    "ctw:3",
    "--steps",
    "200",
    "--payoff",
    "guess",
    "--runs",
    "100",
  ];
  const one = learn([...args, "--jobs", "1"]);
  expect(one.standardErrors.cost).toBeGreaterThan(0);
  expect(learn([...args, "--jobs", "3"])).toEqual(one);
  expect(learn([...args, "--seed", "2"]).cost).not.toBe(one.cost);
});

test("a belief that rules out something possible gives Infinity, in every output", () => {
  const cwd = scratch();
  const args = ["--truth", "coin:0.5", "--belief", "coin:0", "--steps", "30", "--payoff", "log"];
  expect(learn(args)).toMatchObject({ relativeEntropy: "Infinity", cost: "Infinity", meanTV: 0.5 });
  const { stdout } = noregret(["learn", ...args, "--out", "c.csv", "--report", "r.html"], { cwd });
  expect(stdout).toContain("rules out");
  expect(stdout + readFileSync(join(cwd, "c.csv")) + readFileSync(join(cwd, "r.html"))).not.toContain("NaN");
});

test.each([
  [
    {
      truth: {
        type: "markov",
        transition: [
          [0.5, 0.5],
          [0.5, 0.4],
        ],
      },
    },
    "spec.json: truth.transition[1] sums to 0.9",
  ],
  [{ belief: "iid:0.2,0.3,0.5" }, "belief has 3 letters"],
  [{ payoff: [[1, 0, 0]] }, "payoff covers 3"],
  [{ n: undefined, delta: 1.5 }, "delta must be"],
  [{ n: 1e15 }, "Lower n"],
  [{ horizon: 3 }, "horizon is not a known field"],
])("%j is exit 2, and nothing is written", (change, message) => {
  const cwd = scratch({ "spec.json": JSON.stringify({ ...SPEC, ...change }) });
  const run = noregret(["learn", "spec.json", "--out", "curves.csv"], { cwd });
  expect([run.status, run.stdout, existsSync(join(cwd, "curves.csv"))]).toEqual([2, "", false]);
  expect(run.stderr).toContain(message);
});

test.each([
  [[], "give a spec file"],
  [["broken.json"], "not valid JSON"],
  [["spec.json", "--out", "spec.json"], "would overwrite"],
  [["spec.json", "--out", "curves.doc"], "must end in"],
  [["spec.json", "--payoff", "gues"], "one of: guess"],
])("learn %j is exit 2", (args, message) => {
  const cwd = scratch({ "spec.json": JSON.stringify(SPEC), "broken.json": '{"truth": ' });
  const run = noregret(["learn", ...args], { cwd });
  expect(run.status).toBe(2);
  expect(run.stderr).toContain(message);
});
