import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expectClose } from "@noregret/tooling/testing";
import { expect, test } from "vitest";
import { noregret, scratch } from "./run.ts";

const bounds = (rounds, experts, flags = [], options = {}) =>
  noregret(["bounds", "--rounds", rounds, "--experts", experts, ...flags], options);

test("--json has the upper bound and the three lower ones", () => {
  const { upper, lower } = JSON.parse(bounds("100", "10", ["--json"]).stdout);
  expectClose([upper, lower.paired, lower.binomial, lower.fano], [10.73, 7.833, 7.678, 0.91], 0, 5e-4);
});

test("a bound whose condition fails is null, and the text gives the condition", () => {
  expect(JSON.parse(bounds("5", "2", ["--json"]).stdout).lower.fano).toBeNull();
  const { stdout } = bounds("5", "2");
  expect(stdout).toMatch(/Exactly +0\.9375/);
  expect(stdout).toContain("from 12 rounds on");
  expect(bounds("5", "1").stdout).toContain("no regret");
});

test("--report writes a page, and leaves standard output to the result", () => {
  const cwd = scratch();
  const { stdout } = bounds("1e6", "1e9", ["--report", "bounds.html", "--json"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ rounds: 1e6, experts: 1e9 });
  expect(readFileSync(join(cwd, "bounds.html"), "utf8")).toContain("<svg");
});

test.each([
  ["0", "2", /--rounds/],
  ["10", "2.5", /--experts/],
  ["1e15", "2", /At most 1e12 rounds/],
])("%s rounds and %s experts are refused", (rounds, experts, message) => {
  const { status, stdout, stderr } = bounds(rounds, experts);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
});

test("--play sets a rule's mean regret between the bounds, in each output", () => {
  const cwd = scratch();
  const flags = ["--play", "ml-poly", "--runs", "50", "--seed", "3"];
  const { play, lower, upper } = JSON.parse(bounds("100", "10", [...flags, "--json"]).stdout);
  expect(play).toMatchObject({ rule: "ml-poly", runs: 50, seed: 3 });
  const [fair, , planted] = play.adversaries;
  expect(fair).toMatchObject({ adversary: "fair-coins", lower: lower.binomial, upper });
  expectClose(fair.meanRegret, lower.binomial, 0, 4 * fair.standardError);
  const { stdout } = bounds("100", "10", [...flags, "--report", "bounds.html"], { cwd });
  for (const text of [stdout, readFileSync(join(cwd, "bounds.html"), "utf8")])
    expect(text).toContain(String(Number(planted.meanRegret.toPrecision(4))));
});

test("following the leader is defeated by the alternating adversary, and Hedge is not", () => {
  const against = (...play) =>
    JSON.parse(bounds("100", "2", ["--play", ...play, "--runs", "2", "--json"]).stdout).play.adversaries.find(
      ({ adversary }) => adversary === "alternating",
    );
  expect(against("leader")).toMatchObject({ meanRegret: 49.75, lower: null });
  const { meanRegret, upper } = against("hedge", "--eta", "0.2355");
  expect(meanRegret).toBeLessThan(upper);
});

test.each([
  [["--play", "best"], /ml-poly/],
  [["--runs", "5"], /--runs.*--play/],
  [["--play", "eg", "--runs", "1e9"], /too long.*--runs/],
])("%j is refused, with a way out", (flags, message) => {
  const { status, stderr } = bounds("100", "10", flags);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
