import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { blendText } from "@noregret/report";
import { expect, test } from "vitest";
import { runBlend, runPanel } from "../src/index.ts";
import { folder } from "./folder.ts";

const SHOP = fileURLToPath(new URL("../../../examples/shop.csv", import.meta.url));
const [HEADER, ...ROWS] = readFileSync(SHOP, "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split(","));
const [WEEK, CUTOFF, ACTUAL] = ["week", "cutoff", "actual"].map((name) => HEADER.indexOf(name));
const csv = (rows) => [HEADER, ...rows].join("\n");
const linesOf = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
const READING = { ignore: ["promo", "planner"] };
const ORDERS = { ...READING, addUp: true, leadTime: 3, cost: [9, 1] };

test("a table with totals is offered adding up, and then told what was found", async () => {
  const [plain, added] = await Promise.all(
    [undefined, true].map((addUp) => runBlend({ inputs: [SHOP], ...READING, addUp })),
  );
  expect(blendText(plain)).toContain("5 series are totals of others");
  expect(blendText(added)).not.toContain("are totals of others");
  expect(blendText(added)).toContain("The blends add up: 5 totals over 4 series.");
  expect(blendText(added)).toMatch(/By level: Adding up took the RMSE of total from [\d.]+ to/);
  expect(blendText(added, { details: true })).toMatch(
    /^ +region, product +4 +[\d.]+ +[\d.]+ +[\d.]+% better$/m,
  );
});

test("a blank key marks a total only where adding up is asked for", async () => {
  const path = folder({ "f.csv": csv(ROWS).replaceAll("Total", "") });
  const job = { inputs: [path("f.csv")], ...READING };
  await expect(runBlend(job)).rejects.toMatchObject({ remedies: [{ setting: "addUp" }] });
  expect((await runBlend({ ...job, addUp: true })).summary.hierarchy.sums).toBe(5);
});

test("files that are blended apart cannot be added up", async () => {
  await expect(runPanel({ inputs: [SHOP], out: `${folder()("out")}/`, addUp: true })).rejects.toThrow(
    "each file is blended alone",
  );
});

test("weekly runs that bring one week's sales give the orders of one run, and the state fixes the lead time", async () => {
  const path = folder();
  const whole = await runBlend({ inputs: [SHOP], ...ORDERS, out: path("whole.csv") });
  const [header, ...expected] = linesOf(path("whole.csv"));
  expect(header.slice(0, 7)).toEqual(["region", "product", "week", "cutoff", "actual", "blend", "decision"]);
  const first = ROWS.slice(0, 3);
  expect(expected[0].slice(2, 5)).toEqual([
    first[2][WEEK],
    first[2][CUTOFF],
    String(first.reduce((total, row) => total + Number(row[ACTUAL]), 0)),
  ]);

  const job = { inputs: [path("today.csv")], state: path("state"), out: path("out.csv"), latest: true };
  let scored = 0;
  for (const [n, today] of [...new Set(ROWS.map((row) => row[CUTOFF]))].slice(-6).entries()) {
    const isGiven = (row) => row[CUTOFF] === today || (row[CUTOFF] < today && n === 0);
    const forecasts = ROWS.filter(isGiven).map((row) => (row[WEEK] > today ? row.with(ACTUAL, "") : row));
    const sales = new Map(
      ROWS.filter((row) => row[WEEK] === today).map((row) => [String(row.slice(0, 2)), row]),
    );
    const bare = [...sales.values()].map((row) =>
      row.map((cell, at) => (at < CUTOFF || at === ACTUAL ? cell : "")),
    );
    writeFileSync(path("today.csv"), csv([...forecasts, ...bare]));
    scored = (await runBlend({ ...job, ...(n === 0 && ORDERS) })).summary.scored;
    const numbers = (rows) => rows.flatMap((row) => row.slice(5, 7).map(Number));
    const due = numbers(expected.filter((row) => row[3] === today));
    expect(numbers(linesOf(path("out.csv")).slice(1))).toEqual(due.map((value) => expect.closeTo(value, 5)));
  }
  expect(scored).toBe(whole.summary.scored);
  await expect(runBlend({ ...job, leadTime: 2 })).rejects.toThrow("contradicts the saved state");
});
