import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { csv, rowsOf, submitted, week } from "../../../packages/tables/test/hubs.ts";
import { createProgram } from "../src/program.ts";
import { noregret, ROOT, scratch } from "./run.ts";

const SCHEMAS = join(ROOT, "apps/cli/dist/schemas");
const ajv = new Ajv({ allErrors: true });

function faultsOf(name, value) {
  const validate = ajv.compile(JSON.parse(readFileSync(join(SCHEMAS, `${name}.json`), "utf8")));
  return validate(value) ? [] : validate.errors;
}

const example = (name) => join(ROOT, "examples", name);
const bothTargets = (round, centre) => [
  ...rowsOf(round, centre),
  ...rowsOf(round, centre, { target: "deaths" }),
];
const HUB = {
  ...submitted([0, 1], bothTargets),
  "target-data/time-series.csv": csv("date,target,location,observation", [
    `${week(0)},cases,06,11`,
    `${week(0)},deaths,06,12`,
  ]),
};
const FILES = {
  "panel.csv": "date,series,y,a,b,c\n2024-01-01,s,1,2,4,1\n2024-01-01,t,2,,1,3\n2024-01-02,s,,3,1,2\n",
  "sure.csv": "y,a,b\n1,0,0.5\n0,0.5,0.4\n",
  "bad.csv": "y,a,b\n1,2,3\n1,2,oops\n",
  ...Object.fromEntries(Object.entries(HUB).map(([path, text]) => [`hub/${path}`, text])),
};

test("every command that prints JSON has a schema", async () => {
  const printing = (await createProgram()).commands
    .filter((command) => command.name() !== "demo" && command.options.some(({ long }) => long === "--json"))
    .map((command) => `${command.name()}.result.json`);
  expect(readdirSync(SCHEMAS)).toEqual(expect.arrayContaining(printing));
});

test.each([
  [["blend", example("seattle.csv"), "--compare", "reverting"]],
  [["blend", "panel.csv", "--compare", "c", "--state", "state.json"]],
  [["blend", "sure.csv", "--loss", "log"]],
  [["blend", "hub"]],
  [["blend", "panel.csv", "--out", "out/"]],
  [["compare", example("seattle.csv"), "--by", "month", "--drop-each", "--metrics", "mase,mape"]],
  [["compare", "sure.csv", "--loss", "log"]],
  [["compare", "hub"]],
  [["fit", example("seattle.csv"), "--range", "-20,45"]],
  [
    [
      "learn",
      "--truth",
      "coin:0.3",
      "--belief",
      "kt",
      "--steps",
      "50",
      "--payoff",
      "guess",
      "--epsilon",
      "0.1",
    ],
  ],
  [
    [
      "learn",
      "--truth",
      "coin:0.3",
      "--belief",
      "coin:0",
      "--delta",
      "0.9",
      "--method",
      "simulation",
      "--runs",
      "9",
    ],
  ],
  [["predict", example("seattle-rain.csv"), "--column", "day", "--payoff", example("umbrella.json")]],
  [["predict", example("seattle-rain.csv"), "--column", "day"]],
  [["bounds", "--rounds", "20", "--experts", "3", "--play", "boa", "--runs", "5"]],
  [["bounds", "--rounds", "365", "--experts", "10"]],
  [["divergence", "0.5,0.5", "1,0", "--bits"]],
])("the result of %j fits its schema", (args) => {
  const { status, stdout, stderr } = noregret([...args, "--json"], { cwd: scratch(FILES) });
  expect(status, stderr).toBe(0);
  const result = JSON.parse(stdout);
  expect(faultsOf(`${args[0]}.result`, result)).toEqual([]);
  expect(faultsOf(`${args[0]}.result`, { ...result, stray: 1 })).not.toEqual([]);
});

test.each([
  [["blend", "bad.csv"], { place: { file: "bad.csv", line: 3, column: "b" } }],
  [
    ["blend", "bad.csv", "panel.csv", "--out", "out/"],
    { code: "files-failed", faults: [{ place: { line: 3 } }] },
  ],
  [["blend", "none.csv"], { place: { file: "none.csv" } }],
  [["blend", "bad.csv", "--dealy", "2"], { code: "unknown-option" }],
  [["blend", "bad.csv", "--delay", "x"], { code: "invalid-setting" }],
  [["bounds"], { code: "wrong-usage" }],
  [["divergence", "1,1", "1,3"], { remedies: [{ setting: "normalise", value: true }] }],
])("the error of %j is printed as JSON, and as text", (args, error) => {
  const { status, stdout, stderr } = noregret([...args, "--json"], { cwd: scratch(FILES) });
  const result = JSON.parse(stdout);
  expect([status, result]).toMatchObject([2, { error }]);
  expect(stderr).toContain(`noregret: ${result.error.message}\n`);
  expect(faultsOf("error.result", result)).toEqual([]);
});

test.each([[["panel.csv", "--level", "80"]], [["hub"]]])("the status after %j fits its schema", (args) => {
  const cwd = scratch(FILES);
  expect(noregret(["blend", ...args, "--state", "state.json"], { cwd }).status).toBe(0);
  const result = JSON.parse(noregret(["status", "state.json", "--json"], { cwd }).stdout);
  expect(result.scored).toBeGreaterThan(0);
  expect(faultsOf("status.result", result)).toEqual([]);
  expect(faultsOf("status.result", { ...result, stray: 1 })).not.toEqual([]);
});

test("status --check exits with 3 on an alert, and with 0 once it is mended", () => {
  const days = (last) =>
    `t,y,a,b\n${[11, 12, 10, 13, 11, 12, last].map((y, t) => `${t},${y},11,12`).join("\n")}`;
  const cwd = scratch({ "typo.csv": days(1200), "mended.csv": days(12) });
  const checked = (file) => {
    noregret(["blend", file, "--state", "job.db"], { cwd });
    const { status, stdout } = noregret(["status", "job.db", "--check", "--json"], { cwd });
    return [status, ...JSON.parse(stdout).alerts.map(({ kind }) => kind)];
  };
  expect([checked("typo.csv"), checked("mended.csv")]).toEqual([[3, "suspect-outcome"], [0]]);
});

test("the schema of a job takes what a job may hold, and nothing else", () => {
  const job = { inputs: ["a.csv"], rule: "eg", eta: 0.5, block: 24, series: ["id"], pool: true };
  expect(faultsOf("blend.settings", job)).toEqual([]);
  for (const wrong of [{ rule: "best" }, { delay: 1.5 }, { dealy: 2 }, { inputs: [] }]) {
    expect(faultsOf("blend.settings", { ...job, ...wrong })).not.toEqual([]);
  }
});
