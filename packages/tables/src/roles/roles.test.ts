import { describe, expect, it } from "vitest";
import { byName, plain, read, refusal, rolesOf } from "../../test/files.ts";

/** Six days of y, a and b, with one more column. */
const withColumn = (name, cell) =>
  `date,y,a,b,${name}\n${[0, 1, 2, 3, 4, 5].map((row) => `2024-01-0${row + 1},${50 + (row % 2)},50.5,49.5,${cell(row)}\n`).join("")}`;

describe("the outcome", () => {
  it.each(["y", "Actual", "observed", "y_true", "Actual (MW)", "Real price", "a_won", "sales"])(
    "may be called %s",
    async (name) => {
      expect(rolesOf(await read(`m1,${name},m2\n1,2,3\n`))).toEqual({
        m1: "expert",
        [name]: "outcome",
        m2: "expert",
      });
    },
  );

  it("is asked for, with the columns, where no name or two names fit", async () => {
    expect(await refusal(read("u,v\n1,2\n"))).toMatch(/"u", "v".*the option outcome/);
    expect(await refusal(read("y,actual,a\n1,2,3\n"))).toContain('"y", "actual" could each be the outcome');
    expect(await refusal(read("u,v\n1,2\n", { outcome: "w" }))).toContain('`outcome` names "w"');
    expect(plain(await read("u,v\n1,2\n", { outcome: " V" })).outcomes).toEqual([2]);
  });

  it("is not taken for yes or no because of one stray letter", async () => {
    expect(await refusal(read("y,a\n5,1\n6,1\nn,1\n"))).toContain('line 4, column "y": "n" is not a number');
  });

  it.each([
    ["TRUE", "FALSE"],
    ["yes", "No"],
  ])("may be %s or %s", async (one, zero) => {
    expect(plain(await read(`y,a\n${one},0.5\n${zero},0.5\n,0.5\n`)).outcomes).toEqual([1, 0, null]);
    expect(await refusal(read(`y,a\n${one},0.5\nmaybe,0.5\n`))).toContain('line 3, column "y"');
  });
});

describe("a column of numbers that is no forecast", () => {
  it.each([
    ["year", () => 2024],
    ["Hour", () => 12],
    ["id", (row) => 17 * row],
    ["order_id", (row) => 9 - row],
    ["is_holiday", (row) => row % 2],
    ["branch", () => "06"],
    ["index", (row) => row],
  ])("is recognised: %s", async (name, cell) => {
    expect((await read(withColumn(name, cell))).table.experts.names).toEqual(["a", "b"]);
  });

  it.each([
    ["X", (row) => row + 1],
    ["temperature", (row) => row / 3],
    ["week", (row) => row / 3],
    ["a_upper", () => 55.5],
    ["", () => 0.5],
  ])("is asked about: %j", async (name, cell) => {
    const text = withColumn(name, cell);
    expect(await refusal(read(text))).toMatch(/{ experts: \["a","b"\] }.*{ ignore: /);
    const shown = name || "column 5";
    expect((await read(text, { ignore: [shown] })).table.experts.names).toEqual(["a", "b"]);
    expect((await read(text, { experts: ["a", shown] })).table.experts.names).toEqual(["a", shown]);
  });

  it("is not seen in experts with plain names, however they count", async () => {
    const names = [
      ..."abcdefghijklmnopqrstuvwx",
      "day ahead",
      "market",
      "model",
      "lear_1",
      "lear_2",
      "p1",
      "q1",
    ];
    const rows = [1, 2, 3, 4, 5, 6].map((row) => `2024-01-0${row},${row},${names.map(() => row + 1)}`);
    expect((await read(`date,y,${names}\n${rows.join("\n")}`)).table.experts.names).toEqual(names);
  });
});

describe("flags that name forecasts", () => {
  const text = "y,a,b,DNN Ensemble\n1,2,3,4\n";

  it("leave an ensemble among the experts unless it is compared", async () => {
    expect((await read(text)).table.experts.names).toHaveLength(3);
    const { table } = await read(text, { compare: ["dnn ensemble"], ignore: ["b"] });
    expect([byName(table), byName(table, table.compared)]).toEqual([{ a: [2] }, { "DNN Ensemble": [4] }]);
  });

  it.each([
    { experts: ["c"] },
    { compare: ["c"] },
    { ignore: ["c"] },
    { experts: ["a"], compare: ["a"] },
    { outcome: "y", experts: ["y"] },
  ])("refuse %j", async (options) =>
    expect(await refusal(read(text, options))).toMatch(/`(experts|compare|ignore)`/),
  );
});

describe("timing", () => {
  it.each([
    ["cutoff", "cutoff"],
    ["reference_date", "issued"],
    ["origin_date", "issued"],
  ])("honours %s without a flag", async (name, kind) => {
    const { table } = await read(withColumn(name, () => "2023-12-31"));
    expect(table.origin).toMatchObject({ kind, scale: "calendar" });
    expect(table.origin.values[5]).toBe(Date.UTC(2023, 11, 31));
  });

  it.each([
    ["horizon", () => 2],
    ["lead_time", () => 2],
    ["days_ahead", () => 2],
    ["made_on", () => "2023-12-31"],
  ])("refuses %s until a flag states the timing", async (name, cell) => {
    expect(await refusal(read(withColumn(name, cell)))).toMatch(
      /issued.*option cutoff.*option delay.*option block/,
    );
    for (const options of [{ delay: 0 }, { block: "week" }, { time: "none" }, { ignore: [name] }]) {
      expect((await read(withColumn(name, cell), options)).table.experts.names).toEqual(["a", "b"]);
    }
  });

  it("is not settled by making the horizon a series", async () => {
    expect(
      await refusal(
        read(
          withColumn("horizon", () => 2),
          { series: "horizon" },
        ),
      ),
    ).toContain("the option delay");
  });

  it("takes the other time as the target once --issued is given", async () => {
    const dataset = await read("survey,about,y,a\n2020Q1,2020Q3,1,2\n", { issued: "survey" });
    expect([plain(dataset).time, dataset.table.origin.months]).toEqual([["2020-07-01"], 3]);
  });

  it("has no time under --time none, and still copies the date", async () => {
    const dataset = await read("date,y,a\n2024-01-01,1,2\n2024-01-01,3,4\n", { time: "none" });
    expect([dataset.table.time, dataset.table.labels, dataset.describe(1)]).toEqual([
      undefined,
      undefined,
      "2024-01-01",
    ]);
  });

  it("does not take rows as they come when their years go back, nor sort by a month that starts again", async () => {
    expect((await read("year,week,y,a\n2023,12,1,2\n2024,1,1,2\n")).table.time).toBeUndefined();
    expect(await refusal(read("year,week,y,a\n2024,1,1,2\n2023,12,1,2\n"))).toContain(
      "line 3: the rows go back",
    );
    expect(await refusal(read("month,y,a\n10,1,2\n11,1,2\n12,1,2\n1,1,2\n2,1,2\n"))).toContain(
      "starts again",
    );
  });
});

describe("a morning's file", () => {
  it("may have one row, no outcome and a blank expert", async () => {
    const text = "date,y,a,b\n2024-01-01,,20,\n";
    expect(plain(await read(text))).toEqual({ time: ["2024-01-01"], outcomes: [null], experts: { a: [20] } });
    expect(plain(await read(text, { knownExperts: ["a", "b"] })).experts).toEqual({ a: [20], b: [null] });
  });

  it.each(["date,y\n2024-01-01,5\n", "date,y,a\n2024-01-01,5,\n", "date,model,y,value\n2024-01-01,,5,\n"])(
    "may have outcomes only: %j",
    async (text) => {
      expect(plain(await read(text, { knownExperts: ["a"] }))).toMatchObject({
        outcomes: [5],
        experts: { a: [null] },
      });
    },
  );

  it("keeps a known expert whose name and value look like something else", async () => {
    const text = "date,y,a,week\n2024-01-01,,20.5,21\n";
    expect((await read(text, { knownExperts: ["a", "week"] })).table.experts.names).toEqual(["a", "week"]);
  });

  it("keeps class probabilities as such when they are blank", async () => {
    const { table } = await read("date,result,m_H,m_A\n2024-01-01,,,\n", { knownExperts: ["m"] });
    expect([table.target, table.experts.names]).toEqual([{ kind: "classes", classes: ["H", "A"] }, ["m"]]);
  });
});

describe("text stays text", () => {
  it("in a column called __proto__", async () => {
    for (const [text, name] of [
      ["y,__proto__,constructor\n1,2,3\n", "f.csv"],
      ['[{"y":1,"__proto__":2,"constructor":3}]', "f.json"],
    ]) {
      const { experts } = (await read(text, {}, name)).table;
      expect([experts.names, [...experts.values]]).toEqual([
        ["__proto__", "constructor"],
        [2, 3],
      ]);
    }
  });

  it("in a message", async () => {
    const message = await refusal(read("y,a\x1b[2Jé\n1,2\n1,2\n1,\x07\x9b\n"));
    expect(message).toContain("a\\u001b[2Jé");
    expect(message).not.toMatch(/\p{Cc}/u);
  });
});

it.each(["Q", "M", "s"])("codes such as %s13456 name series, and no periods", async (letter) => {
  const rows = [13456, 13457, 23458].flatMap((code, s) =>
    [2, 3, 4].map((day) => `${letter}${code},2024-01-0${day},2024-01-01,${day + s},${day}.5,${s + 2}.25\n`),
  );
  expect(rolesOf(await read(`unique_id,ds,cutoff,y,a,b\n${rows.join("")}`)).unique_id).toBe("series");
});
