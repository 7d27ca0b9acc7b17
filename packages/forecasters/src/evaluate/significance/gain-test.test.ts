import { expectClose } from "@noregret/tooling/testing";
import { describe, expect, test } from "vitest";
import { testGain } from "./gain-test.ts";
import { addToBlocks, noBlocks, runningTest } from "./running.ts";
import { student, studentTail } from "./student.ts";

const times = (length, make) => Array.from({ length }, (_, t) => make(t));
const total = (values) => values.reduce((a, b) => a + b, 0);
const evidence = (blend, rival) => ({ blend, rival, rounds: blend.length, times: [...blend.keys()] });

// The expected intervals for these losses come from a separate implementation of the same formulas.
const A = times(300, (t) => (1.5 + Math.sin(t * t)) ** 3 * 0.8 * (1 + t / 100));
const B = times(300, (t) => (1.5 + Math.cos(t ** 3 % 97)) ** 3 * (1 + t / 100));

test("Student's law agrees with its closed forms and with the tables", () => {
  expectClose(studentTail(1e6, 1), (2 / Math.PI) * Math.atan(1e-6), 1e-12);
  expectClose(studentTail(3, 2), 1 - 3 / Math.sqrt(11), 1e-12);
  const critical = [3, 4, 10, 29, 1000].map((freedom) => student(freedom).critical(0.95));
  expectClose(critical, [3.182446, 2.776445, 2.228139, 2.04523, 1.962339], 1e-6);
  expect([studentTail(0, 5), studentTail(Infinity, 5), studentTail(-Infinity, 4)]).toEqual([1, 0, 0]);
});

describe("over time", () => {
  test("the gain has the reference's interval and p-value, and `interval` is the same in mean loss", () => {
    const short = testGain(evidence(A.slice(0, 40), B.slice(0, 40)), 0);
    expectClose([...short.gain, short.pValue], [0.174538537636, 0.537534085654, 0.0127302656494], 1e-9);
    const { gain, pValue, interval, verdict, basis } = testGain(evidence(A, B), 3);
    expectClose([...gain, pValue], [0.0960553156511, 0.374521787378, 0.004795986288], 1e-9);
    expectClose(interval, [(-gain[1] * total(B)) / 300, (-gain[0] * total(B)) / 300], 1e-8);
    expect([verdict, basis]).toEqual(["better", "time"]);
  });

  test("one against the other is the inverse of the other against the one", () => {
    const [forth, back] = [testGain(evidence(A, B), 0), testGain(evidence(B, A), 0)];
    expectClose([(1 - forth.gain[0]) * (1 - back.gain[1]), forth.pValue], [1, back.pValue], 1e-9);
  });

  test("the interval touches no gain at the level that the p-value names", () => {
    const { pValue } = testGain(evidence(A, B), 0);
    expect(testGain(evidence(A, B), 0, 1 - pValue).gain[0]).toBeCloseTo(0, 8);
  });

  test("losses that differ only by rounding have no winner", () => {
    const rounded = A.map((loss) => loss * (1 + 1e-14));
    expect(testGain(evidence(A, rounded), 0)).toMatchObject({
      verdict: "undecided",
      reason: "identical",
      pValue: 1,
    });
  });

  test.each([1e-200, 1e200])("losses in a unit of %d have the same gain", (unit) => {
    const scale = (losses) => losses.map((loss) => loss * unit);
    expectClose(testGain(evidence(scale(A), scale(B)), 0).gain, testGain(evidence(A, B), 0).gain);
  });

  test("a blend that wins most times and has the worse score is not called better", () => {
    const blend = times(200, (t) => (t % 14 === 13 ? 120 : 0.5));
    const rival = times(200, (t) => (t % 14 === 13 ? 60 : 1));
    const { verdict, difference, interval } = testGain(evidence(blend, rival), 0);
    expect(verdict).not.toBe("better");
    expect(interval[0] <= difference && difference <= interval[1] && difference > 0).toBe(true);
  });

  test("too little data, no variation, and losses of 0 or Infinity give no NaN", () => {
    const of = (blend, rival, overlap = 0) => testGain(evidence(blend, rival), overlap);
    const all = (value, length = 20) => times(length, () => value);
    const silent = { interval: null, gain: null, verdict: "undecided" };
    expect(of([], [])).toMatchObject({ ...silent, difference: null, reason: "too-few-issues" });
    expect(of(all(1, 7), all(3, 7))).toMatchObject({ ...silent, difference: -2, reason: "too-few-issues" });
    expect(of(all(1), all(3), 5)).toMatchObject({ ...silent, reason: "too-few-issues" });
    expect(of(all(0), all(0))).toMatchObject({ ...silent, difference: 0, reason: "identical" });
    expect(of(all(2), all(0))).toMatchObject({ gain: null, verdict: "worse" });
    expectClose(of(all(2), all(0)).interval, [2, 2], 1e-7);
    expectClose(of(all(0), all(2)).gain, [1, 1], 1e-7);
    expect(of(all(-1), all(2))).toMatchObject({ ...silent, reason: "negative-loss" });
    expect(of([1, 1], [1, Infinity])).toMatchObject({ ...silent, difference: -Infinity });
    expect(of([Infinity, 1], [1, Infinity])).toMatchObject({ difference: null, reason: "infinite-loss" });
    const afterZeros = of([1, ...all(0, 6000), ...A], [2, ...all(0, 6000), ...B]);
    expect(afterZeros.gain.every(Number.isFinite)).toBe(true);
  });
});

describe("across series", () => {
  const byWindow = (losses) => times(5, (w) => total(losses.slice(60 * w, 60 * w + 60)));
  const bySeries = (losses) => times(60, (s) => total(times(5, (w) => losses[60 * w + s])));
  const series = { blend: bySeries(A), rival: bySeries(B) };
  const panel = { blend: byWindow(A), rival: byWindow(B), rounds: 300, series };

  test("five windows of many series get a verdict on those windows", () => {
    const { verdict, gain, basis } = testGain(panel, 0);
    expect([verdict, basis]).toEqual(["better-in-these-windows", "series"]);
    expectClose(gain, [0.0992227389888, 0.36724466685], 1e-9);
    const swap = ({ blend, rival }) => ({ blend: rival, rival: blend });
    expect(testGain({ ...panel, ...swap(panel), series: swap(series) }, 0).verdict).toBe(
      "worse-in-these-windows",
    );
  });

  test("it takes ten series and four windows", () => {
    const first = ({ blend, rival }, count) => ({
      blend: blend.slice(0, count),
      rival: rival.slice(0, count),
    });
    expect(testGain({ ...panel, series: first(series, 9) }, 0).reason).toBe("too-few-issues");
    expect(testGain({ ...panel, ...first(panel, 3) }, 0).reason).toBe("too-few-issues");
  });

  test("the windows after the first must confirm the gap, or the interval and the p-value say that they do not", () => {
    const losing = (window) => ({ ...panel, blend: panel.blend.with(window, 1.1 * panel.rival[window]) });
    expect(testGain(losing(0), 0).verdict).toBe("better-in-these-windows");
    const { verdict, gain, pValue } = testGain(losing(3), 0);
    expect([verdict, gain[0] < 0, pValue > 0.05]).toEqual(["undecided", true, true]);
  });
});

describe("the running verdict", () => {
  const one = (t, share = 1) => ({
    times: [t],
    blend: [share * A[t % 300]],
    rival: [share * B[t % 300]],
    rounds: 1,
  });
  const after = (length) => times(length, (t) => one(t)).reduce(addToBlocks, noBlocks());

  test("it has the reference's interval, however the losses came in", () => {
    const { gain, pValue } = runningTest(after(300), 3);
    expectClose([...gain, pValue], [-0.0313511470908, 0.450974729532, 0.105517600394], 1e-9);
    expect(addToBlocks(noBlocks(), evidence(A, B))).toEqual(after(300));
  });

  test("there is none before 45 issue times", () => {
    expect(runningTest(after(44), 0).reason).toBe("too-few-issues");
    expect(runningTest(after(45), 0).basis).toBe("running");
  });

  test("a late outcome joins the block of its issue time", () => {
    const halves = times(300, (t) => one(t, 0.5));
    const late = [...halves, ...halves.toReversed()].reduce(addToBlocks, noBlocks());
    expect(late).toMatchObject({ issues: 300, size: 4, times: after(300).times });
    expectClose(late.blend, after(300).blend);
  });

  test("it never holds 400 numbers", () => {
    let blocks = noBlocks();
    for (let t = 0; t < 1100; t++) {
      blocks = addToBlocks(blocks, one(t));
      expect(Object.values(blocks).flat().length).toBeLessThan(400);
    }
  });
});
