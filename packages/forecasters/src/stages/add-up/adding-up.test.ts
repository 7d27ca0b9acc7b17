import { createRandom } from "@noregret/core";
import { describe, expect, test } from "vitest";
import { blend, forecastTable, parseState, resume } from "../../index.ts";
import { scorePeriod } from "../../internal.ts";

const LEAVES = ["North,Tea", "North,Coffee", "South,Tea", "South,Coffee"].map((name) => name.split(","));
const ALL = ["Total", "North", "South"].flatMap((region) =>
  ["Total", "Tea", "Coffee"].map((item) => [region, item]),
);
const covers = (keys, leaf) => keys.every((key, at) => key === "Total" || key === leaf[at]);

/** A row for each series and time. `sells` says when a leaf is on sale, and `edit` changes a row. */
function history({ times = 12, sells = () => true, edit = (row) => row } = {}) {
  const random = createRandom("sales");
  return Array.from({ length: times }, (_, time) => {
    const sold = LEAVES.map((leaf, at) => ({ leaf, mean: 50 * (at + 1), noise: 5 * random.normal() })).filter(
      ({ leaf }) => sells(leaf, time),
    );
    return ALL.flatMap((keys) => {
      const parts = sold.filter(({ leaf }) => covers(keys, leaf));
      const [mean, noise] = ["mean", "noise"].map((field) =>
        parts.reduce((total, part) => total + part[field], 0),
      );
      const [a, b] = [0, 0].map(() => mean * (1 + 0.1 * random.normal()));
      return parts.length > 0 ? edit({ keys, time, outcome: mean + noise, a, b }) : [];
    });
  }).flat();
}

function tableOf(rows, seriesOf = ({ keys }) => ({ region: keys[0], item: keys[1] })) {
  const column = (of) => rows.map(of);
  const series = Object.keys(seriesOf(rows[0])).map((name) => [name, column((row) => seriesOf(row)[name])]);
  return forecastTable({
    series: Object.fromEntries(series),
    time: column(({ time }) => time),
    outcomes: column(({ outcome }) => outcome),
    experts: { a: column(({ a }) => a), b: column(({ b }) => b) },
  });
}

/** The largest gap between a total's blend and those of its leaves. */
function largestGap(rows, { forecasts }) {
  const isLeaf = ({ keys }) => !keys.includes("Total");
  const gaps = rows.map((total, at) =>
    rows.reduce(
      (gap, row, i) =>
        gap -
        (isLeaf(row) && row.time === total.time && covers(total.keys, row.keys) ? forecasts.value(i) : 0),
      forecasts.value(at),
    ),
  );
  return Math.max(...gaps.map(Math.abs));
}

const unmarked = (keys) => keys.filter((key) => key !== "Total");

test.each([
  ["Total", undefined],
  ["fable's mark", ({ keys }) => ({ ...keys.map((key) => key.replace("Total", "<aggregated>")) })],
  ["blanks", ({ keys }) => ({ ...keys.map((key) => key.replace("Total", "")) })],
  ["a mark in another language", ({ keys }) => ({ ...keys.map((key) => key.replace("Total", "Gesamt")) })],
  ["Nixtla's ids", ({ keys }) => ({ id: ["Britain", ...unmarked(keys)].join("/") })],
  ["ids with a total apart", ({ keys }) => ({ id: unmarked(keys).join("_") || "Total" })],
])("crossed groups that are labelled with %s add up", (_, seriesOf) => {
  const rows = history();
  const result = blend(tableOf(rows, seriesOf), { addUp: true });
  expect(result.summary.hierarchy).toMatchObject({ leaves: 4, sums: 5, notSums: [] });
  expect(largestGap(rows, result)).toBeLessThan(1e-9);
});

test("the levels are scored before and after, in a period too, and intervals lie around the final blend", () => {
  const table = tableOf(history());
  const [plain, added] = [false, true].map((addUp) => blend(table, { addUp, weights: true, level: [80] }));
  expect(largestGap(history(), plain)).toBeGreaterThan(10);
  for (const narrow of [(result) => result, (result) => scorePeriod(table, result, (row) => row >= 54)]) {
    const [before, after] = [plain, added].map((result) => narrow(result).summary);
    expect(after.hierarchy.levels.map(({ name, series }) => [name, series])).toEqual([
      ["total", 1],
      ["item", 2],
      ["region", 2],
      ["region, item", 4],
    ]);
    expect(after.hierarchy.levels[0].unreconciledMeanLoss).toBeCloseTo(before.series[0].meanLoss, 8);
    expect(after.hierarchy.levels[0].meanLoss).toBeCloseTo(after.series[0].meanLoss, 8);
    expect(after.meanLoss).toBeLessThan(before.meanLoss);
  }
  expect(added.summary.certificate.regret).toBeLessThanOrEqual(added.summary.certificate.bound);
  expect(added.quantiles.vector(0)).toEqual([
    expect.any(Number),
    expect.closeTo(added.forecasts.value(0), 8),
    expect.any(Number),
  ]);
});

test("a total that is not a sum is named, and left as it was", () => {
  const table = tableOf(
    history({
      edit: (row) => (String(row.keys) === "North,Total" ? { ...row, outcome: row.outcome + 9 } : row),
    }),
  );
  const [plain, added] = [false, true].map((addUp) => blend(table, { addUp }));
  expect(added.summary.hierarchy).toMatchObject({ sums: 4, notSums: ["North / Total"] });
  expect(added.summary.series[3]).toMatchObject({
    name: "North / Total",
    meanLoss: plain.summary.series[3].meanLoss,
  });
});

test("totals that keep being too high stop pulling their parts up", () => {
  const biased = (row) => (row.keys.includes("Total") ? { ...row, a: 1.5 * row.a, b: 1.5 * row.b } : row);
  const { forecasts } = blend(tableOf(history({ edit: biased })), { addUp: true, rule: "mean" });
  expect(forecasts.value(0)).toBeGreaterThan(650);
  expect(forecasts.value(99)).toBeLessThan(570);
});

test("a leaf that has no forecast stands in with its latest outcome, and does not inflate the others", () => {
  const exact = ({ keys, time }) => {
    const mean = LEAVES.reduce((total, leaf, at) => total + (covers(keys, leaf) ? 50 * (at + 1) : 0), 0);
    const forecast = String(keys) === "South,Coffee" && time > 1 ? null : mean;
    return { keys, time, outcome: mean, a: forecast, b: forecast };
  };
  const rows = history({ times: 5, edit: exact });
  const { forecasts } = blend(tableOf(rows), { addUp: true });
  expect(forecasts.values()).toEqual(rows.map(({ a }) => a && expect.closeTo(a, 6)));
});

test.each([
  ["dated cutoffs", (day) => (time) => ({ time: day(time), cutoff: day(time - 1) }), {}],
  ["a delay", () => (time) => ({ time }), { timing: { delay: 1 } }],
])("a new series adds up from its first row, under %s", (_, timing, options) => {
  const rows = history({ sells: (leaf, time) => String(leaf) !== "North,Tea" || time >= 5 });
  const times = rows.map(({ time }) => timing((week) => new Date(Date.UTC(2025, 0, 6 + 7 * week)))(time));
  const columns = Object.keys(times[0]).map((name) => [name, times.map((each) => each[name])]);
  const { time, origin } = forecastTable({
    ...Object.fromEntries(columns),
    outcomes: rows.map(() => 0),
    experts: { a: rows.map(() => 0) },
  });
  expect(
    largestGap(rows, blend({ ...tableOf(rows), time, origin }, { addUp: true, ...options })),
  ).toBeLessThan(1e-9);
});

test("no blend uses an outcome of its own time or a later one", () => {
  const doubled = (row) => (row.time >= 6 ? { ...row, outcome: 2 * row.outcome } : row);
  const [a, b] = [history(), history({ edit: doubled })].map((rows) =>
    blend(tableOf(rows), { addUp: true }).forecasts.values(),
  );
  expect(b.slice(0, 63)).toEqual(a.slice(0, 63));
});

test.each([
  [{ loss: "pinball:0.9" }, history(), "the quantiles of parts do not add up"],
  [{ max: 900 }, history(), "cannot go with `max`"],
  [
    {},
    history().filter(({ keys }) => !keys.includes("Total")),
    "no series is named as the total of others. Give each total",
  ],
  [
    {},
    history({ edit: (row) => ({ ...row, outcome: 1 + row.time }) }),
    '"Total / Total" is named like a total, but',
  ],
])("adding up is refused, case %#", (options, rows, words) => {
  expect(() => blend(tableOf(rows), { addUp: true, ...options })).toThrow(words);
});

describe("with a saved state", () => {
  /** A run for each time from the fourth on, with that time's forecasts and the outcomes of the time before. */
  function mornings(rows, times) {
    let state: unknown;
    return Array.from({ length: times - 3 }, (_, n) => {
      const today = rows.filter(({ time }) => time === n + 3).map((row) => ({ ...row, outcome: null }));
      const known = rows.filter(({ time }) => (state ? time === n + 2 : time < 3));
      const result = resume(tableOf([...today, ...known]), state, state ? {} : { addUp: true });
      state = parseState(JSON.parse(JSON.stringify(result.state)));
      return { today, result };
    });
  }

  test("series come and go, and each morning's blends are those of one run", () => {
    const sells = (leaf, time) =>
      String(leaf) === "North,Tea" ? time >= 5 : String(leaf) !== "South,Tea" || time < 9;
    const rows = history({ times: 16, sells });
    const whole = blend(tableOf(rows), { addUp: true }).forecasts.values();
    const runs = mornings(rows, 16);
    for (const { today, result } of runs) {
      const expected = whole.filter((_, row) => rows[row].time === today[0].time);
      expect(result.forecasts.values().slice(0, today.length)).toEqual(
        expected.map((value) => expect.closeTo(value, 6)),
      );
    }
    const { today, result } = runs.at(-1);
    expect(largestGap(today, result)).toBeLessThan(1e-9);
    expect(result.summary.hierarchy).toMatchObject({ leaves: 4, sums: 5 });
  });

  test("a total that stops being a sum is found out", () => {
    const edit = (row) => (row.time > 3 && String(row.keys) === "Total,Tea" ? { ...row, outcome: 999 } : row);
    const found = mornings(history({ edit }), 6).map(({ result }) => result.summary.hierarchy.notSums);
    expect(found).toEqual([[], [], ["Total / Tea"]]);
  });

  test("it cannot be taken up or dropped later", () => {
    const table = tableOf(history());
    for (const addUp of [false, true])
      expect(() => resume(table, resume(table, undefined, { addUp }).state, { addUp: !addUp })).toThrow(
        "Run as before",
      );
  });
});
