import { expectClose } from "@noregret/tooling/testing";
import { describe, expect, test } from "vitest";
import { close, dot, onLengths, positive, SCOPES, signed } from "../../test/vectors.ts";
import { sum } from "../sum.ts";
import * as kernels from "./index.ts";

const { results } = kernels;

describe.each(SCOPES)("on vectors %s", (_, scope) => {
  const each = onLengths(scope);

  test(
    "polynomialStep",
    each((n, make) => {
      const [totals, squares, prior, x] = [signed(n), positive(n), positive(n), signed(n)];
      const largest = Math.max(1e-300, ...x.map((r) => r * r));
      const rates = x.map((r, k) => prior[k] / (largest + squares[k] + r * r));
      const vectors = [make(x), make(totals), make(squares)];
      kernels.polynomialStep(...vectors, make(prior), make(x), 1e-300);
      close(results.subarray(0, 2), [
        largest,
        dot(
          rates,
          x.map((r, k) => r * r + 2 * r * Math.max(totals[k], 0)),
        ),
      ]);
      const after = x.map((r, k) => totals[k] + r);
      close(vectors, [
        after.map((total, k) => rates[k] * Math.max(total, 0)),
        after,
        x.map((r, k) => squares[k] + r * r),
      ]);
    }),
  );

  test(
    "bernsteinStep, with entries that have never moved",
    each((n, make) => {
      const [prior, x] = [positive(n), signed(n).with(0, 0.3)];
      const rates = x.map((r) => (r * r > 0 ? 1 / Math.sqrt(2.2 * r * r) : 0));
      const totals = x.map((r, k) => r - rates[k] * r * r);
      const exponents = rates.map((rate, k) => (rate > 0 ? rate * totals[k] : -Infinity));
      const factors = rates.map((rate, k) => rate * prior[k]);
      const raw = factors.map((factor, k) => factor * Math.exp(exponents[k]));
      const scores = raw.map((score) => (score * dot(prior, rates.map(Math.sign))) / sum(raw));
      const vectors = [0, 1, 2, 3, 4].map(() => make(Array(n).fill(0)));
      kernels.bernsteinStep(...vectors, make(prior), make(x));
      close(vectors, [scores, factors, exponents, totals, x.map((r) => r * r)]);
    }),
  );

  test(
    "exponentialStep, at a fixed and at a tuned rate",
    each((n, make) => {
      const [before, totals, prior, x] = [positive(n), signed(n), positive(n), signed(n)];
      const after = totals.map((total, k) => total + x[k]);
      const spread = Math.max(...x) - Math.min(...x);
      const drift = Math.max(0, dot(before, x) / sum(before));
      for (const scale of [0, 2]) {
        const vectors = [make(before), make(totals)];
        kernels.exponentialStep(...vectors, make(prior), make(x), scale, { eta: 5, tuning: 3, potential: 1 });
        const eta = scale > 0 ? scale / Math.sqrt(3 + spread ** 2) : 5;
        const rise = Math.min((5 * spread ** 2) / 8, scale > 0 ? spread : Infinity);
        close(results.subarray(0, 3), [eta, 3 + spread ** 2, 1 + drift + rise]);
        close(vectors, [
          after.map((total, k) => prior[k] * Math.exp(eta * (total - Math.max(...after)))),
          after,
        ]);
      }
    }),
  );

  test(
    "addRelative and meritScores, and a round in which nobody lost anything",
    each((n, make) => {
      const [start, activity, prior] = [positive(n), positive(n), positive(n)];
      const losses = signed(n).map(Math.abs).with(0, 1);
      const [relative, rounds, ones] = [make(start), make(start), make(Array(n).fill(1))];
      kernels.addRelative(relative, rounds, ones, make(activity), make(Array(n).fill(0)));
      kernels.addRelative(relative, rounds, ones, make(activity), make(losses));
      const mean = dot(activity, losses) / sum(activity);
      close(
        relative,
        start.map((total, k) => total + (activity[k] * losses[k]) / mean),
      );
      close(
        rounds,
        start.map((total, k) => total + activity[k]),
      );
      const scores = make(start);
      kernels.meritScores(scores, relative, rounds, make(prior), 4);
      close(
        scores,
        prior.map((mass, k) => mass * ((rounds[k] + 3) / (relative[k] + 3)) ** 4),
      );
    }),
  );

  test(
    "correct, from the experts that have a slot",
    each((n, make) => {
      const used = Math.min(n, 5);
      const [coefficients, activity, x] = [signed(used + 1), positive(n), signed(n)];
      const slots = x.map((_, k) => Math.max(used - k, 0));
      const regressors = make(Array(used + 1).fill(1));
      kernels.correct(
        regressors,
        make(coefficients),
        make(slots),
        make(activity),
        make([9, ...x]),
        1,
        used,
        0.25,
      );
      const expected = [
        1,
        ...x
          .map((value, k) => activity[k] * (value - 0.25))
          .slice(0, used)
          .reverse(),
      ];
      close([results[0], regressors], [0.25 + dot(coefficients, expected), expected]);
    }),
  );

  test("addOuter and fitCorrection give the coefficients at which the penalised slope is 0", () => {
    for (const used of [1, 2, 5, 12, 21]) {
      scope((vector) => {
        const stride = 2 * Math.ceil((used + 2) / 2);
        const [matrix, coefficients] = [vector((used + 1) * stride), vector(stride)];
        const data = positive(8).map((weight) => ({ weight, x: [1, ...signed(used + 1)] }));
        for (const { weight, x } of data)
          kernels.addOuter(matrix, Object.assign(vector(stride), x), used + 1, weight);
        kernels.fitCorrection(coefficients, matrix, 3, { used, rows: 8, rowWeight: 5 });
        const beta = [...coefficients.subarray(0, used + 1)];
        const total = (term) => sum(data.map(({ weight, x }) => weight * term(x)));
        const meanSquare = total((x) => dot(x.slice(1, -1), x.slice(1))) / used;
        expect(beta).not.toContain(0);
        expectClose(
          beta.map((value, i) => (3 / 8) * (i === 0 ? 5 : meanSquare) * value),
          beta.map((_, i) => total((x) => x[i] * (x[used + 1] - dot(beta, x)))),
          1e-11,
          1e-12,
        );
      });
    }
  });

  test("a stretch ends before a row with a gap or a value past the limit", () => {
    scope((vector) => {
      for (const odd of [Number.NaN, Infinity, -101]) {
        const stretch = new kernels.Stretch(3, vector);
        stretch.forecasts.set([5e-324, 0, -1, 7, 2, 3, 1, 1, odd, 1, 1, 1]);
        stretch.open(4, 100);
        const columns = [stretch.lows, stretch.medians(), stretch.highs];
        expect(columns.map((column) => [...column.subarray(0, stretch.rows)])).toEqual([
          [-1, 2],
          [0, 3],
          [5e-324, 7],
        ]);
      }
    });
  });
});
