import { readFileSync } from "node:fs";
import { blendText } from "@noregret/report";
import { expect, test } from "vitest";
import { folder } from "../../test/folder.ts";
import { runBlend } from "../index.ts";

const line = (t) => [t, 100 + (t % 5) - 12 * (t % 7 === 3), 101 + (t % 3), 103 - (t % 4), t % 7 === 3];
const csv = (from, to, change = (cells) => cells) =>
  `t,y,ets,arima,holiday\n${Array.from({ length: to - from }, (_, i) => change(line(from + i)).join()).join("\n")}\n`;
const rowsOf = (path) => readFileSync(path, "utf8").trim().split(/\r?\n/);

test("a state remembers given columns and bounds, and the summary says what each column was worth", async () => {
  const at = folder({ "all.csv": csv(0, 300), "first.csv": csv(0, 200), "next.csv": csv(200, 300) });
  const settings = { given: ["holiday"], max: 102, loss: "absolute" };
  const whole = await runBlend({ inputs: [at("all.csv")], ...settings, out: at("whole.csv") });
  expect(blendText(whole).replace(/\s+/g, " ")).toMatch(/knowing holiday lowered the MAE by \d+/);
  await runBlend({ inputs: [at("first.csv")], ...settings, state: at("state") });
  await runBlend({ inputs: [at("next.csv")], state: at("state"), out: at("out.csv") });
  expect(rowsOf(at("out.csv")).slice(1)).toEqual(rowsOf(at("whole.csv")).slice(201));
});

test("the output marks the rows in which a forecast was set aside, if there are any", async () => {
  const mistype = (cells) => (cells[0] === 29 ? [29, "", 10_100, ...cells.slice(3)] : cells);
  const at = folder({ "clean.csv": csv(0, 30), "typo.csv": csv(0, 30, mistype) });
  for (const name of ["clean", "typo"])
    await runBlend({ inputs: [at(`${name}.csv`)], ignore: ["holiday"], out: at(`${name}-out.csv`) });
  expect(rowsOf(at("clean-out.csv"))[0]).toBe("t,y,blend");
  const marks = rowsOf(at("typo-out.csv")).map((row) => row.split(",")[3]);
  expect(marks).toEqual(["set_aside", ...Array(29).fill("false"), "true"]);
});
