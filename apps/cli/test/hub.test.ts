import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { blendJson } from "./data.ts";
import { scratch } from "./run.ts";

const OWN = "hub/model-output/us-blend";
const WEEKLY = ["hub", "--model-id", "us-blend", "--out", OWN];
const week = (n: number) => new Date(Date.UTC(2024, 0, 6 + 7 * n)).toISOString().slice(0, 10);
const LEVELS = { cases: [0.25, 0.5, 0.75], admissions: [0.1, 0.9] };

/** Brings the hub to a round: two teams submit, and all the outcomes so far are revised. */
function advance(cwd: string, round: number, targets: string[]) {
  const put = (path: string, lines: string[]) => {
    mkdirSync(dirname(join(cwd, "hub", path)), { recursive: true });
    writeFileSync(join(cwd, "hub", path), lines.join("\n"));
  };
  for (const [model, bias] of Object.entries({ "a-near": 1, "b-far": 9 })) {
    const rows = targets.flatMap((target) =>
      [0, 1].flatMap((h) =>
        LEVELS[target].map((q) =>
          [week(round), target, h, week(round + h), "06", "quantile", q, 8 * q + bias].join(),
        ),
      ),
    );
    const header = "reference_date,target,horizon,target_end_date,location,output_type,output_type_id,value";
    put(`model-output/${model}/${week(round)}-${model}.csv`, [header, ...rows]);
  }
  const outcomes = targets.flatMap((target) =>
    Array.from({ length: round + 1 }, (_, n) => `${week(n - 1)},${target},06,${n + 3 * round}`),
  );
  put("target-data/time-series.csv", ["target_end_date,target,location,observation", ...outcomes]);
}

const submitted = (cwd: string) =>
  readdirSync(join(cwd, OWN)).map((name) => readFileSync(join(cwd, OWN, name), "utf8"));

test.each([[[]], [["--state", "state.json"]]])(
  "one command with %j runs every week, takes in a new target, and never rewrites a round",
  (flags) => {
    const cwd = scratch();
    let before: string[] = [];
    let summary: Record<string, unknown> = {};
    for (let round = 0; round < 4; round++) {
      advance(cwd, round, round < 2 ? ["cases"] : ["cases", "admissions"]);
      // A state remembers the rule, also for the target that comes later.
      const rule = flags.length === 0 || round === 0 ? ["--rule", "ml-poly"] : [];
      summary = blendJson(cwd, ...WEEKLY, ...flags, ...rule);
      const now = submitted(cwd);
      expect([now.length, now.slice(0, round)]).toEqual([round + 1, before]);
      before = now;
    }
    expect(before.map((text) => text.trim().split("\n").length - 1)).toEqual([6, 6, 10, 10]);
    expect(summary.meanLoss).toBeUndefined();
    expect(summary.targets).toMatchObject([
      { name: "cases", rule: "ml-poly", scored: 5, compared: [{ name: "us-blend" }] },
      { name: "admissions", rule: "ml-poly", scored: 1 },
    ]);
    blendJson(cwd, ...WEEKLY, ...flags, "--rule", "ml-poly");
    expect(submitted(cwd)).toEqual(before);
  },
);
