import { createRandom } from "@noregret/core";
import { describe, expect, test } from "vitest";
import { Forecaster } from "../engine/forecaster.ts";
import { createBlender } from "../index.ts";
import { mean } from "../learners/averages.ts";
import { resolveMethod } from "../recipes/method.ts";
import { Tracker } from "./tracker.ts";

const LEVELS = [0.05, 0.25, 0.5, 0.75, 0.95];
const ROUNDS = 3000;
const REACH = 30;

/** Each picks an outcome after seeing the row's quantiles. It is then held within reach of the centre. */
const ADVERSARIES = {
  "just above the top": (q) => q[4] + 1e-6,
  "on the bottom": (q) => q[0],
  "just above the median": (q) => q[2] + 1e-6,
  "always between two levels": (q) => (q[2] + q[3]) / 2,
  "above for a spell, then below": (q, t) => (t % 600 < 300 ? q[4] + 1 : q[0] - 1),
  "a constant far away": () => 20,
};

/** After how many further forecasts each outcome is given. */
const DELAYS = {
  none: () => 0,
  "of 7": () => 7,
  "at random, so out of order": (_, random) => Math.floor(20 * random.uniform()),
  "to the end of each 25": (t) => 24 - (t % 25),
};

/** Plays `predict` and `learn` against an adversary, and calls `check` after each outcome. */
function duel({ predict, learn, check }, adversary, delay, rounds = ROUNDS) {
  const random = createRandom("duel");
  const due = Array.from({ length: rounds + 30 }, () => []);
  for (let t = 0; t < due.length; t++) {
    if (t < rounds) {
      const issued = predict(random);
      const outcome = Math.max(-REACH, Math.min(REACH, adversary(issued.quantiles, t)));
      due[t + delay(t, random)].push([issued, outcome]);
    }
    for (const [issued, outcome] of due[t]) {
      learn(issued, outcome);
      check();
    }
  }
}

/** The most by which any level broke the theorem, at any moment. It is positive if one did. */
function worstBreach(adversary, delay, { pushes = true } = {}) {
  let tracker = {};
  const start = (setting) => {
    tracker = new Tracker(setting, LEVELS);
    return mean(setting);
  };
  const method = resolveMethod({ rule: { name: "tracked", learner: start } }, { kind: "point" });
  const { tickets } = new Forecaster(method, Float64Array.of(1), true);
  const base = { centre: 0, scale: 1, errors: Float64Array.of(-1.6, -0.7, 0, 0.7, 1.6) };
  const excess = LEVELS.map(() => 0);
  let worst = -Infinity;
  const predict = () => {
    const ticket = tickets.create();
    tickets.select(0, ticket, true);
    tracker.predict(base);
    const quantiles = pushes ? LEVELS.map((_, i) => tracker.quantile(i)) : [...base.errors];
    if (quantiles.some((value, i) => value < quantiles[i - 1])) worst = Infinity;
    return { ticket, quantiles };
  };
  const learn = ({ ticket, quantiles }, outcome) => {
    tickets.select(0, ticket, false);
    tracker.update(base, outcome);
    for (const [i, level] of LEVELS.entries()) excess[i] += level - Number(outcome <= quantiles[i]);
  };
  const check = () => {
    for (const [i, level] of LEVELS.entries()) {
      const beyond = level === 0.5 ? Math.abs(excess[i]) : Math.sign(level - 0.5) * excess[i];
      worst = Math.max(worst, beyond - tracker.slack(i));
    }
  };
  duel({ predict, learn, check }, adversary, delay);
  return worst;
}

describe.each(Object.entries(DELAYS))("with a delay %s", (_, delay) => {
  test.each(Object.entries(ADVERSARIES))(
    "no level is missed more than the theorem allows: %s",
    (_, adversary) => {
      expect(worstBreach(adversary, delay)).toBeLessThanOrEqual(0);
    },
  );

  test("quantiles that are never pushed break it", () => {
    expect(worstBreach(ADVERSARIES["just above the top"], delay, { pushes: false })).toBeGreaterThan(1000);
  });

  test("a blender's intervals cover at least what it says they must, and that says something", () => {
    const blender = createBlender({ experts: ["a", "b"], rule: "mean", quantiles: LEVELS });
    let [rounds, covered, margin] = [0, 0, Infinity];
    const predict = (random) => {
      const { columns, ticket } = blender.predict({ a: random.normal(), b: random.normal() });
      return { ticket, quantiles: Object.values(columns) };
    };
    const learn = ({ ticket, quantiles }, outcome) => {
      blender.learn(ticket, outcome);
      rounds++;
      covered += Number(quantiles[0] <= outcome && outcome <= quantiles[4]);
    };
    const check = () => {
      margin = Math.min(margin, covered / rounds - blender.calibration().coverage[1].atLeast);
    };
    duel({ predict, learn, check }, ADVERSARIES["above for a spell, then below"], delay, 1200);
    const [, widest] = blender.calibration().coverage;
    expect(widest).toMatchObject({ nominal: 0.9, rounds, observed: covered / rounds });
    expect(margin).toBeGreaterThanOrEqual(0);
    expect(widest.atLeast).toBeGreaterThan(0.2);
  });
});

test("an adversary without a cap cannot drive a quantile to infinity", () => {
  const blender = createBlender({ experts: ["a"], rule: "mean", level: [90] });
  for (let t = 0; t < 1500; t++) {
    const { columns, ticket } = blender.predict({ a: 1e-30 });
    expect(Object.values(columns).every(Number.isFinite)).toBe(true);
    blender.learn(ticket, Math.min(1e60, 10 * Math.abs(columns["blend-hi-90"])) * (t % 400 < 300 ? 1 : -1));
  }
});
