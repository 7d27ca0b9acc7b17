import { writeFileSync } from "node:fs";
import { createRandom } from "@noregret/core";
import { blendText, statusText } from "@noregret/report";
import { expect, test } from "vitest";
import { blendJson, runBlend, runStatus } from "../src/index.ts";
import { folder } from "./folder.ts";

const date = (day) => new Date(Date.UTC(2024, 2, 1 + day)).toISOString().slice(0, 10);

function row(day, site = "north") {
  const random = createRandom(`${site} ${day}`);
  const actual = 500 + 50 * random.normal();
  const [a, b, c] = [18, 25, 30].map((rmse) => actual + rmse * random.normal());
  return { site, date: date(day), actual, a, b, c };
}

const days = (from, to, make = row) => Array.from({ length: to - from }, (_, i) => make(from + i)).flat();

/** A daily job. Feeding it gives the kinds and subjects of the run's alerts, which `status` must share. */
function job() {
  const at = folder();
  const state = at("job.db");
  async function feed(rows) {
    const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
    writeFileSync(at("in.csv"), lines.join("\n"));
    const outcome = await runBlend({ inputs: [at("in.csv")], state, series: ["site"], rule: "ml-poly" });
    const [{ alerts }, status] = [blendJson(outcome), await runStatus({ state })];
    expect(status.alerts).toEqual(alerts);
    for (const text of [blendText(outcome), statusText(status.targets)]) {
      expect(text.startsWith("ALERT")).toBe(alerts.length > 0);
      expect(text.split("\n").length).toBeLessThanOrEqual(24);
    }
    return alerts.map(({ kind, subject = "" }) => `${kind} ${subject}`.trim());
  }
  return { feed, state };
}

test("a mistyped outcome in today's rows is named, until it is corrected or old", async () => {
  const { feed } = job();
  const mistyped = (day) => ({ ...row(day), actual: 100 * row(day).actual });
  expect(await feed(days(0, 30))).toEqual([]);
  expect(await feed([mistyped(30)])).toEqual([`suspect-outcome north, ${date(30)}`]);
  expect(await feed([row(31)])).toEqual([`suspect-outcome north, ${date(30)}`]);
  expect(await feed([row(30), row(32)])).toEqual([]);
  await feed([mistyped(33)]);
  expect(await feed(days(34, 48))).toEqual([]);
});

test("a week's bias is named, until it is mended", async () => {
  const { feed } = job();
  await feed(days(0, 60));
  expect(await feed(days(60, 67, (day) => ({ ...row(day), a: row(day).a + 25 })))).toEqual(["biased a"]);
  expect(await feed(days(67, 74))).toEqual([]);
});

test("a discontinued series or model raises an alert for a while, and not for ever", async () => {
  const { feed } = job();
  const without = (day) => ({ ...row(day), c: "" });
  await feed([...days(0, 30, (day) => [row(day), row(day, "south")]), { ...row(30, "south"), actual: "" }]);
  expect(await feed(days(30, 35, without))).toEqual(["overdue", "stopped c"]);
  expect(await feed(days(35, 45, without))).toEqual([]);
});

test("times are on the file's own clock", async () => {
  const { feed, state } = job();
  const inTokyo = (day) => ({ ...row(day), date: `${date(day)}T06:00+09:00`, c: day < 6 ? 500 : "" });
  await feed(days(0, 10, inTokyo));
  const text = statusText((await runStatus({ state })).targets).replace(/\s+/g, " ");
  expect(text).toContain(`last forecast was for ${date(5)} 06:00`);
  expect(text).toContain(`Last outcome: ${date(9)} 06:00`);
});
