import { blend, resume } from "@noregret/forecasters";
import { describe, expect, it } from "vitest";
import { file, iso, read, refusal } from "../../test/files.ts";
import { blendTable, readForecasts } from "../index.ts";

const day = (at) => new Date(Date.UTC(2024, 0, 1 + at)).toISOString().slice(0, 10);
const range = (length, from = 0) => Array.from({ length }, (_, at) => from + at);
const csv = (header, rows) => [header, ...rows].join("\n");
const y = (at) => 100 + ((at * 37) % 23);
const experts = (at) => [y(at) + ((at * 5) % 7) - 2.5, y(at) - ((at * 3) % 11) + 4];
const errorOf = (promise) =>
  promise.then(
    () => undefined,
    (error) => error,
  );

const column = ({ length, columns }, name) =>
  range(length).map(columns.find((each) => each.name === name).at);

describe("folds", () => {
  const rows = (fold, days = range(20)) =>
    days.map((at) => [day(at), fold(Math.floor(at / 5) + 1), y(at), ...experts(at)]);

  it.each([
    ["fold", (fold) => fold],
    ["cv_window", (fold) => fold],
    ["id", (fold) => `Slice0${fold}`],
    ["lot", (fold) => fold],
  ])("under the name %s stop the run, and the advice makes each one issue", async (name, cell) => {
    const text = csv(`date,${name},y,a,b`, rows(cell).reverse());
    const { code, remedies } = await errorOf(read(text));
    expect([code, remedies[0]]).toMatchObject(["timing-unstated", { setting: "block", value: name }]);
    const { table } = await read(text, { block: name });
    expect(iso(table.origin.values).reverse()).toEqual(range(20).map((at) => day(at - (at % 5))));
    expect(table.experts.names).toEqual(["a", "b"]);
  });

  it("are seen in a forecast that holds still, whatever their name", async () => {
    const text = csv(
      "date,lot,y,naive",
      range(15).map((at) => [day(at), "pqr"[Math.floor(at / 5)], y(at), y(at - (at % 5)) + 0.5]),
    );
    expect(await refusal(read(text))).toContain('{ block: "lot" }');
  });

  it("are no series, and need no word if each has one time", async () => {
    expect(await refusal(read(csv("date,fold,y,a,b", rows(String)), { series: "fold" }))).toContain(
      '{ block: "fold" }',
    );
    expect(
      (
        await read(
          csv(
            "date,fold,y,a",
            range(6).map((at) => [day(at), at, y(at), 100.5]),
          ),
        )
      ).table.origin,
    ).toBeUndefined();
  });

  it("learn from earlier folds and not from their own", async () => {
    const forecasts = async (changed) => {
      const cells = rows(String).map((row, at) => (at === changed ? row.with(2, 90) : row));
      const { table } = await read(csv("date,fold,y,a,b", cells), { block: "fold" });
      return [...blend(table, { rule: "ml-poly" }).forecasts.buffer];
    };
    const [before, after] = [await forecasts(), await forecasts(5)];
    expect(after.slice(0, 10)).toEqual(before.slice(0, 10));
    expect(after[10]).not.toBe(before[10]);
  });

  it("keep their start when a later file holds only their end", async () => {
    const part = (days, earlier) =>
      read(csv("date,fold,y,a,b", rows(String, days)), { block: "fold", earlier });
    const { habits } = await part(range(7), {});
    expect(iso((await part(range(4, 7), habits)).table.origin.values)).toEqual([5, 5, 5, 10].map(day));
  });

  it("may overlap, have no time, or be named by the day of their run", async () => {
    const overlapping = await read("t,fold,y,a\n1,1,5,4\n2,1,6,4\n2,2,6,5\n3,2,7,5\n", { block: "fold" });
    expect([...overlapping.table.origin.values]).toEqual([1, 1, 2, 2]);
    expect([
      ...(await read("fold,y,a\n1,5,4\n1,6,4\n2,7,5\n", { block: "fold" })).table.origin.values,
    ]).toEqual([0, 0, 2]);
    const dated = await read(csv("date,run,y,a", [[day(9), day(2), 5, 4]]), { block: "run" });
    expect(iso(dated.table.origin.values)).toEqual([day(2)]);
  });
});

describe("one thing at several leads", () => {
  const leads = (names, outcome = y) =>
    csv(
      "date,kind,y,a,b",
      names.flatMap((name, lead) =>
        range(12, 3 * lead).map((at) => [day(at), name, outcome(at, lead), ...experts(at + lead)]),
      ),
    );

  it.each([
    [["D+1", "D+7"], {}],
    [["D+7"], {}],
    [["near", "far"], {}],
    [["near", "far"], { series: "kind" }],
    [["near", "far"], { series: "none" }],
    [["near", "far"], { series: "none", ignore: ["kind"] }],
  ])("stops as %j with %j, and no value is advised", async (names, options) => {
    const { code, remedies } = await errorOf(read(leads(names), options));
    expect([code, remedies.filter(({ value }) => value !== undefined)]).toEqual(["timing-unstated", []]);
    expect((await read(leads(names), { series: "kind", delay: 6 })).table.series.names).toEqual(names);
  });

  it.each([
    ["some twins", (at, lead) => y(at) + (lead === 2 ? 1 : 0)],
    ["no sales", () => 0],
  ])("is not seen in a panel with %s", async (_, outcome) => {
    expect((await read(leads(["p", "q", "r"], outcome), { series: "kind" })).table.series.names).toHaveLength(
      3,
    );
  });

  it("is not advised away where the steps have an unknown name", async () => {
    const text = csv(
      "date,k,y,a,b",
      range(12).map((at) => [day(at), 1 + (at % 3), y(at), ...experts(at)]),
    );
    expect(await refusal(read(text))).toContain('"k" seems to count steps ahead');
  });

  it("is advised to name its issue date, also once a delay is given", async () => {
    const rows = range(6).flatMap((at) =>
      [1, 2].map((lead) => [day(at + lead), day(at), y(at + lead), 100.5]),
    );
    for (const options of [{}, { delay: 0 }]) {
      const { remedies } = await errorOf(read(csv("date,made,y,a", rows), options));
      expect(remedies[0]).toMatchObject({ setting: "issued", value: "made" });
      expect(remedies.map(({ setting }) => setting)).not.toContain("series");
    }
    // A time after the one taken for the target is no issue date.
    expect((await errorOf(read(csv("about,date,y,a", rows)))).remedies[0].value).toBeUndefined();
  });
});

describe("forecasts without a cutoff", () => {
  const window = (cutoff, cells) =>
    ["p", "q"].flatMap((id, s) =>
      [1, 2].map((h) => [id, day(cutoff + h + s), ...cells(cutoff + s, cutoff + h + s)]),
    );
  const backtest = csv(
    "unique_id,ds,cutoff,y,a,b",
    [0, 2, 4].flatMap((cutoff) => window(cutoff, (made, at) => [day(made), y(at), ...experts(at)])),
  );
  const future = (cutoff) =>
    csv(
      "unique_id,ds,a,b",
      window(cutoff, (_, at) => experts(at)),
    );
  const latest = (dataset, result) => blendTable(dataset, result, result.carried, { latest: true });

  it("are issued after each series' last outcome, and are the latest", async () => {
    const dataset = await readForecasts([file(backtest), file(future(6), "next.csv")]);
    expect(iso(dataset.table.origin.values.slice(12))).toEqual([6, 6, 7, 7].map(day));
    expect(column(latest(dataset, blend(dataset.table)), "ds")).toEqual([7, 8, 8, 9].map(day));
  });

  it("get the same blends through a saved state", async () => {
    const whole = await readForecasts([file(backtest), file(future(6), "next.csv")]);
    const first = await read(backtest, { earlier: {} });
    const { state } = resume(first.table, undefined);
    const next = await read(future(6), { earlier: first.habits, knownExperts: state.experts });
    const expected = column(latest(whole, blend(whole.table)), "blend").map((value) =>
      expect.closeTo(value, 9),
    );
    expect(column(latest(next, resume(next.table, state)), "blend")).toEqual(expected);
  });

  it.each([
    ["2024-01-31", "2024-02-29", "2024-05-31", "2024-04-30"],
    ["2024-01-01", "2024-02-01", "2024-03-01", "2024-02-01"],
  ])("look a whole month ahead where the backtest did: %s", async (cutoff, ds, next, expected) => {
    const { table } = await read(`ds,cutoff,y,a\n${ds},${cutoff},1,2\n${next},,,2\n`);
    expect(iso(table.origin.values)[1]).toBe(expected);
  });

  it("are refused where a cutoff was only left out of a past row", async () => {
    const { table } = await read("t,cutoff,y,a\n2,1,5,4\n3,,5,4\n");
    expect(() => blend(table)).toThrow("cutoff");
  });

  it("leave the latest to the newest issue, or else to each series' last outcome", async () => {
    const times = async (text) => {
      const dataset = await read(text);
      return column(latest(dataset, blend(dataset.table)), "t").map(Number);
    };
    expect(await times("t,origin_date,y,a\n3,1,,4\n4,2,5,4\n5,2,,4\n")).toEqual([4, 5]);
    const lagging = "store,t,y,a\np,1,,4\np,2,5,4\np,3,,4\nq,1,6,4\nq,2,,4\n";
    expect([await times(lagging), await times(`${lagging}q,3,,4\n`)]).toEqual([[3], [3, 2, 3]]);
  });
});

describe("versions of an outcome, beside forecasts without a date of issue", () => {
  const forecasts = csv(
    "date,a,b",
    range(6).map((at) => [day(at), 10, 20]),
  );
  const blends = async (asOf, value, options = {}) => {
    const truth = file(csv("date,as_of,y", [[day(0), day(asOf), value]]));
    const { table } = await read(forecasts, { truth, ...options });
    return [...blend(table, { rule: "ml-poly", timing: options }).forecasts.buffer];
  };

  it("reach only the forecasts that were made after them", async () => {
    expect(await blends(3, 10)).toEqual([15, 15, 15, 10, 10, 10]);
    expect(await blends(3, 10, { delay: 1 })).toEqual([15, 15, 15, 15, 10, 10]);
    expect(await blends(3, 10, { block: 2 })).toEqual([15, 15, 15, 15, 10, 10]);
  });

  it("stop the run where their dates cannot be set beside the times", async () => {
    const truth = file(`t,as_of,y\n1,${day(0)},5\n1,${day(9)},6\n`);
    expect(await refusal(read("t,a\n1,4\n2,4\n", { truth }))).toContain("nothing says which were known");
  });
});
