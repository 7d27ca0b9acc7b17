import { describe, expect, it } from "vitest";
import { read, refusal } from "../../test/files.ts";

const day = (row) => new Date(Date.UTC(2024, 0, 1 + row)).toISOString().slice(0, 10);
const outcome = (row) => 1000 + ((row * 37) % 101);
const forecasts = (row) => [outcome(row) + ((row * 5) % 7), outcome(row) - ((row * 3) % 11)];
const lines = (line) => Array.from({ length: 28 }, (_, row) => line(row)).join("\n");
const fold = (row) => Math.floor(row / 7);

const wide = (name, cell) =>
  `date,${name},y,a,b\n${lines((row) => [day(row), cell(row), outcome(row), ...forecasts(row)])}`;
const long = (name, cell) =>
  `date,${name},y,model,forecast\n${lines((row) =>
    forecasts(row)
      .map((value, model) => [day(row), cell(row), outcome(row), "ab"[model], value])
      .join("\n"),
  )}`;

describe.each([
  ["wide", wide],
  ["long", long],
])("in a %s table", (_, table) => {
  it.each([
    ["k", fold],
    ["backtest_round", fold],
    ["run_id", (row) => 4 - fold(row)],
    ["train_size", (row) => 100 + 7 * fold(row)],
    ["batch", (row) => `B${fold(row)}`],
    ["outer_fold", (row) => "ABCD"[fold(row)]],
  ])("folds under any name stop the run, with or without a list of experts: %s", async (name, cell) => {
    const text = table(name, cell);
    for (const options of [{}, { experts: ["a", "b"] }])
      expect(await refusal(read(text, options))).toContain(`{ block: "${name}" }`);
    const { origin, experts } = (await read(text, { block: name })).table;
    expect([new Set(origin.values).size, experts.names]).toEqual([4, ["a", "b"]]);
  });

  it("so does a count of steps ahead", async () => {
    for (const step of [1, 24]) {
      const text = table("out", (row) => step * (1 + (row % 7)));
      expect(await refusal(read(text))).toContain("count steps ahead");
    }
  });

  it.each([
    ["week_no", fold],
    ["sheet", (row) => `W${fold(row)}`],
    ["shift", (row) => `crew ${Math.floor(Math.sqrt(row))}`],
  ])("other stretches are no folds: %s", async (name, cell) => {
    expect((await read(table(name, cell))).table.experts.names).toEqual(["a", "b"]);
  });
});

it("takes no day of the week for a count of steps", async () => {
  expect((await read(long("wday", (row) => 1 + (row % 7)))).table.experts.names).toEqual(["a", "b"]);
});

it("takes a count that steps once for no fold", async () => {
  const text = wide("sources", (row) => (row < 9 ? 1 : 2));
  expect((await read(text, { experts: ["a", "b"] })).table.origin).toBeUndefined();
});
