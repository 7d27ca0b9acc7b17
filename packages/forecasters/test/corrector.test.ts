import { createRandom } from "@noregret/core";
import { expectClose } from "@noregret/tooling/testing";
import { describe, expect, test } from "vitest";
import { blend, createBlender, forecastTable, parseState, restoreBlender, resume } from "../src/index.ts";
import { scorePeriod } from "../src/internal.ts";
import { day, LAYOUTS, laidOut, mapExperts, pick, randomColumns, range } from "./tables.ts";

const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** Two experts who share a bias, and know nothing of the holiday on every seventh row. */
function holidays(rows, time = (t) => t) {
  const random = createRandom("holidays");
  const holiday = range(0, rows).map((t) => t % 7 === 3);
  const noisy = (level) => range(0, rows).map(() => level + random.normal());
  return {
    time: range(0, rows).map(time),
    outcomes: noisy(104).map((y, t) => y - 12 * holiday[t]),
    experts: { a: noisy(100), b: noisy(100) },
    extra: { holiday, noise: noisy(0) },
  };
}
const part = (columns, rows) =>
  forecastTable({
    ...pick(columns, rows),
    extra: mapExperts({ experts: columns.extra }, (list) => rows.map((row) => list[row])).experts,
  });
const columns = holidays(400);
const table = forecastTable(columns);

describe.each(["square", "absolute"])("under %s loss", (loss) => {
  test("a shared bias is corrected, and the summary has the score that the blend would have had", () => {
    const [{ summary }, plain] = [{}, { correct: false }].map((options) =>
      blend(table, { loss, ...options }),
    );
    expect(summary.meanLoss).toBeLessThan(0.9 * plain.summary.meanLoss);
    expectClose(summary.uncorrected.meanLoss, plain.summary.meanLoss);
    expect(plain.summary).not.toHaveProperty("uncorrected");
    expect(summary.certificate.bound).toBeLessThanOrEqual(plain.summary.certificate.bound);
  });

  test.each(["auto", "ml-poly"])(
    "a given column is learned under %s, and credited with its worth",
    (rule) => {
      const { meanLoss, given } = blend(table, { loss, rule, given: ["holiday", "noise"] }).summary;
      expect(meanLoss).toBeLessThan(0.8 * blend(table, { loss }).summary.meanLoss);
      expect(given[0].meanLoss).toBeGreaterThan(1.25 * meanLoss);
      expectClose(given[1].meanLoss, meanLoss, 0.02);
    },
  );

  test("no series ends over 0.5% behind the uncorrected blend, whatever the delay, the bounds and the outcomes", () => {
    const random = createRandom(loss);
    const limit = (loss === "square" ? 1.005 ** 2 : 1.005) + 1e-12;
    const worst = range(0, 40).map((trial) => {
      const [rows, turn] = [20 + random.integer(300), 5 + random.integer(60)];
      // A bias is taught, and then taken away or reversed.
      const outcomes = range(0, rows).map(
        (t) => (t < turn ? 1 : -(trial % 3) / 2) + (trial % 2) * 0.1 * random.normal(),
      );
      const experts = { a: outcomes.map(() => -0.001), b: outcomes.map(() => 0.001) };
      const options = {
        loss,
        timing: { delay: random.integer(9) },
        min: trial % 4 ? undefined : 0.05,
        hindsight: false,
      };
      const [corrected, plain] = [true, false].map(
        (correct) => blend(forecastTable({ outcomes, experts }), { ...options, correct }).summary.meanLoss,
      );
      return corrected / plain;
    });
    expect(Math.max(...worst)).toBeLessThanOrEqual(limit);
    expect(Math.max(...worst)).toBeGreaterThan(1.001);
  });
});

test("a flag may be blank on ordinary days", () => {
  const holiday = columns.extra.holiday.map((is) => is || null);
  const [sparse, without] = [["holiday"], []].map(
    (given) => blend(forecastTable({ ...columns, extra: { holiday } }), { given }).summary.meanLoss,
  );
  expect(sparse).toBeLessThan(0.8 * without);
});

test("the latest error is used only where the timing is stated, and a state keeps what its first run knew", () => {
  const hourly = holidays(480, (t) => day(t / 24));
  const [assumed, stated] = [undefined, { block: "day" }].map((timing) =>
    blend(forecastTable(hourly), { timing }).forecasts.values(),
  );
  expect(stated).not.toEqual(assumed);
  const { state } = resume(part(hourly, range(0, 240)));
  expectClose(resume(part(hourly, range(240, 480)), state).forecasts.values(), assumed.slice(240));
});

test.each([
  [{}, undefined, 1],
  [{ oneStepAhead: true }, { delay: 0 }, 1],
  [{}, { block: 5 }, 5],
])("a blender with %j corrects as a table with the timing %j", (options, timing, size) => {
  const whole = blend(part(columns, range(0, 60)), { given: ["holiday"], timing });
  let blender = createBlender({ experts: ["a", "b"], given: ["holiday"], ...options });
  for (let first = 0; first < 60; first += size) {
    blender = restoreBlender(throughJson(blender.save()));
    const rows = range(first, first + size);
    const made = rows.map((row, step) =>
      blender.predict(mapExperts(columns, (list) => list[row]).experts, {
        step,
        given: { holiday: columns.extra.holiday[row] },
      }),
    );
    expectClose(
      made.map(({ forecast }) => forecast),
      rows.map((row) => whole.forecasts.value(row)),
      1e-12,
    );
    for (const [i, { ticket }] of made.entries()) blender.learn(ticket, columns.outcomes[rows[i]]);
  }
});

test("a state remembers its given columns, and refuses other stages", () => {
  const whole = blend(table, { given: ["holiday"] });
  const { state } = resume(part(columns, range(0, 200)), undefined, { given: ["holiday"] });
  const later = part(columns, range(200, 400));
  const { forecasts, summary } = resume(later, parseState(throughJson(state)));
  expectClose(forecasts.values(), whole.forecasts.values().slice(200));
  expectClose(summary.given[0].meanLoss, whole.summary.given[0].meanLoss);
  expect(() => resume(later, state, { given: ["noise"] })).toThrow(
    /made with .*"holiday", but this run has .*"noise"/,
  );
  expect(() => resume(later, state, { correct: false })).toThrow(/made with the corrector/);
});

test("a period has its own uncorrected score", () => {
  const [corrected, plain] = [true, false].map(
    (correct) => scorePeriod(table, blend(table, { correct, weights: true }), (row) => row >= 300).summary,
  );
  expectClose(corrected.uncorrected.meanLoss, plain.meanLoss);
});

test("given columns need a corrector, a loss that it takes, and a column of that name", () => {
  expect(() => blend(table, { given: ["holiday"], correct: false })).toThrow(/turned off/);
  expect(() => blend(table, { given: ["holiday"], loss: "pinball:0.9" })).toThrow(/square or absolute/);
  expect(() => blend(table, { given: ["easter"] })).toThrow(/"easter"/);
});

test.each(Object.entries(LAYOUTS))(
  "the corrector and the bounds use no outcome that was unknown at the issue: %s",
  (name, layout) => {
    const own = laidOut(randomColumns(name, { rows: 80 }), layout);
    // The outcomes are positive and far above the forecasts, some of which are negative, so both stages are at work.
    const low = {
      ...mapExperts(own, (list) => list.map((x) => x - 50)),
      extra: { flag: range(0, 80).map((row) => row % 3 === 0) },
    };
    const options = {
      given: ["flag"],
      max: 70,
      level: [80],
      timing: layout.timing,
      pool: layout.pool,
      hindsight: false,
      weights: true,
    };
    const knows = layout.knowsInPanel ?? layout.knows;
    const before = blend(forecastTable(low), options);
    for (const row of [42, 55, 66, 79]) {
      const outcomes = low.outcomes.map((y, j) => (knows(row, j) ? y : -1000 * y));
      const after = blend(forecastTable({ ...low, outcomes }), options);
      expect([after.forecasts.value(row), after.quantiles.vector(row)]).toEqual([
        before.forecasts.value(row),
        before.quantiles.vector(row),
      ]);
    }
    expect(before.forecasts.value(79)).not.toBe(before.uncorrected.value(79));
    expect(before.uncorrected.value(55)).toBe(0);
  },
);
