import { perExpert } from "../../rules/rule.ts";
import { dot, largest } from "../../rules/vectors.ts";
import { type LearnerFactory, withHints } from "../learner.ts";
import { isLearnable, UNBOUNDED } from "../regrets.ts";
import { type Round, RoundReader } from "../round.ts";

/** The learner's regrets count this many times another member's. */
const FAVOUR = 20;
/** The learner keeps some weight until the blend leads it by this many times `sqrt(Q)/FAVOUR`. */
const HEAD_START = 2;
/** Each round adds this to Q, so that regrets too small to square are covered too. */
const FLOOR = 1e-300;

/**
 * The most that the linearised regret to any member can be, where Q sums the squares of the rounds' vectors v below,
 * and at most `delay` rounds were learned between any round's forecast and its own turn.
 *
 * Proof. Write r_j for a round's regret to member j, of whom the learner is number 0, and R_j for its sum so far. Let
 * `v = (20 r_0, r_1, ...)`, and let s be the positive part of `(20 R_0 + 2 sqrt(Q), R_1, ...)`, so that `R_j <= |s|`.
 *
 * 1. The blend is the members' weighted mean, so its weighted regrets cancel: `s . v = 0` for the s of the time of issue.
 *    A round that was forecast from a blank memory had `s = 0`, and counts as issued before all others.
 * 2. Learning a round adds v to the sums, which raises `|s|^2` by at most `2 s . v + |v|^2`, with s as it is by then.
 * 3. Each round learned since the issue, with vector u, has moved s by at most `3 |u|`: `|u|` through the sums and
 *    `2 |u|` through `sqrt(Q)`. So it adds at most `6 |u| |v| <= 3 (|u|^2 + |v|^2)` to `2 s . v`.
 * 4. A round is v in at most `delay` such pairs and u in as many, so step 2 adds at most `(1 + 6 delay) Q` in all.
 * 5. The growth of the head start adds at most `2 sqrt(Q)` to `|s|` in all.
 *
 * With K experts, T rounds and no regret above G in size, `Q <= (K + 401) G^2 T`: the bound is limited in advance.
 */
export function hedgedBound(squares: number, delay: number): number {
  return (HEAD_START + Math.sqrt(1 + 2 * (1 + HEAD_START) * delay)) * Math.sqrt(squares);
}

/**
 * Gives any learner a guarantee, at little cost where it needs none. It is regret matching (Hart and Mas-Colell 2000)
 * for each series, over the learner, the experts and their mean, with a head start for the learner:
 * `w_0 = max(0, 400 R_0 + 40 sqrt(Q))` and `w_j = max(0, R_j)`. An expert who is absent or set aside has no weight and
 * no regret. See {@link hedgedBound}.
 */
export function hedged(learner: LearnerFactory): LearnerFactory {
  return (context) => {
    const { loss, prior } = context;
    const inner = learner(context);
    const own = context.per("series").member("hedge");
    const [regret, scores, activity] = [0, 0, 0].map((start) => perExpert(prior, start));
    const memory = own.remember({
      regret,
      toLearner: 0,
      toMean: 0,
      squares: 0,
      rounds: 0,
      delay: 0,
      unbounded: 0,
    });
    const [forecast, roundsAtIssue] = [own.ticket("forecast", loss.width), own.ticket("rounds")];
    const reader = new RoundReader(prior.length, loss.width);
    const slope = new Float64Array(loss.width);
    const setAside = inner.traits?.setAside;
    /** The round without the forecasts that were set aside, if any were. */
    let awake: Round | undefined;
    const shares = { learner: 1, mean: 0, all: 1 };

    function withoutSetAside(round: Round): Round | undefined {
      if (!setAside || largest(setAside) === 0) return undefined;
      for (let k = 0; k < activity.length; k++) activity[k] = setAside[k] ? 0 : round.activity[k];
      return reader.read(round.values, round.at, activity);
    }

    /** The linearised regret to the forecast whose coordinate d is `values[at + d * stride]`. */
    function regretTo(values: Float64Array, at = 0, stride = 1): number {
      let sum = 0;
      for (let d = 0; d < slope.length; d++) sum += slope[d] * (forecast[d] - values[at + d * stride]);
      return sum;
    }

    function learn(round: Round): void {
      const toLearner = regretTo(inner.forecast);
      const toMean = regretTo(round.mean());
      let squares = FLOOR + (FAVOUR * toLearner) ** 2 + toMean * toMean;
      for (let k = 0; k < round.experts; k++) {
        const r = round.activity[k] * regretTo(round.columns, k, round.experts);
        regret[k] += r;
        squares += r * r;
      }
      memory.toLearner += toLearner;
      memory.toMean += toMean;
      memory.squares += squares;
      memory.delay = Math.max(memory.delay, memory.rounds++ - roundsAtIssue[0]);
    }

    return {
      forecast,
      traits: {
        ...inner.traits,
        bounds: "linearised",
        proved: true,
        covered: () => awake && { round: awake, forecast },
      },
      guarantee: () =>
        memory.unbounded ? UNBOUNDED : perExpert(prior, hedgedBound(memory.squares, memory.delay)),
      predict(given) {
        inner.predict(given);
        awake = withoutSetAside(given);
        const round = awake ?? given;
        roundsAtIssue[0] = memory.rounds;
        shares.mean = Math.max(0, memory.toMean);
        let others = shares.mean;
        for (let k = 0; k < scores.length; k++) {
          scores[k] = round.activity[k] * Math.max(0, regret[k]);
          others += scores[k];
        }
        const lead = FAVOUR * (FAVOUR * memory.toLearner + HEAD_START * Math.sqrt(memory.squares));
        shares.learner = others > 0 ? Math.max(0, lead) : 1;
        shares.all = shares.learner + others;
        for (let d = 0; d < round.width; d++) {
          const first = inner.forecast[d];
          const sum =
            shares.learner * first +
            shares.mean * round.mean()[d] +
            dot(scores, round.columns, d * round.experts);
          // Rounding must not take the blend out of the members' range.
          forecast[d] = Math.min(
            Math.max(first, round.high[d]),
            Math.max(Math.min(first, round.low[d]), sum / shares.all),
          );
        }
      },
      weights(round, into, share) {
        inner.weights(round, into, (share * shares.learner) / shares.all);
        (awake ?? round).addWeights(undefined, into, (share * shares.mean) / shares.all);
        for (let k = 0; k < into.length; k++) into[k] += (share * scores[k]) / shares.all;
      },
      update(round, outcome, hints) {
        awake = withoutSetAside(round);
        loss.slope(forecast, 0, outcome, slope);
        if (isLearnable(slope)) learn(awake ?? round);
        else memory.unbounded = 1;
        inner.update(round, outcome, withHints(hints, { issued: forecast }));
      },
    };
  };
}
