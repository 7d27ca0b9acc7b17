import { expect, test } from "vitest";
import { blend, createBlender, forecastTable, resume } from "../index.ts";
import { selectRows } from "./select-rows.ts";

const timed = (time) =>
  forecastTable({ time, outcomes: time.map(() => 1), experts: { a: time.map(() => 1) } });

test("ISO text is a date, in UTC unless it has an offset, whose clock time is kept", () => {
  expect(timed(["2024-03-01", "2024-03-01 10:30", "2024-04"]).time).toEqual({
    scale: "calendar",
    values: Float64Array.of(Date.UTC(2024, 2, 1), Date.UTC(2024, 2, 1, 10, 30), Date.UTC(2024, 3, 1)),
  });
  expect(timed(["2024-03-01T00:00+01:00"]).time).toMatchObject({
    values: Float64Array.of(Date.UTC(2024, 1, 29, 23)),
    local: Float64Array.of(Date.UTC(2024, 2, 1)),
  });
});

test.each(["01/02/2024", "2024-02-30", "2024-01-01T25:00"])("%s is refused", (text) => {
  expect(() => timed(["2024-01-01", text])).toThrow(/Row 2: .* is not an ISO date/);
});

test("an option that would do nothing is an error", () => {
  const table = timed([1, 2]);
  for (const call of [
    () => blend(table, { delay: 2 }),
    () => blend(table, { timing: { dealy: 2 } }),
    () => resume(table, undefined, { delay: 2 }),
    () => createBlender({ experts: ["a"], pool: true }),
    () => forecastTable({ outcomes: [1], experts: { a: [1] }, times: [1] }),
  ])
    expect(call).toThrow(expect.objectContaining({ code: "unknown-option" }));
});

const shops = {
  outcomes: [1, 2, 3],
  experts: { a: [1, 2, 3] },
  series: { store: ["north", "south", "north"], item: ["tea", "tea", "milk / 1l"] },
  extra: { holiday: [true, false, null], price: [4, 5, 6] },
};

test("series keep their keys and rows their further columns, also when some rows are selected", () => {
  const table = forecastTable(shops);
  expect(table.series.names).toEqual(["north / tea", "south / tea", "north / milk / 1l"]);
  const { series, extra } = selectRows(table, Int32Array.of(2, 0));
  expect(series).toEqual({
    names: ["north / tea", "north / milk / 1l"],
    index: Int32Array.of(1, 0),
    keys: [
      { name: "store", values: ["north", "north"] },
      { name: "item", values: ["tea", "milk / 1l"] },
    ],
  });
  expect(extra).toEqual({ names: ["holiday", "price"], values: Float64Array.of(Number.NaN, 6, 1, 4) });
});

test("keys that spell one name, and further columns that are short or hold text, are refused", () => {
  const series = { store: ["a / b", "a", "c"], item: ["c", "b / c", "d"] };
  expect(() => forecastTable({ ...shops, series })).toThrow(
    'Row 2: two series would both be called "a / b / c"',
  );
  expect(() => forecastTable({ ...shops, extra: { price: [1, 2] } })).toThrow('"price" has 2 entries');
  expect(() => forecastTable({ ...shops, extra: { price: [1, "2", 3] } })).toThrow('Row 2, "price"');
});
