import { readFileSync } from "node:fs";
import { createRandom } from "@noregret/core";
import { expectClose } from "@noregret/tooling/testing";
import { describe, expect, test } from "vitest";
import { blend, forecastTable, parseState, RowStatus, resume, statusOf } from "../src/index.ts";
import { day, mapExperts, pick, randomColumns, range } from "./tables.ts";

const again = (columns, state, options) =>
  resume(forecastTable(columns), state && parseState(JSON.parse(JSON.stringify(state))), options);

const daily = (rows, options) => ({
  ...randomColumns("status", { rows, ...options }),
  time: range(0, rows).map(day),
});

/** The file on a day: the rows up to it, with outcomes before day `known`. */
function upTo(columns, today, known = today) {
  const part = pick(columns, range(0, today + 1));
  return { ...part, outcomes: part.outcomes.map((outcome, row) => (row < known ? outcome : null)) };
}

function feed(days, fileOn, options) {
  let last = null;
  for (const today of days) last = again(fileOn(today), last?.state, last ? {} : options);
  return last;
}

describe("blending again", () => {
  const monday = { time: [1, 2], outcomes: [null, null], experts: { a: [10, null], budget: [30, 30] } };
  const mean = { rule: "mean" };

  test("a vendor's own file adds to a row, and a blank cell withdraws a forecast", () => {
    const late = again(
      { time: [2], outcomes: [null], experts: { a: [12] } },
      again(monday, undefined, mean).state,
    );
    expect(late.summary.state.reblends).toEqual([
      { row: 0, was: [30], now: [21], arrived: ["a"], changed: [], withdrawn: [] },
    ]);
    const gone = again({ time: [2], outcomes: [null], experts: { a: [14], budget: [null] } }, late.state);
    expect(gone.summary.state.reblends).toMatchObject([{ now: [14], changed: ["a"], withdrawn: ["budget"] }]);
    const scored = again({ time: [2], outcomes: [15], experts: { a: [99] } }, gone.state);
    expect(scored.summary).toMatchObject({ meanLoss: 1, state: { changed: 1, reblended: 0 } });
  });

  test("an expert is not missing today for lacking rows that are filled in ahead", () => {
    expect(again(monday).summary.state).toMatchObject({ absent: ["a"], absentAhead: ["a"], overdue: 0 });
  });

  test("a row keeps its blend once an outcome that it may not use has been learned", () => {
    const columns = upTo(daily(12), 11);
    columns.outcomes[8] = null;
    const first = again(columns);
    const second = again(
      mapExperts(columns, (list) => list.with(8, 0)),
      first.state,
    );
    expect(second.forecasts.value(8)).toBe(first.forecasts.value(8));
    expect(second.summary.state).toMatchObject({ changed: 1, reblended: 0, overdueRows: [8] });
  });

  test("closed rounds keep their blends", () => {
    const rounds = { time: [5, 5], issued: [1, 2], outcomes: [null, null], experts: { a: [1, 1] } };
    const late = { ...rounds, experts: { a: [1, 1], b: [3, 3] } };
    expect(again(late, again(rounds).state, { closedBefore: 2 }).forecasts.values()).toEqual([1, 2]);
  });
});

describe("replaying", () => {
  const columns = daily(41);
  const withTypo = (row) => (today) => {
    const file = upTo(columns, today);
    return today < 40 && row < today ? { ...file, outcomes: file.outcomes.with(row, 500) } : file;
  };

  test("a corrected outcome is learned in its place, and the certificate counts the blends that it would have changed", () => {
    const row = 26;
    const { forecasts, summary } = feed(range(25, 41), withTypo(row));
    const unbroken = blend(forecastTable(upTo(columns, 40)));
    expect(forecasts.value(40)).toBe(unbroken.forecasts.value(40));
    expect(summary.state.revisions).toEqual([{ row, was: 500, now: columns.outcomes[row], replayed: true }]);
    expectClose(summary.baselines.mean, unbroken.summary.baselines.mean);
    expect(summary.certificate).toMatchObject({ replayed: 39 - row });
  });

  test("a row that is inserted late is blended in its place, and scored", () => {
    const first = again(pick(columns, range(0, 41).toSpliced(37, 1)));
    const { forecasts, summary } = again(columns, first.state);
    expect(forecasts.value(37)).toBe(blend(forecastTable(columns)).forecasts.value(37));
    expect(summary).toMatchObject({ scored: 41, state: { inserted: 1, backfilled: 0 } });
  });

  test("a new series' history is blended as one run with it would have", () => {
    const named = (name, part) => ({ ...part, series: part.time.map(() => name) });
    const { forecasts, summary } = again(
      named("new", pick(columns, range(0, 20))),
      again(named("old", columns)).state,
    );
    const rows = [...range(0, 20), ...range(0, 41)];
    const both = { ...pick(columns, rows), series: rows.map((_, i) => (i < 20 ? "new" : "old")) };
    expect(forecasts.values()).toEqual(blend(forecastTable(both)).forecasts.values().slice(0, 20));
    expect(summary.scored).toBe(61);
  });

  test("outcomes are learned in the version of their day, although each file has only the newest", () => {
    const versions = (row) =>
      [1, 4].map((age) => ({ asOf: row + age, value: columns.outcomes[row] + 9 * (4 - age) }));
    const tableOn = (today, latest) => {
      const part = upTo({ ...columns, time: range(0, 41) }, today);
      const vintages = part.time.map((row) =>
        versions(row)
          .filter(({ asOf }) => asOf <= today)
          .slice(latest ? -1 : 0),
      );
      const outcomes = vintages.map((each) => each.at(-1)?.value ?? null);
      return { ...forecastTable({ ...part, issued: part.time, outcomes }), vintages };
    };
    let last = null;
    for (const today of range(1, 25)) last = resume(tableOn(today, true), last?.state);
    const unbroken = blend(tableOn(24, false));
    expect(last.forecasts.value(24)).toBe(unbroken.forecasts.value(24));
    expectClose(last.summary.meanLoss, unbroken.summary.meanLoss);
    expect(last.summary.certificate.replayed).toBeUndefined();
  });
});

describe("overdue outcomes", () => {
  const columns = daily(30);

  test("one is overdue for each day on which the outcomes have not moved", () => {
    const overdue = (last) =>
      feed(range(20, last), (today) => upTo(columns, today, 20)).summary.state.overdueRows;
    expect([overdue(21), overdue(24)]).toEqual([[], [20, 21, 22]]);
  });

  test("forecasts of the future, and outcomes that a delay holds back, are not", () => {
    expect(feed(range(20, 24), (today) => upTo(columns, today + 5, today)).summary.state.overdue).toBe(0);
    const delayed = feed(range(20, 24), (today) => upTo(columns, today, today - 2), { timing: { delay: 2 } });
    expect(delayed.summary.state.overdue).toBe(0);
  });

  test("a series that falls silent is noticed, and named by what identified its row", () => {
    const of = (name, today) => ({ ...upTo(columns, today), series: Array(today + 1).fill(name) });
    const silent = again(of("silent", 10), undefined, { identify: (row) => ({ day: `day ${row}` }) });
    expect(statusOf(again(of("busy", 10), silent.state).state).overdue).toBe(0);
    expect(statusOf(again(of("busy", 12), silent.state).state).oldestOverdue).toEqual([
      { series: "silent", time: day(10).getTime(), cells: { day: "day 10" } },
    ]);
  });
});

describe("status", () => {
  function steady(rows, seed = "steady") {
    const random = createRandom(seed);
    const noisy = (bias) => range(0, rows).map(() => 50 + bias + random.normal());
    const experts = { a: noisy(0), b: noisy(0), biased: noisy(6) };
    return { time: range(0, rows).map(day), outcomes: noisy(0), experts };
  }

  test("the week and the month end with the newest outcome, and have their coverage", () => {
    const columns = daily(101, { kind: "quantiles" });
    const status = statusOf(feed([50, 90, 99, 100], (today) => upTo(columns, today)).state);
    const { forecasts, loss } = blend(forecastTable(columns));
    for (const [scores, days] of [
      [status.week, 7],
      [status.month, 30],
      [status, 100],
    ]) {
      const mean = (value) =>
        range(100 - days, 100).reduce((sum, row) => sum + value(row, columns.outcomes[row]), 0) / days;
      expect(scores.scored).toBe(days);
      expectClose(
        scores.meanLoss,
        mean((row, y) => loss.value(forecasts.buffer, 5 * row, y)),
      );
      expectClose(
        scores.experts[2].meanLoss,
        mean((row, y) => loss.value(Float64Array.from(columns.experts.e2[row]), 0, y)),
      );
      const held = mean((row, y) => Number(forecasts.value(row, 0) <= y && y <= forecasts.value(row, 4)));
      expectClose(scores.coverage.find(({ nominal }) => nominal === 0.8).observed, held);
    }
  });

  test("the verdict covers the life of the state, however it was fed", () => {
    const columns = steady(151);
    const [byDay, atOnce] = [range(120, 151), [150]].map((days) =>
      feed(days, (today) => upTo(columns, today)),
    );
    expect(byDay.significance.mean).toMatchObject({ verdict: "better", basis: "running", issues: 150 });
    expectClose(statusOf(byDay.state).significance.mean.interval, atOnce.significance.mean.interval);
    expect(statusOf(again(upTo(columns, 40)).state).significance.mean.reason).toBe("too-few-issues");
  });

  test("it names an expert that has missed three issues, and not one that takes a weekend off", () => {
    const stopped = (missed) => {
      const columns = mapExperts(steady(41), (list, name) =>
        name === "b" ? list.fill(null, 41 - missed) : list,
      );
      return statusOf(feed([30, 40], (today) => upTo(columns, today)).state).stopped;
    };
    expect([stopped(2), stopped(3)]).toEqual([[], [{ name: "b", lastForecastTime: day(37).getTime() }]]);
  });

  test("it names an expert that has become much worse, unless all have", () => {
    const worsened = (names, from) => {
      const off = (list, name) => list.map((x, row) => (names.includes(name) && row >= from ? x + 20 : x));
      return statusOf(again(mapExperts(steady(100), off)).state).worsened.map(({ name }) => name);
    };
    expect([worsened(["a"], 95), worsened(["a"], 72), worsened(["a", "b"], 100)]).toEqual([["a"], ["a"], []]);
    const stormy = steady(100);
    stormy.outcomes.fill(500, 93);
    expect(statusOf(again(stormy).state).worsened).toEqual([]);
  });

  test("steady experts are seldom called much worse", () => {
    const alarms = range(0, 100).filter(
      (seed) =>
        statusOf(again(steady(60, seed), undefined, { rule: "mean", hindsight: false }).state).worsened
          .length,
    );
    expect(alarms.length).toBeLessThanOrEqual(2);
  });
});

describe("a version 1 state", () => {
  const fixtures = JSON.parse(readFileSync(new URL("fixtures/state-v1.json", import.meta.url), "utf8"));
  const dated = (next) => {
    const dates = (name) => next[name]?.map((time) => new Date(time));
    return { ...next, time: dates("time"), cutoff: dates("cutoff") };
  };

  test.each(fixtures)("has a status, which says what it does not cover: $name", ({ state, next, scored }) => {
    const before = statusOf(parseState(state));
    expect(before).toMatchObject({
      upgraded: { scored: before.scored },
      significance: { mean: { rounds: 0 } },
    });
    const after = statusOf(again(dated(next), state).state);
    expect(after).toMatchObject({ scored, upgraded: before.upgraded });
    expect(after.significance.mean.rounds).toBe(scored - before.scored);
  });

  test.each(fixtures)("takes corrections to the rows from its next run on: $name", ({ state, next }) => {
    const columns = dated(next);
    const clean = again(columns, state);
    const row = clean.status.lastIndexOf(RowStatus.scored);
    const typo = { ...columns, outcomes: columns.outcomes.with(row, columns.outcomes[row] === 0 ? 1 : 0) };
    const corrected = again(columns, again(typo, state).state);
    expect(corrected.summary.state.revisions).toMatchObject([{ row, replayed: true }]);
    expectClose(corrected.summary.baselines.mean, clean.summary.baselines.mean);
  });
});
