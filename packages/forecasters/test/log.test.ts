import { expectClose } from "@noregret/tooling/testing";
import { describe, expect, test } from "vitest";
import { blend, forecastTable, forget, resume, statusOf } from "../src/index.ts";
import { advance, readLog, statusIn } from "../src/internal.ts";
import { packColumn, unpackColumn } from "../src/state/log/packed-column.ts";
import { DAY, day, mapExperts, pick, randomColumns, range } from "./tables.ts";

const columns = { ...randomColumns("log", { rows: 400 }), time: range(0, 400).map(day) };
const LEVEL = { level: [80] };

/** The rows from one day to `today`, which has no outcome yet. */
function morning(today, first = today - 1, all = columns) {
  const part = pick(all, range(first, today + 1));
  return forecastTable({ ...part, outcomes: part.outcomes.with(-1, null) });
}

const newest = ({ forecasts, quantiles }) => [
  forecasts.value(forecasts.length - 1),
  quantiles?.vector(forecasts.length - 1),
];
const sizeOf = (store) => [...store.values()].reduce((total, { length }) => total + length, 0);

/** A daily panel of `series` that are each forecast 4 steps ahead, as rows of plain values. */
function issueOf(cutoff, series) {
  return series.flatMap((name, s) =>
    range(1, 5).map((step) => ({ name, cutoff, time: cutoff + step, at: (7 * s + cutoff + step) % 400 })),
  );
}

/** The table of some such rows, with the outcomes that are known after the day `known`. */
function tableOf(rows, known, hasForecasts = () => true) {
  const part = pick(
    columns,
    rows.map(({ at }) => at),
  );
  return forecastTable({
    ...mapExperts(part, (list) => list.map((x, i) => (hasForecasts(rows[i]) ? x : null))),
    series: rows.map(({ name }) => name),
    time: rows.map(({ time }) => day(time)),
    cutoff: rows.map(({ cutoff }) => day(cutoff)),
    outcomes: rows.map(({ time, off = 0 }, i) => (time <= known ? part.outcomes[i] + off : null)),
  });
}

describe("what a morning costs", () => {
  const series = range(0, 260).map((s) => `item ${s}`);
  const outcomesOf = (time, off) =>
    issueOf(time - 1, series).flatMap((row) => (row.time === time ? { ...row, off } : []));
  const mean = { rule: "mean", carry: false };

  function run(store, cutoff, outcomes, names = series) {
    const read = [];
    const counting = {
      get: (key) => read.push(key) && store.get(key),
      set: store.set.bind(store),
      delete: store.delete.bind(store),
    };
    const rows = [...outcomes, ...issueOf(cutoff, names)];
    const { state } = advance(
      tableOf(rows, cutoff, (row) => row.cutoff === cutoff),
      counting,
      mean,
    ).summary;
    return { replayed: state.replayedIssues, blocks: read.filter((key) => key.startsWith("rows/")).length };
  }

  const start = new Map();
  for (const cutoff of range(0, 12)) run(start, cutoff, cutoff > 0 ? outcomesOf(cutoff) : []);

  /** The 4 blocks whose outcomes have come and, for the alerts, only the last issue's block of each earlier time. */
  const blocksOn = (today) => 4 + (today - 1);

  test("an ordinary one replays nothing, and reads the blocks whose outcomes have come and one of each recent time", () => {
    expect(run(new Map(start), 12, outcomesOf(12))).toEqual({ replayed: 0, blocks: blocksOn(12) });
  });

  test("a new series without history replays nothing", () => {
    expect(run(new Map(start), 12, outcomesOf(12), [...series, "new"])).toEqual({
      replayed: 0,
      blocks: blocksOn(12),
    });
  });

  test("outcomes that come again as they were cost no further reading", () => {
    const store = new Map(start);
    run(
      store,
      12,
      range(1, 13).flatMap((time) => outcomesOf(time)),
    );
    run(
      store,
      13,
      range(1, 14).flatMap((time) => outcomesOf(time)),
    );
    expect(
      run(
        store,
        14,
        range(1, 15).flatMap((time) => outcomesOf(time)),
      ),
    ).toEqual({ replayed: 0, blocks: blocksOn(14) });
  });

  test("revising three days' outcomes replays three issues", () => {
    expect(
      run(
        new Map(start),
        12,
        range(9, 13).flatMap((time) => outcomesOf(time, 1)),
      ).replayed,
    ).toBe(3);
  });
});

test("a panel that gains a series every morning replays one issue at most", () => {
  const store = new Map();
  const replayed = range(0, 20).map((today) => {
    const rows = range(0, today + 1).flatMap((s) =>
      [today - 1, today].flatMap((n) => (n < s ? [] : { s, n })),
    );
    const part = pick(
      columns,
      rows.map(({ s, n }) => 10 * s + n),
    );
    const table = forecastTable({
      ...part,
      series: rows.map(({ s }) => `item ${s}`),
      time: rows.map(({ n }) => day(n)),
      outcomes: part.outcomes.map((y, row) => (rows[row].n < today ? y : null)),
    });
    return advance(table, store).summary.state.replayedIssues;
  });
  expect(Math.max(...replayed)).toBe(1);
});

test("an expert in other units is named on a morning that brings only one outcome", () => {
  const off = mapExperts(columns, (list, name) => (name === "e2" ? list.map((x) => 1000 * x) : list));
  const { summary } = resume(morning(21, 20, off), resume(morning(20, 0, off), undefined).state);
  expect(summary.experts.map(({ timesOff = 0 }) => Math.round(timesOff / 1000))).toEqual([0, 0, 1, 0]);
});

describe("a file with the wrong year", () => {
  const { state } = resume(morning(60, 0), undefined, LEVEL);
  const misdated = (years) =>
    morning(61, 60, { ...columns, time: columns.time.map((time) => new Date(+time + years * 365 * DAY)) });

  test.each([1, 180, -1])("stops the run: %i years off", (years) => {
    expect(() => resume(misdated(years), state)).toThrow(
      expect.objectContaining({
        code: "time-gap",
        remedies: [expect.objectContaining({ setting: "acceptGap" })],
      }),
    );
  });

  test("spoils no later blend even if it was accepted, and can be forgotten", () => {
    const accepted = resume(misdated(180), state, { acceptGap: true }).state;
    const next = resume(morning(61), accepted);
    expect(newest(next)).toEqual(newest(blend(morning(61, 0), LEVEL)));
    const { state: mended, ...forgotten } = forget(next.state, { since: day(1000) });
    expect(forgotten).toEqual({ rows: 2, scored: 1, series: [], beforeLog: 0 });
    expect(statusOf(mended)).toEqual(statusOf(resume(morning(61), state).state));
    expect(() => resume(misdated(180), mended)).toThrow(/mistyped/);
  });
});

test.each([
  ["a pause of 30 days", [0, 1, 2], [32], false],
  ["a pause of 31 days", [0, 1, 2], [33], true],
  ["a pause like an earlier one", [0, 1, 90, 91], [250], false],
  ["a second year", [0], [366], false],
  ["a year's gap in months", [0, 31, 60], [456], true],
  ["a slower series", [0, 1, 2], [33, 64, 95], false],
])("%s", (_, before, after, stops) => {
  const table = (days) => forecastTable({ ...pick(columns, range(0, days.length)), time: days.map(day) });
  const goOn = () => resume(table(after), resume(table(before), undefined).state);
  if (stops) expect(goOn).toThrow(/any gap so far/);
  else expect(goOn().summary.scored).toBe(before.length + after.length);
});

test("an outcome times 1,000 that is corrected after two weeks leaves no trace in the scores", () => {
  const typo = { ...columns, outcomes: columns.outcomes.with(30, 1000 * columns.outcomes[30]) };
  const store = new Map();
  for (const today of range(29, 46)) advance(morning(today, today === 29 ? 0 : today - 1, typo), store);
  const corrected = advance(morning(46, 30), store);
  const unbroken = blend(morning(46, 0));
  expect(newest(corrected)).toEqual(newest(unbroken));
  const issued = readLog(store).forecasts.values().slice(0, 46);
  const status = statusIn(store);
  expectClose(
    status.meanLoss,
    issued.reduce((sum, x, row) => sum + (x - columns.outcomes[row]) ** 2, 0) / 46,
    1e-13,
  );
  expectClose(status.baselines.mean, unbroken.summary.baselines.mean, 1e-13);
});

test("beside a daily series, a monthly one has its newest outcome corrected", () => {
  const table = (outcome) => {
    const part = pick(columns, [...range(0, 80), 100, 101, 102]);
    const [time, series] = [
      [...range(0, 80), 0, 31, 60].map(day),
      part.time.map((_, i) => (i < 80 ? "daily" : "monthly")),
    ];
    return forecastTable({
      ...part,
      time,
      series,
      outcomes: part.outcomes.with(79, null).with(81, outcome).with(82, null),
    });
  };
  const corrected = resume(table(50), resume(table(5000), undefined).state);
  expect(corrected.summary.state.revisions).toEqual([{ row: 81, was: 5000, now: 50, replayed: true }]);
  for (const row of [79, 82])
    expect(corrected.forecasts.value(row)).toBe(blend(table(50)).forecasts.value(row));
});

test("stray rows of the future do not stop the series from sharing", () => {
  const series = ["a", "b", "c"];
  const history = range(0, 20).flatMap((cutoff) => issueOf(cutoff, series));
  const stray = range(35, 45).map((cutoff) => issueOf(cutoff, ["a"])[0]);
  const { state } = resume(tableOf([...history, ...stray], 99), undefined);
  const today = issueOf(20, series);
  const unbroken = blend(tableOf([...history, ...stray, ...today], 99));
  expect(resume(tableOf(today, 99), state).forecasts.values()).toEqual(
    unbroken.forecasts.values().slice(-today.length),
  );
});

describe("the hour that comes twice in October", () => {
  const time = ["00", "01", "02", "02", "03", "04"].map((hour) => `2024-10-27T${hour}:00`);
  const hours = { ...pick(columns, range(0, 6)), time };
  const timing = { delay: 0 };
  const unbroken = blend(forecastTable({ ...hours, labels: time.map((_, row) => (row === 3 ? "#2" : "")) }), {
    timing,
  });

  function feed(files) {
    const store = new Map();
    const results = files.map((table) => advance(table, store, { timing }));
    return { revisions: results.flatMap(({ summary }) => summary.state.revisions), last: results.at(-1) };
  }

  test("is no correction, where each file has one hour with its outcome", () => {
    const { revisions, last } = feed(range(0, 6).map((row) => forecastTable(pick(hours, [row]))));
    expect([revisions, last.summary.scored, last.forecasts.value(0)]).toEqual([
      [],
      6,
      unbroken.forecasts.value(5),
    ]);
  });

  test("is no correction, where each file has the last hour and the next", () => {
    const files = range(1, 6).map((now) => ({
      ...morning(now, now - 1, hours),
      labels: now === 3 ? ["", "#2"] : undefined,
    }));
    const { revisions, last } = feed(files);
    expect([revisions, last.summary.scored, last.forecasts.value(1)]).toEqual([
      [],
      5,
      unbroken.forecasts.value(5),
    ]);
  });

  test("can still be corrected", () => {
    const first = pick(hours, range(0, 3));
    const { revisions } = feed([first, { ...first, outcomes: first.outcomes.with(2, 7) }].map(forecastTable));
    expect(revisions).toMatchObject([{ row: 2, now: 7 }]);
  });
});

test.each([
  ["come", columns],
  ["have stopped", { ...columns, outcomes: columns.outcomes.map((y, row) => (row < 5 ? y : null)) }],
])("a pruned state stops growing while outcomes %s", (_, all) => {
  const store = new Map();
  const sizes = range(1, 20).map((week) => {
    advance(morning(20 * week, 20 * week - 20, all), store, { rule: "ml-poly", keep: 10 });
    advance(morning(20 * week + 1, 20 * week, all), store);
    return sizeOf(store);
  });
  expect(Math.max(...sizes.slice(10))).toBeLessThan(1.05 * Math.max(...sizes.slice(0, 10)));
});

test("a pruned log has its last settled issues, and its totals are of the whole life", () => {
  const store = new Map();
  advance(morning(50, 0), store);
  for (const today of [51, 52]) advance(morning(today), store, { keep: 10 });
  expect(Array.from(readLog(store).table.time.values)).toEqual(range(42, 53).map((n) => +day(n)));
  expectClose(statusIn(store).meanLoss, blend(morning(52, 0)).summary.meanLoss);
  expect(advance(morning(53, 0), store).summary.state).toMatchObject({ newRows: 1, replayedIssues: 0 });
});

test("a series that is forgotten leaves a pruned state too, and the others go on", () => {
  const rows = (series, from, to) => range(from, to).flatMap((cutoff) => issueOf(cutoff, series));
  const options = { separate: true, keep: 5 };
  const { state, series } = forget(
    resume(tableOf(rows(["a", "b", "c"], 0, 30), 29), undefined, options).state,
    { series: ["a"] },
  );
  const others = rows(["a", "b", "c"], 0, 31).filter(({ name }) => name !== "a");
  const [ours, theirs] = [resume(tableOf(others, 30), state), blend(tableOf(others, 30), { separate: true })];
  expect([series, ours.summary.series.map(({ name }) => name), newest(ours)]).toEqual([
    ["a"],
    ["b", "c"],
    newest(theirs),
  ]);
  expectClose(ours.summary.meanLoss, theirs.summary.meanLoss);
  expect(() => forget(state, {})).toThrow(/every row/);
});

test("an expert who joins leaves the newest blends those of one run, under a rule that counts its experts", () => {
  const joined = mapExperts(columns, (list, name) =>
    name === "e3" ? list.map((x, row) => (row < 30 ? null : x)) : list,
  );
  const { e3: _, ...experts } = columns.experts;
  const { state } = resume(morning(29, 0, { ...columns, experts }), undefined, { rule: "adahedge" });
  expect(newest(resume(morning(40, 29, joined), state))).toEqual(
    newest(blend(morning(40, 0, joined), { rule: "adahedge" })),
  );
});

test("a flipped bit in any part of a store is noticed by whatever reads that part", () => {
  const good = new Map();
  advance(morning(20, 0), good);
  const revised = morning(21, 0, { ...columns, outcomes: columns.outcomes.with(19, 0) });
  const expected = newest(advance(revised, new Map(good)));
  let noticed = 0;
  for (const [key, bytes] of good) {
    const store = new Map(good).set(key, bytes.with(bytes.length >> 1, bytes[bytes.length >> 1] ^ 4));
    try {
      expect(newest(advance(revised, store))).toEqual(expected);
    } catch (error) {
      expect(error.code).toBe("damaged-state");
      noticed++;
    }
  }
  expect(noticed).toBeGreaterThanOrEqual(5);
});

test.each([
  [[3, 3, 3]],
  [[Number.NaN, Number.NaN]],
  [[1, 8, 15]],
  [[0.1, Number.NaN, -12.345, 127, -128]],
  [[126, -127, 127, 0]],
  [[1e-7, 5, 3]],
  [[Math.PI, Infinity, 1]],
  [[Infinity, 1, 2]],
  [[1.7e12, 1.8e12, 1.75e12]],
])("a column is given back exactly: %j", (numbers) => {
  const unpacked = unpackColumn(packColumn(Float64Array.from(numbers)), numbers.length);
  expect(numbers.map((_, i) => unpacked[i] ?? unpacked[0])).toEqual(numbers);
});
