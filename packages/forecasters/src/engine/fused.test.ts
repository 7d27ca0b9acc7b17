import { afterEach, describe, expect, test, vi } from "vitest";
import { day, randomColumns, range } from "../../test/tables.ts";
import { blend, forecastTable, play } from "../index.ts";
import { Pipeline } from "./pipeline.ts";

const ROWS = 700;
const FUSED = [{ rule: "ml-poly" }, { rule: "boa" }, { rule: "eg", eta: 0.05 }, { rule: "eg", eta: 50 }];

/** Long quiet spells, between everything that ends a fused loop or tests one. */
function eventful(count) {
  const columns = randomColumns("fused", { rows: ROWS, count });
  const lists = Object.values(columns.experts);
  for (const list of lists) {
    list[7] = columns.outcomes[7];
    list[330] = null;
    list[ROWS - 1] = null;
  }
  columns.outcomes.fill(null, 50, 52);
  columns.outcomes[400] *= 100;
  lists[0][370] = null;
  lists.at(-1)[450] *= -100;
  const time = range(0, ROWS).map((row) => (row === 61 ? 60 : row));
  const series = time.map((t) => (t > 500 && t % 9 > 5 ? "b" : "a"));
  const prior = Object.fromEntries(Object.keys(columns.experts).map((name, k) => [name, 1 + (k % 3)]));
  return [{ ...columns, time, series, labels: time.map((t, row) => `${row - t}`) }, prior];
}

const essence = ({ forecasts, status, summary }) => [forecasts, status, summary, summary.series];

afterEach(() => vi.restoreAllMocks());

// Asking for each row's weights rules the fused loop out.
describe.each(FUSED)("%o", (method) => {
  test("gives the same bits fused as round by round", () => {
    for (const count of [1, 2, 5, 10, 37]) {
      const [columns, prior] = eventful(count);
      const options = { ...method, hindsight: false, ...(count === 5 && { prior }) };
      const [fast, slow] = [false, true].map((weights) =>
        blend(forecastTable(columns), { ...options, weights }),
      );
      expect(essence(fast)).toEqual(essence(slow));
    }
  });

  test("does so in blocks too, and where a delay or a pool keeps outcomes back", () => {
    const [columns] = eventful(5);
    const hourly = { ...columns, time: columns.time.map((t) => day(t / 24)) };
    const pooled = {
      ...columns,
      time: columns.time.map((t) => t >> 1),
      series: columns.time.map((t) => `${t % 2}`),
    };
    for (const [given, options] of [
      [hourly, {}],
      [hourly, { timing: { block: "week" } }],
      [hourly, { timing: { block: "day", delay: 1 } }],
      [{ ...columns, time: undefined, labels: undefined }, { timing: { block: 128 } }],
      [{ ...columns, time: undefined, labels: undefined }, { timing: { block: 300 } }],
      [pooled, { pool: true }],
    ]) {
      const [fast, slow] = [false, true].map((weights) =>
        blend(forecastTable(given), { ...method, ...options, hindsight: false, weights }),
      );
      expect(essence(fast)).toEqual(essence(slow));
    }
  });
});

test.each(FUSED)("under %o, blend leaves few rows to be played one by one, in blocks too", (method) => {
  const single = vi.spyOn(Pipeline.prototype, "predict");
  for (const timing of [undefined, { block: 24 }]) {
    single.mockClear();
    blend(forecastTable(randomColumns("blocks", { rows: ROWS })), { ...method, timing });
    expect(single.mock.calls.flat(2).length).toBeLessThan(ROWS / 5);
  }
});

test("a blend has had feedback if any of its rows, fused or not, could use an outcome", () => {
  const columns = randomColumns("feedback", { rows: 41 });
  for (const list of Object.values(columns.experts)) list[40] = null;
  const feedback = (block) =>
    blend(forecastTable(columns), { rule: "ml-poly", timing: { block } }).summary.feedback;
  expect([20, 40].map(feedback)).toEqual([true, false]);
});

test("an activity of 1 changes no score", () => {
  const columns = randomColumns("rivals", { rows: ROWS, count: 5 });
  const [fast, slow] = [undefined, { e0: Array(ROWS).fill(1) }].map(
    (activity) => blend(forecastTable({ ...columns, activity }), { loss: "absolute" }).summary,
  );
  expect(fast).toEqual(slow);
});

test.each([0, 255, 256, 600, ROWS - 1])(
  "a fault or a gap in row %i is found, though rows are checked late",
  (row) => {
    const columns = randomColumns("late fault", { rows: ROWS });
    const withCell = (value) =>
      forecastTable({ ...columns, experts: { ...columns.experts, e2: columns.experts.e2.with(row, value) } });
    for (const rule of ["auto", "ml-poly", "ogd"]) {
      expect(() => play(withCell(1e80), { rule })).toThrow(`Row ${row + 1}, "e2"`);
      expect(blend(withCell(null), { rule }).summary.certificate.comparator).toBe("own-rounds");
    }
  },
);
