import { expectClose } from "@noregret/tooling/testing";
import { expect, test } from "vitest";
import { noregret } from "./run.ts";

const day = (t) => new Date(Date.UTC(2024, 0, 1 + t)).toISOString().slice(0, 10);
const lines = Array.from({ length: 200 }, (_, t) => {
  const y = 1000 + (t % 7);
  return `${day(t)},${y},${y + (t % 2) - 0.5},${y + 3 - Number(t % 5 === 0)}`;
});
const csv = (rows) => `date,y,ets,naive\n${rows.join("\n")}\n`;
const fit = (input, ...flags) => noregret(["fit", "-", ...flags], { input });
const json = (input, ...flags) => JSON.parse(fit(input, ...flags, "--json").stdout);

test.each(["iid", "stationary"])("%s learns without a range, in time order, and gives no bound", (method) => {
  const result = json(csv(lines), "--method", method);
  expect(result.excessRiskBound).toBeNull();
  expect(result.weights.ets).toBeGreaterThan(0.9);
  expectClose(result.weights.ets + result.weights.naive, 1);
  expect(json(csv(lines.toReversed()), "--method", method).weights).toEqual(result.weights);
});

test("a range gives the bound of its loss, and may start below zero", () => {
  const root = Math.sqrt((2 * Math.LN2) / 200);
  expectClose(json(csv(lines), "--range", "990,1010").excessRiskBound, 400 * root);
  expectClose(json(csv(lines), "--range", "-10,1010", "--loss", "absolute").excessRiskBound, 510 * root);
});

test("the text gives the weights, the conditions of the guarantee and what was left out", () => {
  const { stdout } = fit(csv([...lines, `${day(200)},,1000,1003`]), "--range", "990,1010");
  const text = stdout.replace(/\s+/g, " ");
  expect(text).toMatch(/ets \d\d\.\d%/);
  expect(text).toContain("by at most 33.31. This holds if the values stay from 990 to 1010");
  expect(text).toContain("1 row without an outcome");
  expect(fit(csv(lines)).stdout).toContain("Guarantee: none");
});

test("the column flags of blend apply, and hourly rows need no timing flag", () => {
  const input = "when,sold,a,b,c\n2024-01-01 00:00,1,1,2,3\n2024-01-01 01:00,2,2,3,4\n";
  expect(Object.keys(json(input, "--outcome", "sold", "--ignore", "c").weights)).toEqual(["a", "b"]);
});

test.each([
  [csv(lines), ["--range", "990,1008"], /line 8, column "naive".*1009 is outside the range/],
  [csv(lines), ["--range", "5"], /--range/],
  [csv(lines), ["--range", "9,1"], /--range/],
  [csv(lines), ["--method", "markov"], /iid, stationary/],
  ["y,a,b\n1.5,1.1,2.2\n2.5,,3.1\n", [], /line 3, column "a".*missing/],
  [
    `y,ets,naive\n${"1.5,1.25,2.5\n".repeat(30000)}`,
    ["--method", "stationary"],
    /at most 18257 observations/,
  ],
])("bad input %# is refused, with its place", (input, flags, message) => {
  const { status, stdout, stderr } = fit(input, ...flags);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
});
