import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { blend } from "@noregret/forecasters";
import { describe, expect, it } from "vitest";
import { byName, folder, iso, plain, refusal } from "../../test/files.ts";
import { readForecasts } from "../index.ts";

const path = (name) => join(import.meta.dirname, "../../test/fixtures", name);
const filesIn = (name) => readdirSync(path(name)).map((file) => path(`${name}/${file}`));
const codeOf = (promise) =>
  promise.then(
    () => "read",
    ({ code }) => code,
  );

it.each([
  [[path("statsforecast/forecast.csv")], path("statsforecast/test.csv")],
  [[path("statsforecast/merged.csv")], undefined],
  [filesIn("sktime/predict"), path("sktime/y.csv")],
  [filesIn("sktime/unnamed"), path("sktime/y.csv")],
  [filesIn("sktime/panel"), path("sktime/panel-y.csv")],
  [filesIn("darts/quantiles"), path("darts/y.csv")],
])("predictions that come with outcomes and no cutoff are asked about, case %#", async (files, truth) => {
  expect(await codeOf(readForecasts(files, { truth }))).toBe("timing-unstated");
  const { summary } = blend((await readForecasts(files, { truth, block: "all" })).table);
  expect([summary.feedback, summary.scored >= 6]).toEqual([false, true]);
});

describe("sktime and darts", () => {
  const interval = [expect.closeTo(131.3215), expect.closeTo(142.6785)];
  const quantiles = interval.toSpliced(1, 0, 137);

  it.each([
    ["predict", "y", undefined, 137],
    ["unnamed", "y", undefined, 137],
    ["panel", "panel-y", undefined, 137],
    ["quantiles", "y", [0.1, 0.5, 0.9], quantiles],
    ["parquet", "y", [0.1, 0.5, 0.9], quantiles],
    ["panel-quantiles", "panel-y", [0.1, 0.5, 0.9], quantiles],
    ["interval", "y", [0.1, 0.9], interval],
  ])("sktime's files are a model each: %s", async (name, truth, levels, first) => {
    const options = { truth: path(`sktime/${truth}.csv`), block: "all" };
    const { table } = await readForecasts(filesIn(`sktime/${name}`), options);
    expect([table.experts.names, table.target.levels]).toEqual([["drift", "last"], levels]);
    expect([byName(table).last[0], table.outcomes[0]]).toEqual([first, 129.9]);
  });

  it.each([
    ["points", undefined],
    ["quantiles", [0.1, 0.5, 0.9]],
  ])("so are darts' %s", async (name, levels) => {
    const { table } = await readForecasts(filesIn(`darts/${name}`), { truth: path("darts/y.csv"), delay: 0 });
    expect([table.experts.names, table.target.levels]).toEqual([["lags12", "lags2"], levels]);
    expect(blend(table).summary.scored).toBe(12);
  });
});

describe("Prophet's backtests beside its futures", () => {
  const saved = (nameOf) => {
    const names = ["flat", "linear"].flatMap((model) => ["cv", "future"].map((kind) => [model, kind]));
    const files = names.map(([model, kind]) => [
      nameOf(model, kind),
      readFileSync(path(`prophet/${model}_${kind}.csv`)),
    ]);
    const root = folder(Object.fromEntries(files));
    return files.map(([name]) => join(root, name));
  };

  it.each([
    (model, kind) => `${model}_${kind}.csv`,
    (model, kind) => `${kind}-${model}.csv`,
    (model, kind) => `${kind}/${model}.csv`,
    (model, kind) => `${model}/${kind}.csv`,
  ])("are two experts, and the future learns from the backtest: %s", async (nameOf) => {
    const { table } = await readForecasts(saved(nameOf));
    const { flat, linear } = byName(table);
    expect(table.experts.names).toEqual(["flat", "linear"]);
    // The fits to the past that predict() begins with are no forecasts.
    expect(iso(table.origin.values.slice(8))).toEqual(["2024-01-24", "2024-01-24"]);
    expect(blend(table).forecasts.value(9)).toBeGreaterThan(0.1 * flat[9] + 0.9 * linear[9]);
  });

  it("find their experts in a state, and stop where the names say nothing", async () => {
    const futures = filesIn("prophet").filter((file) => file.endsWith("future.csv"));
    const knownExperts = ["flat_cv", "linear_cv"];
    expect((await readForecasts(futures, { knownExperts })).table.experts.names).toEqual(knownExperts);
    const unrelated = saved((model, kind) => `${kind === "cv" ? model : `run${model.length}`}.csv`);
    expect(await refusal(readForecasts(unrelated))).toContain(
      'which of "flat", "linear" made "run4", "run6"',
    );
  });
});

describe("fable", () => {
  it.each([
    ["cv-base.csv", { truth: path("fable/truth.csv") }],
    ["cv-readr.csv", { truth: path("fable/truth.csv") }],
    ["cv.parquet", { truth: path("fable/truth.parquet"), outcome: "Trips" }],
  ])("has numbered keys, and numbers .id within each: %s", async (name, options) => {
    const { table } = await readForecasts([path(`fable/${name}`)], options);
    const firsts = [0, 1].map((series) => table.series.index.indexOf(series));
    expect([table.series.names, table.experts.names]).toEqual([
      ["11", "12"],
      ["naive", "mean"],
    ]);
    expect(iso(firsts.map((row) => table.origin.values[row]))).toEqual(["2020-07-01", "2020-10-01"]);
    expect(byName(table).naive[0]).toBe(106.2);
  });

  it("has distributions and intervals whose commas write.csv leaves bare", async () => {
    const dataset = await readForecasts([path("fable/hilo-base.csv")], { truth: path("fable/truth.csv") });
    expect(plain(dataset).experts.naive[0]).toBe(116.440627832237);
  });
});

it("decimals keep every digit of an id, and are numbers otherwise", async () => {
  const dataset = await readForecasts([path("arrow/decimals.parquet")]);
  const store = "1000000000000000000000001";
  expect(dataset.table.series.names).toEqual([`9007199254740992 / ${store}`, `9007199254740993 / ${store}`]);
  expect(plain(dataset)).toMatchObject({
    outcomes: [1.25, -2.5, null, 4],
    experts: { a: [1.1, 2.2, 3.3, 4.4] },
  });
});
