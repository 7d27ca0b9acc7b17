import { join } from "node:path";
import { blend } from "@noregret/forecasters";
import { describe, expect, it } from "vitest";
import { byName, file, folder, iso, plain, read, refusal } from "../../test/files.ts";
import { readForecasts } from "../index.ts";

const readAll = (files, options) => {
  const root = folder(files);
  return readForecasts(
    Object.keys(files).map((name) => join(root, name)),
    options,
  );
};

describe("Nixtla's columns", () => {
  const text = "unique_id,ds,y,a,a-median,a-lo-80,a-hi-80,b,b-lo-80,b-hi-80\nx,1,5,4.5,4,1,9,6,2,8\n";

  it("are one expert for each model, and quantiles under the loss for those", async () => {
    expect(byName((await read(text)).table)).toEqual({ a: [4.5], b: [6] });
    const { table, habits } = await read(text, { loss: "wis", earlier: {} });
    expect([table.target.levels, byName(table)]).toEqual([
      [0.1, 0.5, 0.9],
      { a: [[1, 4, 9]], b: [[2, 6, 8]] },
    ]);
    expect((await read(text, { earlier: habits })).table.target).toEqual(table.target);
  });

  it("are quantiles as _ql, unless a state or a loss for points has them as experts", async () => {
    const one = "y,a_ql0.9,b_ql0.9\n5,8,9\n";
    expect((await read(one)).table.target.levels).toEqual([0.9]);
    for (const options of [{ loss: "pinball:0.9" }, { knownExperts: ["a_ql0.9"] }])
      expect((await read(one, options)).table.experts.names).toEqual(["a_ql0.9", "b_ql0.9"]);
  });
});

it.each(["y,a_q0,a_q0.5,a_q1", "y,a_p0,a_p50,a_p100"])("reads the levels 0 and 1 from %s", async (header) => {
  expect((await read(`${header}\n4,2,5,8\n`)).table.target.levels).toEqual([0, 0.5, 1]);
});

describe("scoringutils' tables", () => {
  it("have draws, in any number, that become quantiles", async () => {
    const { table } = await read(
      "t,model,sample_id,predicted,observed\n1,a,1,20,5\n1,a,2,0,5\n1,a,3,10,5\n1,b,7,4,5\n1,b,9,6,5\n",
    );
    const { a, b } = byName(table);
    expect([0, 9, 18].map((at) => [table.target.levels[at], a[0][at], b[0][at]])).toEqual([
      [0.05, 1, 4.1],
      [0.5, 10, 5],
      [0.95, 19, 5.9],
    ]);
  });

  it("are not seen where each sample has its own outcome", async () => {
    const { table } = await read(
      "t,model,sample_id,predicted,observed\n1,a,1,4,5\n1,a,2,7,6\n1,b,1,3,5\n1,b,2,8,6\n",
      { series: "none" },
    );
    expect(byName(table)).toEqual({ a: [4, 7], b: [3, 8] });
  });

  it.each(["predicted_label", "weather"])("have a row for each class, in the column %s", async (name) => {
    const rows = "1,a,none,0.75,rain\n1,a,rain,0.25,rain\n1,b,rain,0.5,rain\n1,b,none,0.5,rain\n";
    const dataset = await read(`t,model,${name},predicted,observed\n${rows}`);
    expect(dataset.table.target.classes).toEqual(["none", "rain"]);
    expect(plain(dataset)).toMatchObject({ outcomes: [1], experts: { a: [[0.75, 0.25]], b: [[0.5, 0.5]] } });
  });

  it("have rows with only an outcome, and a series for each type of target", async () => {
    const rows = ["Cases", "Deaths"].flatMap((type, at) => [
      `${type},2024-01-06,${7 + at},NA,NA,NA,NA,NA`,
      `${type},2024-01-13,${9 + at},2024-01-08,1,0.25,6,a`,
      `${type},2024-01-13,${9 + at},2024-01-08,1,0.75,11,a`,
    ]);
    const header =
      "target_type,target_end_date,observed,forecast_date,horizon,quantile_level,predicted,model";
    const { table } = await read([header, ...rows].join("\n"), { issued: "forecast_date" });
    expect([table.experts.names, table.series.names, table.target.levels]).toEqual([
      ["a"],
      ["Cases", "Deaths"],
      [0.25, 0.75],
    ]);
    expect(blend(table).summary.scored).toBe(2);
  });
});

describe("outcomes as codes", () => {
  const text = "y,m_h,m_d,m_a\n0,0.5,0.3,0.2\n2,0.5,0.3,0.2\n";

  it("are never matched to the columns by their order", async () => {
    const { remedies } = await read(text).catch((error) => error);
    expect(remedies).toMatchObject([{ setting: "classes", choices: ["h", "d", "a"] }]);
    expect(plain(await read(text, { classes: ["A", "d", "h"] })).outcomes).toEqual([2, 0]);
    expect(await refusal(read(text, { classes: ["h", "h", "a"] }))).toContain("each of the classes once");
  });

  it("count a tie as half", async () => {
    expect(plain(await read("y,a\nyes,0.5\ntie,0.5\n0.5,0.5\n")).outcomes).toEqual([1, 0.5, 0.5]);
  });
});

describe("modeltime's table", () => {
  const text = [
    ".model_id,.model_desc,.key,.index,.value,.conf_lo,.conf_hi",
    ...[1, 2, 3].map((month) => `NA,ACTUAL,actual,2024-0${month}-01,${month},NA,NA`),
    ...["1,ETS", "2,GLMNET", "3,GLMNET"].flatMap((model, at) =>
      [2, 3].map((month) => `${model},prediction,2024-0${month}-01,${at + 5},0,9`),
    ),
  ].join("\n");

  it("keeps models of one name apart, and was forecast at once unless the user says otherwise", async () => {
    const dataset = await read(text);
    expect(plain(dataset)).toMatchObject({
      outcomes: [1, 2, 3],
      experts: { ETS: [null, 5, 5], "GLMNET 2": [null, 6, 6], "GLMNET 3": [null, 7, 7] },
    });
    expect(iso(dataset.table.origin.values.slice(1))).toEqual(["2024-02-01", "2024-02-01"]);
    expect((await read(text, { delay: 0 })).table.origin).toBeUndefined();
  });

  it("keeps a refitted model's name, in one run or through a state, and its future is an issue of its own", async () => {
    const rows = ['1,"UPDATE: ETS(M,N,N)"', "2,GLMNET", "3,GLMNET"].map(
      (model) => `${model},prediction,2024-04-01,8,0,9`,
    );
    const future = [text.split("\n")[0], ...rows].join("\n");
    const names = ["ETS", "GLMNET 2", "GLMNET 3"];
    const { table } = await readAll({ "test.csv": text, "future.csv": future });
    expect([table.experts.names, iso(table.origin.values.slice(3))]).toEqual([names, ["2024-04-01"]]);
    const { habits } = await read(text, { earlier: {} });
    expect((await read(future, { earlier: habits, knownExperts: names })).table.experts.names).toEqual(names);
  });
});

it("reads fable's keys as series and its .id as the block, and leaves its distributions aside", async () => {
  const rows = ["Work", "Play"].flatMap((key) =>
    [
      [1, "Feb"],
      [1, "Mar"],
      [2, "Mar"],
    ].flatMap(([id, month]) =>
      ["ets", "arima"].map((model) => `${id},${key},${model},2024 ${month},"t(N(1.6, 0.1))",${id + 4}`),
    ),
  );
  const truth = file("Purpose,Month,y\nWork,2024 Feb,1\nWork,2024 Mar,2\nPlay,2024 Feb,3\nPlay,2024 Mar,4\n");
  const { table } = await read([".id,Purpose,.model,Month,y,.mean", ...rows].join("\n"), { truth });
  expect([table.series.names, [...table.outcomes], byName(table).ets]).toEqual([
    ["Work", "Play"],
    [1, 2, 2, 3, 4, 4],
    [5, 5, 6, 5, 5, 6],
  ]);
  expect(iso(table.origin.values.slice(0, 3))).toEqual(["2024-02-01", "2024-02-01", "2024-03-01"]);
});

describe("a file for each model", () => {
  const prophet = (yhat, ds = "2024-01-02") =>
    `ds,yhat,yhat_lower,yhat_upper,y,cutoff\n${ds},${yhat},0,9,5,2024-01-01\n`;

  it("is named for its file, or for its folder where the files are named alike", async () => {
    expect(plain(await readAll({ "flat.csv": prophet(4), "steep.csv": prophet(6) })).experts).toEqual({
      flat: [4],
      steep: [6],
    });
    expect((await readAll({ "p/cv.csv": prophet(4), "q/cv.csv": prophet(6) })).table.experts.names).toEqual([
      "p",
      "q",
    ]);
  });

  it("is not seen in files of different rows, unless a state knows the name", async () => {
    expect(
      (await readAll({ "a.csv": prophet(4), "b.csv": prophet(6, "2024-01-03") })).table.experts.names,
    ).toEqual(["yhat"]);
    expect(
      (await readAll({ "a.csv": prophet(4) }, { knownExperts: ["a", "b"] })).table.experts.names,
    ).toEqual(["a"]);
  });

  it("may hold the components of Prophet's predict()", async () => {
    const text = (yhat) =>
      `ds,trend,yhat_lower,yhat_upper,trend_lower,trend_upper,promo,promo_lower,promo_upper,yhat\n2024-01-02,3,0,9,3,3,1,1,1,${yhat}\n`;
    const dataset = await readAll(
      { "a.csv": text(4), "b.csv": text(6) },
      { truth: file("ds,y\n2024-01-02,5\n") },
    );
    expect(plain(dataset)).toMatchObject({ outcomes: [5], experts: { a: [4], b: [6] } });
  });

  it("gives AutoGluon's quantiles, or its means under a loss for points", async () => {
    const text = (mean) => `item_id,timestamp,mean,0.1,0.5,0.9\nx,2024-01-02,${mean}.5,1,${mean},9\n`;
    const files = { "Chronos.csv": text(4), "ETS.csv": text(6) };
    const truth = file("item_id,timestamp,target\nx,2024-01-02,5\n");
    expect(plain(await readAll(files, { truth })).experts).toEqual({
      Chronos: [[1, 4, 9]],
      ETS: [[1, 6, 9]],
    });
    expect(plain(await readAll(files, { truth, loss: "square" })).experts).toEqual({
      Chronos: [4.5],
      ETS: [6.5],
    });
  });
});

describe("what a tool may add to its table", () => {
  const names = async (text, options = {}) => (await read(text, options)).table.experts.names;

  it("leaves aside Prophet's holidays and regressors, and its components without bounds", async () => {
    const bounded = "ds,y,yhat,yhat_lower,yhat_upper,Easter,Easter_lower,Easter_upper";
    expect(await names(`${bounded}\n2024-01-01,5,6,4,8,1,1,1\n`)).toEqual(["yhat"]);
    expect(await names("ds,y,trend,additive_terms,weekly,yhat\n2024-01-01,5,5,1,1,6\n")).toEqual(["yhat"]);
  });

  it("leaves aside the parameters of Nixtla's distributions, and reads its percentiles", async () => {
    const text = "y,A,A-log_mu,A-mu-1,A-std-1,A-q-10,A-q-90\n5,6,1.8,6,1,4,8\n";
    expect(await names(text)).toEqual(["A"]);
    expect((await read(text, { loss: "wis" })).table.target.levels).toEqual([0.1, 0.5, 0.9]);
  });

  it("takes the id of modeltime's nested forecasts for the series", async () => {
    const rows = [
      "a,ACTUAL,2024-01-01,5",
      "a,ETS,2024-01-01,6",
      "b,ACTUAL,2024-01-01,7",
      "b,ETS,2024-01-01,9",
    ];
    const { table } = await read(`id,.model_desc,.index,.value\n${rows.join("\n")}`);
    expect(table.series.names).toEqual(["a", "b"]);
  });

  it("takes AutoGluon's rows for one issue, whatever their levels", async () => {
    const { table } = await read("item_id,timestamp,y,mean\na,2024-01-01,5,6\na,2024-01-02,5,7\n");
    expect(new Set(table.origin.values).size).toBe(1);
  });

  it("keeps the outcome's name for a later file that has only forecasts", async () => {
    const { habits } = await read("ds,cutoff,y,ETS\n2024-01-02,2024-01-01,5,6\n", { earlier: {} });
    const later = await read("ds,ETS\n2024-01-03,6\n", { earlier: habits, knownExperts: ["ETS"] });
    expect(later.passthrough.outcome.name).toBe("y");
  });

  it("does not take the end of an interval for an offset", async () => {
    const starts = async (...times) =>
      (await read(`time,y,a\n${times.map((time) => `${time},5,6`).join("\n")}`)).table.time.values;
    const [at22, at23] = [22, 23].map((hour) => Date.UTC(2024, 0, 1, hour));
    expect([...(await starts("2024-01-01 22:00-23:00", "2024-01-01 23:00-00:00"))]).toEqual([at22, at23]);
    expect([...(await starts("2024-01-01 17:00-05:00", "2024-01-01 18:00-05:00"))]).toEqual([at22, at23]);
  });

  it.each([
    ["2021", "2020"],
    ["202102", "202101"],
    ["2020 IV", "2020 III"],
  ])("orders an SDMX table by its periods: %s", async (newer, older) => {
    const { time } = (await read(`TIME_PERIOD,y,a\n${newer},5,6\n${older},4,7\n`)).table;
    expect(time.values[0]).toBeGreaterThan(time.values[1]);
  });
});
