import { createRandom } from "@noregret/core";
import { expectClose } from "@noregret/tooling/testing";
import { describe, expect, test } from "vitest";
import { blend, createBlender, forecastTable, RowStatus, resolveLoss } from "../src/index.ts";
import {
  LAYOUTS,
  laidOut,
  METHODS,
  mapExperts,
  problemsFor,
  randomColumns,
  range,
  vectors,
} from "./tables.ts";

const run = (columns, options) => blend(forecastTable(columns), { weights: true, ...options });
const total = (numbers) => numbers.reduce((a, b) => a + b, 0);
const BOUNDED = [
  "auto",
  "hedge",
  "eg",
  "adahedge",
  "fixed-share",
  "ml-poly",
  "ml-prod",
  "ogd",
  "aggregating",
];
const UNBOUNDED = ["mean", "median", "boa", "ridge"];

/** The regret and the linearised regret to each expert on its own rounds, worked out from the forecasts alone. */
function regretsOf(columns, result, name) {
  const loss = resolveLoss(name, columns.target);
  const slope = new Float64Array(loss.width);
  return Object.entries(columns.experts).map(([expert, forecasts]) => {
    let [plain, linearised] = [0, 0];
    forecasts.forEach((forecast, row) => {
      if (forecast === null || result.status[row] !== RowStatus.scored) return;
      const [p, x, y] = [
        Float64Array.from(result.forecasts.vector(row)),
        Float64Array.from([forecast].flat()),
        columns.outcomes[row],
      ];
      const activity = columns.activity?.[expert]?.[row] ?? 1;
      loss.slope(p, 0, y, slope);
      plain += activity * (loss.value(p, 0, y) - loss.value(x, 0, y));
      linearised += activity * total([...slope].map((g, d) => g * (p[d] - x[d])));
    });
    return { plain, linearised };
  });
}

describe.each(METHODS)("%s", (_, method) => {
  const problems = problemsFor(method);
  const tuned = Object.keys(method).length === 1;
  // Under these losses, auto goes beyond the experts to the quantile or the expectile.
  const leavesRange = (loss) =>
    method.rule === "ridge" || (method.rule === "auto" && /^(pinball|expectile)/.test(loss));

  test("weights are valid", () => {
    for (const { kind, loss } of problems) {
      const columns = randomColumns(loss, { kind, gaps: 0.3 });
      const { forecasts, weights, status, summary } = run(columns, { ...method, loss, correct: false });
      expectClose(
        total(summary.experts.map(({ weight }) => weight)),
        1,
        method.rule === "ridge" ? 0.2 : 1e-12,
      );
      for (const row of range(0, status.length)) {
        const given = Object.values(columns.experts).map((list) => list[row] && [list[row]].flat());
        expect(forecasts.vector(row) === null).toBe(given.every((x) => x === null));
        if (status[row] === RowStatus.empty) continue;
        const w = weights.vector(row);
        for (const [k, x] of given.entries()) if (x === null) expect(Math.abs(w[k])).toBe(0);
        for (const [d, value] of forecasts.vector(row).entries()) {
          if (leavesRange(loss) || method.rule === "aggregating") continue;
          const present = given.flatMap((x) => (x ? [x[d]] : []));
          expect(value >= Math.min(...present) && value <= Math.max(...present)).toBe(true);
        }
        if (method.rule !== "ridge") expectClose(total(w), 1, 1e-12);
        if (method.rule !== "ridge" && method.rule !== "auto")
          expect(Math.min(...w)).toBeGreaterThanOrEqual(0);
        if (kind === "classes") expectClose(total(forecasts.vector(row)), 1, 1e-12);
        if (kind === "quantiles")
          expect(forecasts.vector(row)).toEqual(forecasts.vector(row).sort((a, b) => a - b));
      }
    }
  });

  test("the order of the columns changes nothing", () => {
    // At a huge rate, exponentiated gradient is chaotic: it magnifies the rounding of a sum.
    const rows = method.eta > 1 ? 3 : 40;
    for (const { kind, loss } of problems) {
      const columns = randomColumns(`order ${loss}`, { kind, rows, gaps: 0.15 });
      const reversed = { ...columns, experts: Object.fromEntries(Object.entries(columns.experts).reverse()) };
      const [a, b] = [run(columns, { ...method, loss }), run(reversed, { ...method, loss })];
      expectClose(vectors(b.forecasts), vectors(a.forecasts), 1e-7);
      expectClose(
        vectors(b.weights).map((w) => w.reverse()),
        vectors(a.weights),
        1e-6,
        1e-6,
      );
    }
  });

  if (tuned && method.rule !== "aggregating")
    test("the unit of the data changes no weight", () => {
      for (const { kind, loss } of problems.filter(({ kind }) => kind === "point" || kind === "quantiles")) {
        const columns = randomColumns(`scale ${loss}`, { kind, rows: 40, gaps: 0.1 });
        const expected = vectors(run(columns, { ...method, loss }).weights);
        for (const scale of [1e-9, 1e9]) {
          const times = (x) => (Array.isArray(x) ? x.map(times) : x && x * scale);
          const scaled = { ...mapExperts(columns, times), outcomes: times(columns.outcomes) };
          expectClose(vectors(run(scaled, { ...method, loss }).weights), expected, 1e-6, 1e-6);
        }
      }
    });

  test("a whole table equals step by step, with tickets kept as JSON until a late outcome", () => {
    for (const { kind, loss } of problems) {
      const columns = randomColumns(`steps ${loss}`, { kind, rows: 30, gaps: 0.1 });
      const batch = run(columns, { ...method, loss, timing: { delay: 2 } });
      const blender = createBlender({
        ...method,
        loss,
        target: columns.target,
        experts: Object.keys(columns.experts),
      });
      const tickets = [];
      const learn = (row) => blender.learn(JSON.parse(tickets[row]), columns.outcomes[row]);
      for (const row of range(0, 30)) {
        if (row >= 3) learn(row - 3);
        const { vector, weights, ticket } = blender.predict(mapExperts(columns, (list) => list[row]).experts);
        tickets.push(JSON.stringify(ticket));
        expect(vector).toEqual(batch.forecasts.vector(row));
        expect(Object.values(weights)).toEqual(batch.weights.vector(row));
      }
      range(27, 30).forEach(learn);
      expect(blender.certificate()).toEqual({ ...batch.summary.certificate, regret: null });
    }
  });

  test("one expert, identical experts and a constant series work", () => {
    for (const { kind, loss } of problems) {
      const { outcomes, experts, target } = randomColumns(loss, { kind, rows: 15 });
      const constant = {
        outcomes: outcomes.map(() => outcomes[0]),
        list: experts.e0.map(() => experts.e0[0]),
      };
      for (const { outcomes: y, list } of [{ outcomes, list: experts.e0 }, constant]) {
        for (const names of [["a"], ["a", "b", "c"]]) {
          const same = Object.fromEntries(names.map((name) => [name, list]));
          const { forecasts, summary } = run({ outcomes: y, experts: same, target }, { ...method, loss });
          expect(JSON.stringify(summary, (_, value) => (Number.isNaN(value) ? "NaN" : value))).not.toContain(
            "NaN",
          );
          for (const { weight } of summary.experts) expectClose(weight, summary.experts[0].weight, 1e-6);
          if (leavesRange(loss)) continue;
          expectClose(
            vectors(forecasts),
            list.map((x) => [x].flat()),
            1e-12,
          );
          expectClose(summary.certificate.regret, 0, 0, 1e-10);
        }
      }
    }
  });

  if (method.rule !== "aggregating")
    test("all-zero rows are blended to zero, and learning starts after them", () => {
      const columns = randomColumns("zero", { rows: 80 });
      const dark = (list) => list.map((x, row) => (row < 30 ? 0 : x));
      const { forecasts, summary } = run(
        { ...mapExperts(columns, dark), outcomes: dark(columns.outcomes) },
        method,
      );
      expect(forecasts.values().slice(0, 30).map(Math.abs)).toEqual(Array(30).fill(0));
      expect(summary.meanLoss).toBeLessThan(Math.max(...summary.experts.map(({ meanLoss }) => meanLoss)));
      expect(summary.exceptions.guarded).toEqual([]);
    });

  test("the certificate holds, with delay, gaps, priors and fractional activity", () => {
    const random = createRandom("certificate");
    for (const trial of range(0, 40)) {
      const { kind, loss } = problems[trial % problems.length];
      const rows = 1 + random.integer(80);
      const columns = randomColumns(trial, {
        kind,
        rows,
        count: 2 + random.integer(4),
        gaps: random.integer(2) * 0.25,
      });
      if (random.integer(4) === 0) columns.activity = { e0: range(0, rows).map(() => random.uniform()) };
      const prior = random.integer(3) === 0 ? { e0: 0.01, e1: 5 } : undefined;
      const delay = random.integer(2) * random.integer(12);
      const result = run(columns, { ...method, loss, prior, timing: { delay } });
      const { regret, linearised, bound, reason, comparator } = result.summary.certificate;
      const own = regretsOf(columns, result, loss);
      const worst = Math.max(...own.map(({ plain }) => plain));
      expectClose(linearised, Math.max(...own.map((r) => r.linearised)), 1e-9, 1e-9);
      if (comparator === "best-convex") expect(regret).toBeGreaterThanOrEqual(worst - 1e-9);
      else expectClose(regret, worst, 1e-9, 1e-9);
      expect(regret).toBeLessThanOrEqual(linearised);
      const stale = method.rule === "aggregating" && delay > 0 && result.summary.scored > 1;
      if (BOUNDED.includes(method.rule)) expect(bound === null).toBe(stale);
      if (UNBOUNDED.includes(method.rule)) expect(bound).toBeNull();
      if (bound === null) expect(reason).toBeTruthy();
      else expect(regret).toBeLessThanOrEqual(bound);
    }
  });

  test("the certificate holds against an adversary who picks each outcome after seeing the blend", () => {
    const loss = method.rule === "aggregating" ? "brier" : "absolute";
    for (const delay of [0, 7]) {
      const blender = createBlender({ ...method, loss, experts: ["zero", "one"], oneStepAhead: true });
      const [outcomes, tickets] = [[], []];
      for (const t of range(0, 300)) {
        if (t > delay) blender.learn(tickets[t - delay - 1], outcomes[t - delay - 1]);
        const { forecast, ticket } = blender.predict({ zero: 0, one: 1 });
        tickets.push(ticket);
        outcomes.push(forecast < 0.5 ? 1 : 0);
      }
      const experts = { zero: outcomes.map(() => 0), one: outcomes.map(() => 1) };
      const { certificate, meanLoss } = run(
        { outcomes, experts },
        { ...method, loss, timing: { delay } },
      ).summary;
      expect(meanLoss).toBeGreaterThanOrEqual(0.5);
      expect(certificate.regret).toBeLessThanOrEqual(
        Math.min(certificate.linearised, certificate.bound ?? Infinity),
      );
    }
  });

  test.each(Object.entries(LAYOUTS))(
    "an outcome unknown at an issue changes nothing issued then: %s",
    (name, layout) => {
      const random = createRandom(name);
      const { kind, loss } = problems[random.integer(problems.length)];
      const columns = laidOut(randomColumns(name, { kind, rows: 40, gaps: 0.1 }), layout);
      const options = { ...method, loss, timing: layout.timing, pool: layout.pool, hindsight: false };
      const before = run(columns, options);
      const knows = (before.summary.shared && layout.knowsInPanel) || layout.knows;
      for (const row of [random.integer(20), 20 + random.integer(20)]) {
        const other = (y) => (kind === "point" || kind === "quantiles" ? 1000 * y : (y + 1) % 2);
        const outcomes = columns.outcomes.map((y, j) => (knows(row, j) ? y : other(y)));
        const after = run({ ...columns, outcomes }, options);
        expect(after.forecasts.vector(row)).toEqual(before.forecasts.vector(row));
        expect(after.weights.vector(row)).toEqual(before.weights.vector(row));
      }
    },
  );
});
