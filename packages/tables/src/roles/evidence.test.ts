import { describe, expect, it } from "vitest";
import { file, read, refusal } from "../../test/files.ts";

const outcome = (row) => 1000 + ((row * 37) % 101);
const near = (row, seed = 5) => outcome(row) + ((row * seed) % 7) - 3;
const day = (row) => `2024-01-${String(row + 1).padStart(2, "0")}`;
const lines = (length, line) => Array.from({ length }, (_, row) => line(row)).join("\n");
const withColumn = (name, cell, length = 30) =>
  `date,y,a,b,${name}\n${lines(length, (row) => [day(row), outcome(row), near(row, 2) + 0.5, near(row, 3) - 1.5, cell(row)])}`;
const experts = async (text, options = {}) => (await read(text, options)).table.experts.names;
/** The list that the one stop offers. Pasting it must end the questions. */
async function offered(text, options = {}) {
  const { code, remedies } = await read(text, options).catch((error) => error);
  expect([code, remedies?.[0].setting]).toEqual(["not-a-forecast", "experts"]);
  const { value } = remedies[0];
  if (value) expect(await experts(text, { ...options, experts: value })).toEqual(value);
  return value;
}
/** Columns that all lie as close to the outcome, so that only their names can tell them apart. */
const named = (header) =>
  `${header}\n${lines(30, (row) => header.split(",").map((_, at) => (at === 0 ? outcome(row) : near(row, 1 + (at % 6)) + 0.25)))}`;

describe("the index of a filtered table", () => {
  const rows = "3,2024-01-01,1000,990\n7,2024-01-02,1005,995\n8,2024-01-03,1001,999\n";

  it.each(["X", "X.1", "V1", "...1", "Unnamed: 0.1", "rownames"])("is ignored as %s", async (name) => {
    expect(await experts(`${name},date,y,a\n${rows}`)).toEqual(["a"]);
  });

  it("is ignored when it was saved twice, and asked about when it was sorted", async () => {
    expect(await experts("X.1,X,y,a\n1,3,5,6\n2,7,5,6\n")).toEqual(["a"]);
    expect(await refusal(read("X,y,a\n7,5,6\n3,5,6\n"))).toContain("row index");
  });

  it("is not seen in the first of a family of experts", async () => {
    expect(await experts("X1,X2,y\n3,4,5\n7,8,9\n")).toEqual(["X1", "X2"]);
  });
});

describe("numbers that are no forecast", () => {
  it.each([
    ["Jahr", () => 2024],
    ["KW", (row) => 1 + Math.floor(row / 7)],
  ])("are labels: %s", async (name, cell) => {
    expect(await experts(withColumn(name, cell))).toEqual(["a", "b"]);
  });

  it.each([
    ["lag", () => 1],
    ["Filiale", () => 44],
    ["capacity", () => 5000.5],
    ["staff", (row) => 3 + (row % 4)],
    ["sent", outcome],
    ["fahrenheit", (row) => (outcome(row) * 1.8 + 32).toFixed(1)],
    ["thousands", (row) => Math.fround(outcome(row) / 1000)],
    ["shortfall", (row) => 2000 - outcome(row)],
    ["rebate", (row) => (row % 5) / 20],
    ["mean_temp", (row) => 12.5 + (row % 3)],
    ["x1", (row) => 700.5 + (row % 3)],
    ["c", () => 5000],
    ["high", (row) => 24.5 + (row % 3)],
    ["b2", (row) => (row % 5) / 20],
    ["audited", (row) => (row < 15 ? outcome(row) : "")],
    ["provisional", (row) => outcome(row) + (row === 9 ? 25 : 0)],
    ["a_error", () => -0.5],
    ["abs_err", (row) => row / 7],
    ["residuals", (row) => row / 7],
    ["a_mape", (row) => (row % 3) / 7],
    ["arima_mape", (row) => (row % 3) / 7],
    ["restock", (row) => outcome(row) + ((row % 3) - 1) / 10],
    ["emissions", (row) => near(row) * 0.4],
    ["anna", (row) => near(row) + 1000],
    ["anna", () => 0],
    ["a_high", near],
    ["a_spread", near],
    ["xgb_train_seconds", (row) => 940.5 + (row % 7)],
    ["orders", near],
  ])("are asked about, unless they are listed or known: %s", async (name, cell) => {
    const text = withColumn(name, cell);
    expect(await offered(text)).toEqual(["a", "b"]);
    expect(await experts(text, { experts: ["a", name] })).toEqual(["a", name]);
    expect(await experts(text, { knownExperts: [name] })).toContain(name);
  });

  it.each([
    ["anna", (row) => near(row) + 4],
    ["anna", (row) => (row === 9 ? 1e9 : near(row))],
    ["anna", (row) => (row < 15 ? near(row) : near(row) * 1000)],
    ["anna", (row) => (row % 2 ? near(row) : "")],
    ["AutoETS", (row) => near(row) * 1000],
    ["LGBMRegressor", (row) => 2000 - near(row)],
    ["model_bad", (row) => near(row) + 500],
    ["naive", (row) => outcome(row + 1)],
    ["moving_average_7", () => 1050],
    ["zero", () => 0],
    ["model c", () => 5000],
    ["constant", () => 5],
    ["lgbm_mae", near],
    ["error correction", near],
  ])("are not seen in a bad forecast: %s, case %#", async (name, cell) => {
    expect(await experts(withColumn(name, cell))).toEqual(["a", "b", name]);
  });

  it("are all named in one message, whose advice keeps what was already left out", async () => {
    const text = withColumn("a_error,shipped,rebate", (row) => [row % 2, outcome(row), (row % 5) / 20]);
    const { code, remedies } = await read(text, { ignore: ["b"] }).catch((error) => error);
    expect([code, ...remedies.map(({ value }) => value)]).toEqual([
      "not-a-forecast",
      ["a"],
      ["b", "a_error", "shipped", "rebate"],
    ]);
    expect(await experts(text, { ignore: remedies[1].value })).toEqual(["a"]);
  });

  it("leave a state's experts on the list, though today's file lacks one", async () => {
    const { remedies } = await read(withColumn("shipped", outcome), { knownExperts: ["a", "c"] }).catch(
      (error) => error,
    );
    expect(remedies[0].value).toEqual(["a", "b", "c"]);
  });

  it("cannot outvote the one forecast", async () => {
    const text = `y,p,q,r,anna\n${lines(30, (row) => [outcome(row), 0.5 + (row % 3), 4.5 + (row % 5), (row * 3) % 11, near(row)])}`;
    expect(await offered(text)).toEqual(["anna"]);
  });

  it("get no list where two columns are far apart, since the closer may be a revised outcome", async () => {
    const text = `y,p,q\n${lines(30, (row) => [outcome(row), outcome(row) + ((row % 3) - 1) / 10, near(row)])}`;
    expect(await offered(text)).toBeUndefined();
  });

  it("include a flag and a column that moves the other way, though both are as close as the forecasts", async () => {
    const y = (row) => (row * 7) % 4;
    const text = (cell) =>
      `y,a,b,c\n${lines(40, (row) => [y(row), y(row) + (row % 3) - 0.9, y(row) + (row % 5) / 2 - 1, cell(row)])}`;
    expect(await refusal(read(text((row) => Number(y(row) > 1))))).toContain('"c" holds only 0 and 1');
    expect(await refusal(read(text((row) => 2 - y(row) / 3 + (row % 3) / 10)))).toContain(
      '"c" moves against',
    );
  });

  it("are not seen in votes on an event", async () => {
    const text = `y,a,b\n${lines(30, (row) => [row % 2, row % 5 ? row % 2 : 1, row % 3 ? row % 2 : 0])}`;
    expect(await experts(text)).toEqual(["a", "b"]);
  });

  it("are judged against the outcomes of a truth file", async () => {
    const truth = file(`date,y\n${lines(12, (row) => [day(row), outcome(row)])}`);
    const text = `date,a,sent\n${lines(12, (row) => [day(row), near(row), outcome(row)])}`;
    expect(await refusal(read(text, { truth }))).toContain('"sent" is a copy of the outcome');
  });

  it("include the complement of an event", async () => {
    const text = `y,elo,lost\n${lines(12, (row) => [row % 2, 0.3 + (row % 3) / 10, 1 - (row % 2)])}`;
    expect(await refusal(read(text))).toContain('"lost" is a copy of the outcome');
  });

  it("are not seen in a good forecast of a steep trend, nor among the models of a long table", async () => {
    expect(await experts(`y,anna\n${lines(30, (row) => [row * 1e4, row * 1e4 + (row % 3)])}`)).toEqual([
      "anna",
    ]);
    expect(
      await experts(
        `date,model,value,y\n${lines(12, (row) => [day(row), "oracle", outcome(row), outcome(row)])}`,
      ),
    ).toEqual(["oracle"]);
  });

  it("are found in a panel whose series differ in size, where one as close as the others passes", async () => {
    const panel = (cell) =>
      `store,date,y,a,anna\n${lines(90, (at) => {
        const [row, size] = [at % 30, 10 ** Math.floor(at / 30)];
        return [`s${size}`, day(row), (outcome(row) * size) / 100, (near(row) * size) / 100, cell(row, size)];
      })}`;
    expect(await refusal(read(panel((row) => 20.5 + (row % 3))))).toContain('"anna" has over 3 times');
    expect(await refusal(read(panel((row) => outcome(row) / 8)))).toContain(
      '"anna" is a copy of the outcome',
    );
    expect(await experts(panel((row, size) => (near(row, 3) * size) / 100))).toContain("anna");
  });

  it("are found among classes and quantiles", async () => {
    const classes = lines(12, (row) => [
      "HDA"[row % 3],
      0.5,
      0.2,
      0.3,
      ...[0, 1, 2].map((at) => +(at === row % 3)),
    ]);
    expect(await refusal(read(`result,a_H,a_D,a_A,ft_H,ft_D,ft_A\n${classes}`))).toContain(
      '{ ignore: ["ft_H","ft_D","ft_A"] }',
    );
    const levels = lines(24, (at) => [
      day(at >> 1),
      at % 2 ? 0.9 : 0.1,
      outcome(at >> 1),
      near(at >> 1) + (at % 2),
      outcome(at >> 1),
    ]);
    expect(await refusal(read(`date,quantile,y,a,sold\n${levels}`))).toContain(
      '"sold" is a copy of the outcome',
    );
  });

  it("are not seen in a naive forecast of a rate that seldom changes", async () => {
    const rate = (row) => outcome(Math.floor(row / 25));
    expect(await experts(`y,anna\n${lines(750, (row) => [rate(row + 1), rate(row)])}`)).toEqual(["anna"]);
  });

  it("are not judged by a few rows", async () => {
    expect(await experts(withColumn("anna", () => 5, 4))).toContain("anna");
  });
});

describe("names", () => {
  it.each([
    [
      "Load (MW),Load Forecast (MW),Net Generation,Hydro (MW),ARIMA (MW)",
      ["Load Forecast (MW)", "ARIMA (MW)"],
    ],
    ["y_true,pred_ridge,y_pred,rating_gap,naive", ["pred_ridge", "y_pred", "naive"]],
    ["Actual,Forecast,Last_Year,Forecast_Accuracy,Forecast_Upper", ["Forecast"]],
    ["Demand_Outturn,Demand_Forecast,Solar_Estimate", ["Demand_Forecast"]],
    ["actual_home_goals,pred_home_goals,actual_away_goals,pred_away_goals", ["pred_home_goals"]],
    ["Realiz1,panel,Realiz2,gdp_revised", ["panel"]],
    ["y,Panel_Step1,Panel_Step5,Bench_Step1,Bench_Step5", ["Panel_Step1", "Bench_Step1"]],
    ["y,ets (t+1),ets (t+2)", ["ets (t+1)"]],
    ["y,forecast_7d,forecast_24h", ["forecast_24h"]],
    ["y,gfs_day1,gfs_day5", ["gfs_day1"]],
    ["y,gfs_24h,gfs_120h", ["gfs_24h"]],
    ["y,gfs_f024,gfs_f120", ["gfs_f024"]],
    ["advance,second,third,nowcaster", ["nowcaster"]],
    ["gdp_first_estimate,gdp_final_estimate,bank_forecast", ["bank_forecast"]],
    ["Ist,Prognose,Prognose_unten,Prognose_oben", ["Prognose"]],
    ["home_goals,away_goals,pred_home_goals,pred_away_goals", ["pred_home_goals"]],
    ["obs_tmax,obs_tmin,gfs_tmax,gfs_tmin", ["gfs_tmax"]],
    ["y,day_ahead,week_ahead", ["day_ahead"]],
    ["y,Forecast Lag 1,Forecast Lag 3", ["Forecast Lag 1"]],
  ])("show the forecasts in %s", async (header, expected) => {
    expect(await offered(named(header), { outcome: header.split(",")[0] })).toEqual(expected);
  });

  it.each([
    "y,ForecastPro,RBF,ForcX,AAM1,AAM2,SINGLE,WINTER",
    "y,forecast_north,forecast_south,arima",
    "Actual Sales,Sales Forecast,Stat Forecast,Marketing Forecast",
    "sales,ERP Fcst,Prophet,Planner",
    "sales,demand_forecast,vendor_prediction",
    "Actual Total Load,Day-ahead Total Load Forecast,Own Load Forecast",
    "y,ma_7d,ma_28d,lag_1,lag_7,mlp_h32,mlp_h64",
  ])("raise no question in %s", async (header) => {
    expect(await experts(named(header))).toEqual(header.split(",").slice(1));
  });
});

describe("columns that belong together", () => {
  it("are quantiles where several forecasters rise with the same levels", async () => {
    const { table } = await read("y,a_0.1,a_0.5,a_0.9,b_0.1,b_0.5,b_0.9\n5,1,4,8,2,5,9\n");
    expect([table.target, table.experts.names]).toEqual([
      { kind: "quantiles", levels: [0.1, 0.5, 0.9] },
      ["a", "b"],
    ]);
  });

  it("are asked about where one does, and are experts where none does", async () => {
    const text = "y,a_0.1,a_0.9\n5,1,8\n";
    expect(await refusal(read(text))).toContain('{ experts: ["a"] }');
    expect((await read(text, { experts: ["a"] })).table.target.kind).toBe("quantiles");
    expect(await experts(`${text}5,8,1\n`)).toEqual(["a_0.1", "a_0.9"]);
  });

  it("are no classes where they are weights, or the two sides of one event", async () => {
    const weights = lines(12, (row) => [
      outcome(row),
      near(row),
      near(row, 2),
      0.25 + row / 100,
      0.75 - row / 100,
    ]);
    expect(await offered(`y,arima,ets,w_arima,w_ets\n${weights}`)).toEqual(["arima", "ets"]);
    expect(await offered("home_won,prob_home,prob_away\n1,0.7,0.3\n0,0.4,0.6\n")).toEqual(["prob_home"]);
  });

  it("are not point forecasts where they are percentages of classes", async () => {
    expect(await refusal(read("y,rf_0,rf_1,rf_2\n1,20,50,30\n2,10,10,80\n"))).toContain("add up to 100");
    expect(await experts("y,lear_1,lear_2\n50,49,51\n")).toEqual(["lear_1", "lear_2"]);
  });
});

it("says why a flag leaves no outcome or no expert", async () => {
  const text = "y,a,b\n1,2,3\n";
  expect(await refusal(read(text, { experts: ["y", "a"] }))).toContain('"y" looks like the outcome');
  expect(await refusal(read(text, { compare: ["a", "b"] }))).toContain("nothing is left to blend");
});
