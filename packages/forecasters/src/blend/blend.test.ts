import { createRandom, InputError } from "@noregret/core";
import { expectClose } from "@noregret/tooling/testing";
import { describe, expect, test } from "vitest";
import { day, METHODS, mapExperts, pick, randomColumns, range } from "../../test/tables.ts";
import {
  adversaryTable,
  blend,
  createBlender,
  fairCoins,
  forecastTable,
  plantedExpert,
  play,
} from "../index.ts";
import { blendPart, joinParts, seriesCount, seriesLosses, settleTiming, splitSeries } from "../internal.ts";

const run = (columns, options) => blend(forecastTable(columns), options);
const weightsOf = ({ summary }) => summary.experts.map(({ weight }) => weight);

test("a row without an outcome is blended and not scored; one without a forecast is counted", () => {
  const { forecasts, summary } = run({
    outcomes: [10, 15, null],
    experts: { a: [9, null, 20], b: [11, null, 22] },
  });
  expect(forecasts.values()).toEqual([10, null, 21]);
  expect(summary).toMatchObject({ rounds: 3, scored: 1, meanLoss: 0, exceptions: { awaiting: 1, empty: 1 } });
});

test("with no outcome at all there are forecasts, and no scores", () => {
  const { forecasts, summary } = run({ outcomes: [null], experts: { a: [1], b: [3] } });
  expect(forecasts.values()).toEqual([2]);
  expect(summary).toMatchObject({
    meanLoss: null,
    baselines: { mean: null, bestConvex: null },
    certificate: { regret: 0, bound: 0 },
  });
});

test("rivals are scored on their own rounds, and hindsight is left out where forecasts are missing", () => {
  const { summary } = run(
    { outcomes: [0, 0], experts: { a: [1, 3], b: [5, null], c: [0, 1] }, compared: { theirs: [null, 4] } },
    { rule: "mean" },
  );
  expect(summary.baselines).toEqual({ mean: 4, median: 2.5, bestExpert: null, bestConvex: null });
  expect(summary.experts[1]).toMatchObject({ name: "b", rounds: 1, meanLoss: 25, blendMeanLoss: 4 });
  expect(summary.compared).toEqual([{ name: "theirs", rounds: 1, meanLoss: 16, blendMeanLoss: 4 }]);
  expect(summary.certificate).toMatchObject({ regret: 7, comparator: "own-rounds" });
});

test("an expert with no weight is still listed", () => {
  const { experts } = run(
    { outcomes: [1, 2], experts: { a: [1, 2], b: [2, 1], bad: [1001, 1002] } },
    { rule: "ml-poly" },
  ).summary;
  expect(experts[2]).toMatchObject({ name: "bad", meanLoss: 1e6, weight: 0 });
});

test("priors and activity weigh the first blend", () => {
  const columns = { outcomes: [null], experts: { a: [0], b: [12] } };
  for (const [, method] of METHODS.filter(
    ([, { rule }]) => !["auto", "median", "aggregating"].includes(rule),
  )) {
    expectClose(run(columns, { ...method, prior: { a: 3, b: 1 } }).forecasts.value(0), 3);
  }
  expectClose(run({ ...columns, activity: { b: [0.5] } }, { rule: "ml-poly" }).forecasts.value(0), 4);
});

describe("exponential weights", () => {
  const experts = { a: [1000, 1000], b: [1100, 1100] };

  test("survive losses that underflow every weight", () => {
    expect(run({ outcomes: [1050, null], experts }, { rule: "hedge", eta: 1 }).forecasts.values()).toEqual([
      1050, 1050,
    ]);
    expect(weightsOf(run({ outcomes: [1040, null], experts }, { rule: "hedge", eta: 1 }))).toEqual([1, 0]);
  });

  test("rank the experts present when an absent one holds all the weight", () => {
    const columns = { outcomes: [0, null], experts: { best: [0, null], good: [100, 5], bad: [200, 9] } };
    expect(run(columns, { rule: "hedge", eta: 1 }).forecasts.value(1)).toBe(5);
  });

  test("have the bound ln N/eta + eta/8 times the squared spreads, without delay", () => {
    const { bound } = run(
      { outcomes: [0, 0], experts: { a: [1, 3], b: [2, 0] } },
      { rule: "hedge", eta: 0.5 },
    ).summary.certificate;
    expectClose(bound, Math.log(2) / 0.5 + (0.5 / 8) * (3 ** 2 + 9 ** 2));
  });
});

describe.each(METHODS.filter(([, { rule }]) => rule !== "aggregating"))("%s", (_, method) => {
  test("keeps its certificate against fair coins and a planted expert", () => {
    const size = { rounds: 400, experts: 6, seed: 1 };
    for (const adversary of [fairCoins(size), plantedExpert({ ...size, epsilon: 0.2 })]) {
      const { regret, linearised, bound } = blend(adversaryTable(adversary), { ...method, loss: "absolute" })
        .summary.certificate;
      expect(regret).toBeLessThanOrEqual(Math.min(linearised, bound ?? Infinity));
      // A bound that grew like the number of rounds would say nothing.
      if (Object.keys(method).length === 1 && bound !== null)
        expect(bound).toBeLessThan(6 * Math.sqrt(400 * 6));
    }
  });

  test("gives finite answers from 1e-200 to 1e55, and far from zero", () => {
    const { outcomes, experts } = randomColumns("extreme", { rows: 30 });
    for (const change of [(x) => x * 1e-200, (x) => x * 1e-80, (x) => x * 1e55, (x) => x + 1e12]) {
      for (const loss of ["square", "absolute"]) {
        const columns = {
          outcomes: outcomes.map(change),
          experts: { a: experts.e0.map(change), b: experts.e1.map(change), c: experts.e2.map(change) },
        };
        const result = run(columns, { ...method, loss });
        const { regret, linearised, bound } = result.summary.certificate;
        expect(
          [...result.forecasts.values(), ...weightsOf(result), regret, linearised, bound ?? 0].every(
            Number.isFinite,
          ),
        ).toBe(true);
      }
    }
  });
});

test("the certificate passes its check at every scale at which losses underflow", () => {
  const columns = randomColumns("underflow", { rows: 30 });
  for (const rule of ["auto", "ml-poly", "hedge", "boa"]) {
    for (const power of range(140, 170)) {
      const tiny = (list) => list.map((x) => x * 10 ** -power);
      const { certificate } = run(
        { ...mapExperts(columns, tiny), outcomes: tiny(columns.outcomes) },
        { rule },
      ).summary;
      expect(certificate.regret).toBeLessThanOrEqual(certificate.linearised);
    }
  }
});

test("self-tuned rules learn which expert is good, on data far from zero", () => {
  const random = createRandom("tuned");
  const outcomes = range(0, 300).map(() => 50_000 + 1000 * random.normal());
  const noisy = (spread, bias) => outcomes.map((y) => y + bias + spread * random.normal());
  const columns = { outcomes, experts: { good: noisy(10, 0), poor: noisy(100, 50), bad: noisy(300, 200) } };
  for (const rule of [
    "auto",
    "hedge",
    "eg",
    "adahedge",
    "fixed-share",
    "ml-poly",
    "ml-prod",
    "boa",
    "ogd",
    "ridge",
  ]) {
    const { summary, forecasts } = run(columns, { rule });
    expect(summary.meanLoss, rule).toBeLessThan(0.1 * summary.baselines.mean);
    expectClose(forecasts.value(1), outcomes[1], 0.05);
  }
});

test("a late joiner does not take all the weight under ML-Prod, and BOA gives none to an absent expert", () => {
  const columns = randomColumns("joiner", { rows: 500 });
  columns.experts.e1.fill(null, 0, 490);
  const prod = run(columns, { rule: "ml-prod", weights: true }).weights;
  for (const row of range(490, 500)) expect(prod.value(row, 1)).toBeLessThan(0.5);
  expect(run(columns, { rule: "boa", weights: true }).weights.value(100, 1)).toBe(0);
});

describe("probabilities", () => {
  test("a zero is not clipped: its loss is infinite, and Bayes' rule drops the expert", () => {
    const result = run(
      { outcomes: [1], experts: { a: [0], b: [0.5] } },
      { rule: "aggregating", loss: "log" },
    );
    expect([result.forecasts.value(0), result.summary.experts[0].meanLoss, weightsOf(result)]).toEqual([
      0.25,
      Infinity,
      [0, 1],
    ]);
    expectClose(result.summary.meanLoss, Math.log(4));
  });

  test.each(METHODS.filter(([, { rule }]) => rule !== "ridge"))("zeros give no NaN under %s", (_, method) => {
    const random = createRandom("zeros");
    for (const trial of range(0, 20)) {
      const sure = () => range(0, 12).map(() => [0, 0.5, 1, 1e-300, null][random.integer(trial % 2 ? 5 : 4)]);
      const columns = {
        outcomes: range(0, 12).map(() => random.integer(2)),
        experts: { a: sure(), b: sure(), c: sure() },
      };
      const { summary, forecasts, status } = run(columns, {
        ...method,
        loss: "log",
        timing: { delay: trial % 3 },
      });
      expect(JSON.stringify(summary, (_, value) => (Number.isNaN(value) ? "NaN" : value))).not.toContain(
        "NaN",
      );
      expect(forecasts.values().filter((p) => p !== null && p >= 0 && p <= 1)).toHaveLength(
        status.filter((s) => s === 0).length,
      );
    }
  });

  test.each(["brier", "log"])(
    "the aggregating algorithm stays within ln N of the best expert under %s loss",
    (loss) => {
      for (const kind of ["binary", "classes"]) {
        const { certificate } = run(randomColumns(kind, { kind, rows: 2000 }), {
          rule: "aggregating",
          loss,
        }).summary;
        expectClose(certificate.bound, Math.log(4));
        expect(certificate.regret).toBeLessThanOrEqual(Math.log(4) + 1e-12);
      }
    },
  );

  test("under Brier loss it substitutes, and does not take the weighted mean", () => {
    const mixLoss = (y) => -Math.log((Math.exp(-2 * (0.9 - y) ** 2) + Math.exp(-2 * (0.3 - y) ** 2)) / 2);
    const { forecasts } = run(
      { outcomes: [null], experts: { a: [0.9], b: [0.3] } },
      { rule: "aggregating", loss: "brier" },
    );
    expectClose(forecasts.value(0), 0.5 + (mixLoss(0) - mixLoss(1)) / 4);
  });
});

describe("many series", () => {
  const columns = {
    ...randomColumns("panel", { rows: 90 }),
    time: range(0, 90).map((i) => day(Math.floor(i / 5))),
    series: range(0, 90).map((i) => `0${i % 5}`),
  };

  test("kept separate, each is blended as it would be alone, and the totals add", () => {
    const { summary } = run(columns, { separate: true });
    const alone = range(0, 5).map(
      (s) =>
        run({
          ...pick(
            columns,
            range(0, 18).map((t) => 5 * t + s),
          ),
          series: undefined,
        }).summary,
    );
    for (const [s, { name, ...card }] of summary.series.entries())
      expect({ name, ...alone[s] }).toMatchObject({ name: `0${s}`, ...card });
    expectClose(
      summary.certificate.bound,
      alone.reduce((sum, { certificate }) => sum + certificate.bound, 0),
    );
    expectClose(summary.certificate.regret, 90 * (summary.meanLoss - summary.baselines.bestConvex));
  });

  test("parts blended apart and merged give exactly the result of one run", () => {
    for (const table of [forecastTable(columns), forecastTable({ ...columns, time: undefined })]) {
      const options = {
        separate: true,
        weights: true,
        trace: true,
        timing: settleTiming(table, { delay: 1 }),
      };
      const parts = Array.from(splitSeries(table, 3), (part) =>
        structuredClone(blendPart({ ...part, options })),
      );
      const whole = blend(table, options);
      expect(parts).toHaveLength(3);
      expect(joinParts(table, whole.loss, parts)).toEqual(whole);
    }
  });

  test("a fault in a part names its row in the whole table", () => {
    const table = forecastTable({ ...columns, outcomes: columns.outcomes.with(14, 0) });
    const last = [...splitSeries(table, 5)].at(-1);
    expect(() => blendPart({ ...last, options: { loss: "percentage" } })).toThrow(
      /^Row 15: the outcome is 0/,
    );
  });

  test("a summary is plain data, though the scorecards of its series are made only when they are read", () => {
    const { summary } = run(columns);
    expect(Object.getOwnPropertyDescriptor(summary, "series").get).toBeTypeOf("function");
    const copy = structuredClone(summary);
    expect(copy.series.map(({ name }) => name)).toEqual(["00", "01", "02", "03", "04"]);
    expect(summary.series).toBe(summary.series);
    expect([...seriesLosses(summary)]).toEqual([...seriesLosses(copy)]);
    expect([summary, copy].map(seriesCount)).toEqual([5, 5]);
    summary.series = summary.series.slice(0, 2);
    expect(seriesCount(summary)).toBe(2);
  });

  test("a pool has one certificate, against one set of weights", () => {
    const { summary } = run(columns, { pool: true, rule: "ml-poly" });
    const single = run({ ...columns, series: undefined }, { rule: "ml-poly" }).summary;
    expectClose(
      [summary.meanLoss, summary.certificate.regret, summary.certificate.bound],
      [single.meanLoss, single.certificate.regret, single.certificate.bound],
    );
    expect(summary.series[0].certificate.bound).toBeNull();
  });
});

test("the trace ends at the certificate, and play gives the same forecasts without the rivals", () => {
  const table = forecastTable(randomColumns("trace", { rows: 1000 }));
  const { trace, summary, forecasts } = blend(table, { trace: true });
  const { linearised, bound } = summary.certificate;
  expect(trace[0].length).toBeLessThanOrEqual(200);
  expect(trace[0].at(-1)).toEqual({ row: 999, rounds: 1000, linearised, bound });
  expect(play(table).forecasts).toEqual(forecasts);
});

test.each([
  [
    { outcomes: [1, 0], experts: { a: [1, 1] } },
    { loss: "percentage" },
    /Row 2: the outcome is 0, and percentage loss/,
  ],
  [{ outcomes: [1], experts: { a: [Number.NaN] } }, {}, /Row 1, "a": the forecast is not a finite number/],
  [{ outcomes: [1], experts: { a: [1e80] } }, {}, /Row 1, "a": the forecast 1e\+80 is beyond the limit/],
  [{ outcomes: [1, 1e70], experts: { a: [1e70, 1] } }, {}, /Row 1, "a"/],
  [{ outcomes: [1e70, 1], experts: { a: [1, 1e70] } }, {}, /Row 1: the outcome/],
  [{ outcomes: [1], experts: { a: [1, 2] } }, {}, /"a" has 2 entries, but there are 1 outcomes/],
  [{ outcomes: [1], experts: {} }, {}, /no expert/],
  [{ outcomes: [2], experts: { a: [0.5] } }, { loss: "brier" }, /scored against 0 or 1/],
  [{ outcomes: [1], experts: { a: [55] } }, { loss: "log" }, /55 is not a probability/],
  [
    { outcomes: [1], experts: { a: [[0.2, 0.2]] }, target: { kind: "classes", classes: ["x", "y"] } },
    {},
    /sum to 0.4/,
  ],
  [{ outcomes: [1], experts: { a: [1] }, activity: { a: [2] } }, {}, /activity must be from 0 to 1/],
  [{ outcomes: [1], experts: { a: [1] } }, { rule: "constructor" }, /is not a rule. Choose from: auto/],
  [{ outcomes: [1], experts: { a: [1] } }, { eta: 1 }, /auto has no eta/],
  [{ outcomes: [1], experts: { a: [1] } }, { rule: "eg", eta: 0 }, /eta must be a finite number above 0/],
  [{ outcomes: [1], experts: { a: [1] } }, { rule: "aggregating" }, /for probabilities/],
  [{ outcomes: [1], experts: { a: [1] } }, { prior: { b: 1 } }, /"b", who is not an expert/],
])("bad input %# is a typed error that names the place", (columns, options, message) => {
  expect(() => run(columns, options)).toThrow(InputError);
  expect(() => run(columns, options)).toThrow(message);
});

describe("step by step", () => {
  test("experts are matched by name, and a new name joins", () => {
    const blender = createBlender({ experts: ["a", "b"], rule: "ml-poly" });
    const early = blender.predict({ b: 20, a: 10 });
    const late = blender.predict({ a: 10, b: 20, c: 60 });
    expect([early.forecast, late.forecast, blender.experts]).toEqual([15, 30, ["a", "b", "c"]]);
    blender.learn(early.ticket, 10);
    expect(blender.predict({ c: 3, b: 2, a: 1 }).weights).toEqual({ a: 1, b: 0, c: 0 });
  });

  test("a ticket is learned from once, and a refused call changes nothing", () => {
    const blender = createBlender({ experts: ["a"], loss: "percentage" });
    const { ticket } = blender.predict({ a: 1 });
    expect(() => blender.predict({ a: 1, b: Number.NaN })).toThrow(
      /"b": the forecast is not a finite number/,
    );
    expect(() => blender.predict({})).toThrow(/No expert gave a forecast/);
    expect(() => blender.learn(ticket, 0)).toThrow(/percentage loss/);
    blender.learn(ticket, 2);
    expect(() => blender.learn(ticket, 2)).toThrow(/already learned/);
    expect(blender.experts).toEqual(["a"]);
  });
});
