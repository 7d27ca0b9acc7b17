import { expectClose } from "@noregret/tooling/testing";
import { describe, expect, test } from "vitest";
import { compileKernels } from "../../scripts/build-kernels.js";
import { close, dot, onLengths, positive, random, SCOPES, signed } from "../../test/vectors.ts";
import { normalise } from "../distribution.ts";
import { entropyTerm } from "../divergences/entropy-term.ts";
import { relativeEntropy } from "../divergences/relative-entropy.ts";
import { LimitError } from "../errors.ts";
import { sum } from "../sum.ts";
import { BINARY } from "./binary.ts";
import { ordinaryRelativeEntropy } from "./entropy-terms.ts";
import * as kernels from "./index.ts";

const { inArena, results } = kernels;

test("the committed binary is what the source compiles to", async () => {
  expect(await compileKernels()).toBe(BINARY);
});

describe.each(SCOPES)("on vectors %s", (_, scope) => {
  const each = onLengths(scope);

  test(
    "weightedMean and moments",
    each((n, make) => {
      const [scores, activity, x] = [positive(n), positive(n).with(0, n > 1 ? 0 : 1), signed(n)];
      const weights = scores.map((score, k) => score * activity[k]);
      kernels.weightedMean(make(scores), make(activity), make([9, ...x, 9]), 1);
      close(results.subarray(0, 2), [dot(weights, x) / sum(weights), sum(weights)]);
      const high = x.map((value) => value + 10);
      kernels.moments(make(scores), make(high));
      close(results.subarray(0, 2), [dot(scores, high) / sum(scores), Math.max(...high) - Math.min(...high)]);
    }),
  );

  test(
    "clamp, to the active entries only",
    each((n, make) => {
      const [activity, x] = [positive(n + 1).with(0, 0), signed(n)];
      for (const value of [-Infinity, -9, 0.1, 9]) {
        kernels.clamp(make(activity), make([50, ...x]), 0, value);
        close(results[0], Math.min(Math.max(...x), Math.max(Math.min(...x), value)));
      }
    }),
  );

  test(
    "scaledGaps, addScaled and rescale, to the last bit",
    each((n, make) => {
      const [start, activity, x] = [signed(n), positive(n), signed(n).with(-1, -Infinity)];
      const gaps = x.map((value, k) => activity[k] * 3 * (0.5 - value));
      for (const keep of [false, true]) {
        const out = make(start);
        kernels.scaledGaps(out, make(activity), make(x), 0, 3, 0.5, keep);
        expect([...out]).toEqual(keep ? gaps.map((gap, k) => start[k] + gap) : gaps);
      }
      const y = make(start);
      kernels.addScaled(y, make(x), 0.25);
      kernels.rescale(y, 0.5);
      expect([...y]).toEqual(start.map((value, k) => 0.5 * (value + 0.25 * x[k])));
    }),
  );

  test(
    "softmax, down to underflow and at -Infinity",
    each((n, make) => {
      const prior = positive(n);
      const values = signed(n).map((value, k) => (k % 5 === 4 ? -Infinity : 1e6 + value * 10 ** (k % 4)));
      const top = Math.max(...values);
      const expected = values.map((value, k) => prior[k] * Math.exp(0.7 * (value - top)));
      const scores = make(prior);
      kernels.softmax(scores, scores, make(values), 0.7);
      expectClose(scores, expected, 1e-15, 2e-307);
      close(results.subarray(0, 2), [top, sum(expected)]);
      expect(scores[values.indexOf(top)]).toBe(prior[values.indexOf(top)]);
    }),
  );

  test(
    "middles, of the active entries, with ties and infinities",
    each((n, make) => {
      const x = signed(n).map((value, k) => [Infinity, -Infinity, 0.5, 0.5][k % 11] ?? value);
      for (const activity of [positive(n), positive(n).map((level, k) => (k % 3 === 1 ? 0 : level))]) {
        const sorted = x.filter((_, k) => activity[k] > 0).sort((a, b) => (a < b ? -1 : Number(a > b)));
        kernels.middles(make(activity), make([9, ...x]), 1);
        expect([...results]).toEqual(
          [(sorted.length - 1) >> 1, sorted.length >> 1, 0, -1].map((k) => sorted.at(k)),
        );
      }
    }),
  );
});

test("absoluteSum takes any length, and passes on Infinity and NaN", () => {
  for (const n of [0, 1, 5, 5001]) {
    const x = Float64Array.from(signed(n));
    close(kernels.absoluteSum(x), sum(x.map(Math.abs)));
    if (n > 0)
      expect([-Infinity, Number.NaN].map((odd) => kernels.absoluteSum(x.with(-1, odd)))).toEqual([
        Infinity,
        Number.NaN,
      ]);
  }
});

test("the entropy kernel agrees with the scalar terms, from nearly equal laws to ratios of 1e200", () => {
  for (const n of [5, 6, 101, 5001]) {
    for (const spread of [1e-14, 1e-7, 0.1, 0.4, 2, 60]) {
      const p = normalise(positive(n).with(1, 0));
      const q = normalise(p.map((mass) => (mass || 1e-30) * Math.exp(spread * random.normal())));
      expectClose(ordinaryRelativeEntropy(p, q), sum(p.map((mass, x) => entropyTerm(mass, q[x]))), 1e-14);
    }
  }
});

test("it leaves infinite, subnormal and invalid pairs to the scalar code", () => {
  const p = [0.2, 0.2, 0.2, 0.2, 0.2];
  expect(relativeEntropy(p, [0.25, 0.25, 0.25, 0.25, 0])).toBe(Infinity);
  expectClose(
    relativeEntropy(p, [0.25, 0.25, 0.25, 0.25, 5e-324]),
    0.8 * Math.log(0.8) + 0.2 * (Math.log(0.2) - Math.log(5e-324)),
  );
  for (const bad of [Number.NaN, "0.2", null, -0.2, Infinity])
    expect(() => relativeEntropy(p, p.with(4, bad))).toThrow(/q\[4\]/);
  expect(() => relativeEntropy(p, p.with(4, 0.1))).toThrow(/q sums to 0.9/);
});

test("an arena gives plain vectors once it is full, closed or covered by another", () => {
  const closed = inArena((outer) => {
    const kept = outer(3).fill(7);
    inArena((inner) => {
      inner(3).fill(1);
      expect(outer(3).address).toBeUndefined();
    });
    expect([[...kept], [...outer(3)]]).toEqual([
      [7, 7, 7],
      [0, 0, 0],
    ]);
    expect(outer(2 ** 21).address).toBeUndefined();
    return outer;
  });
  expect(inArena(() => closed(3).address)).toBeUndefined();
  expect(() => kernels.rescale(new Float64Array(kernels.LONGEST_VECTOR + 1), 2)).toThrow(LimitError);
});
