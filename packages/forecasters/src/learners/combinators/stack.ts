import { requireNonNegative, requirePositive } from "@noregret/core";
import { mlPoly } from "../../rules/ml-poly.ts";
import type { Guarantee } from "../../rules/rule.ts";
import { largest } from "../../rules/vectors.ts";
import { newArrivals } from "../arrivals.ts";
import { guaranteeOf, type LearnerFactory } from "../learner.ts";
import { mixture } from "../mixture.ts";
import { Committee, type Members, ruleOver } from "./committee.ts";

export interface StackOptions {
  /** The masses of the first members. The others have 1. */
  prior?: readonly number[];
  /**
   * The first member starts with all the weight, and the part held back for it halves every so many arrivals
   * of outcomes. Without it, the very first outcome decides the next blend.
   */
  warmUp?: number;
  /** Judge the members only on rows that were forecast after some outcome was known, when they could have learned. */
  skipUninformed?: boolean;
}

/** Blends the forecasts of several learners by ML-Poly. It inherits the best of their guarantees, plus its own. */
export function stack(
  learners: Members,
  { prior = [], warmUp = 0, skipUninformed = false }: StackOptions = {},
): LearnerFactory {
  requireNonNegative(warmUp, "warmUp");
  const masses = Float64Array.from(Object.keys(learners), (_, m) =>
    requirePositive(prior[m] ?? 1, `prior[${m}]`),
  );
  return (context) => {
    const { loss } = context;
    const top = mixture(mlPoly)(context.member(ruleOver(Object.keys(learners)), masses));
    const committee = new Committee(learners, context);
    const { members } = committee;
    const { forecast } = top;
    const shares = new Float64Array(members.length);
    const isNew = newArrivals(context);
    const informed = skipUninformed ? context.ticket("informed") : undefined;
    // The members that have a guarantee for the stack to inherit.
    const anchors = members.filter(
      (member) => guaranteeOf(member) instanceof Float64Array && !member.traits?.covered,
    );
    // `excess` is the stack's loss minus each anchor's. `missed[expert][anchor]` is its part while the expert was
    // absent.
    const excess = new Float64Array(anchors.length);
    const missed = new Float64Array(context.prior.length * anchors.length);
    const onJoin = (known: number): void => {
      for (let k = known; k < context.prior.length; k++) missed.set(excess, k * anchors.length);
      if (memory.rounds > 0) memory.gaps = 1;
    };
    const memory = context.remember({ excess, missed, arrivals: 0, rounds: 0, gaps: 0 }, { onJoin });

    // The regret to a comparator is the regret to a member plus that member's own. The top rule bounds the
    // first part over all rounds, but not over one expert's rounds: with gaps, it has to be measured.
    function guarantee(): Guarantee {
      const toMembers = guaranteeOf(top);
      if (!(toMembers instanceof Float64Array)) return toMembers;
      let best: Float64Array | undefined;
      for (const [a, anchor] of anchors.entries()) {
        const own = guaranteeOf(anchor);
        if (!(own instanceof Float64Array)) continue;
        const toAnchor = (k: number): number =>
          memory.gaps ? excess[a] - missed[k * anchors.length + a] : toMembers[members.indexOf(anchor)];
        const through = own.map((bound, k) => bound + toAnchor(k));
        if (best === undefined || largest(through) < largest(best)) best = through;
      }
      return best ?? guaranteeOf(anchors[0] ?? members[0]);
    }

    return {
      forecast,
      guarantee,
      traits: {
        bounds: anchors.some(({ traits }) => traits?.bounds === "best-expert")
          ? "best-expert"
          : "best-convex",
        rowDependent: members.some(({ traits }) => traits?.rowDependent),
      },
      predict(round) {
        const upper = committee.predict(round);
        if (informed) informed[0] = Math.sign(memory.rounds);
        // After ten half-lives, what is held back is too little to matter.
        const held = memory.arrivals < 10 * warmUp ? 0.5 ** (memory.arrivals / warmUp) : 0;
        top.predict(upper);
        for (let m = 0; m < shares.length; m++) shares[m] = 0;
        top.weights(upper, shares, 1 - held);
        shares[0] += held;
        // ML-Poly's bound holds whatever blend was issued, so holding back needs no proof of its own.
        if (held > 0) upper.mix(shares, forecast);
      },
      weights: (round, into, share) => committee.weights(round, shares, into, share),
      update(round, outcome, hints) {
        const upper = committee.update(round, outcome, hints);
        if (informed?.[0] !== 0 && hints?.unit !== 0) {
          if (isNew(round)) memory.arrivals++;
          top.update(upper, outcome, hints);
        }
        memory.rounds++;
        if (!round.complete) memory.gaps = 1;
        const own = loss.value(forecast, 0, outcome);
        for (let a = 0; a < anchors.length; a++) {
          const behind = own - loss.value(anchors[a].forecast, 0, outcome);
          // After an infinite loss, the top rule or that anchor has no guarantee left to add this to.
          if (!Number.isFinite(behind)) continue;
          excess[a] += behind;
          for (let k = 0; k < round.experts; k++)
            missed[k * anchors.length + a] += (1 - round.activity[k]) * behind;
        }
      },
    };
  };
}

/** Tunes a parameter online, by stacking a learner for each value. Memory does not grow with time. */
export function grid<Value>(
  values: readonly Value[],
  learner: (value: Value) => LearnerFactory,
): LearnerFactory {
  return values.length === 1 ? learner(values[0]) : stack(values.map(learner));
}
