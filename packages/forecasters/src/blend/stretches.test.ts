import { Stretch } from "@noregret/core/kernels";
import { afterEach, describe, expect, test, vi } from "vitest";
import { METHODS, pick, randomColumns, range } from "../../test/tables.ts";
import { blend, forecastTable, play, resume } from "../index.ts";

const ROWS = 700;

/** Long quiet spells, between everything that ends a stretch or tests one. */
function eventful(count) {
  const columns = randomColumns("stretch", { rows: ROWS, count });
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

const essence = ({ forecasts, status, summary, state }) => [forecasts, status, summary, state];

afterEach(() => vi.restoreAllMocks());

// Asking for each row's weights rules stretches out.
describe.each(METHODS.filter(([, { rule }]) => rule !== "aggregating"))("%s", (_, method) => {
  test("gives the same bits in stretches as round by round", () => {
    for (const count of [1, 2, 5, 10, 37]) {
      const [columns, prior] = eventful(count);
      const options = { ...method, hindsight: false, ...(count === 5 && { prior }) };
      const [fast, slow] = [false, true].map((weights) =>
        blend(forecastTable(columns), { ...options, weights }),
      );
      expect(essence(fast)).toEqual(essence(slow));
    }
  });

  test("leaves the same state, and carries on from it alike", () => {
    const [columns] = eventful(4);
    const [fast, slow] = [false, true].map((weights) => {
      const first = resume(forecastTable(pick(columns, range(0, 200))), null, { ...method, weights });
      return [first, resume(forecastTable(columns), first.state, { ...method, weights })].map(essence);
    });
    expect(fast).toEqual(slow);
  });
});

test.each(["auto", "ml-poly", "eg", "boa", "mean", "median"])("%s does play in stretches", (rule) => {
  const kernel = vi.spyOn(Stretch.prototype, "play");
  play(forecastTable(eventful(5)[0]), { rule });
  expect(kernel).toHaveBeenCalled();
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
