import { perExpert, type Rule, type RuleFactory } from "../rules/rule.ts";
import { rescale } from "../rules/vectors.ts";
import { guaranteeOf, type Learner, type LearnerFactory } from "./learner.ts";
import { type RegretKind, regretsUnder, UNBOUNDED } from "./regrets.ts";

// Below this, products of scores and forecasts begin to underflow.
const VANISHED = 1e-150;

export interface Mixture extends Learner {
  readonly rule: Rule;
}

/** The learner that feeds a rule with regrets, and forecasts the mean weighted by the rule's scores. */
export function mixture(start: RuleFactory, kind: RegretKind = "linearised"): LearnerFactory<Mixture> {
  return (context) => {
    const { loss, prior } = context;
    const rule = start(prior);
    context.remember(rule.memory, { onJoin: (known) => rule.join?.(prior, known) });
    const memory = context.remember({ unbounded: 0 });
    const forecast = context.ticket("forecast", loss.width);
    const addRegrets = regretsUnder(loss, kind);
    const regrets = perExpert(prior);
    let scores = prior;
    return {
      rule,
      forecast,
      traits: { bounds: kind === "losses" ? "best-expert" : "linearised" },
      predict(round) {
        scores = rule.scores;
        if (round.mix(scores, forecast) > VANISHED) return;
        scores = rule.rescore?.(round.activity) ?? scores;
        if (round.mix(scores, forecast) > 0) return;
        scores = prior;
        round.mix(scores, forecast);
      },
      weights: (round, into, share) => round.addWeights(scores, into, share),
      update(round, outcome, hints) {
        for (let k = 0; k < regrets.length; k++) regrets[k] = 0;
        if (!addRegrets(round, forecast, outcome, regrets)) {
          // The blend gave the outcome no chance, so the bound is lost. Regrets against the mean still rank the
          // experts.
          memory.unbounded = 1;
          if (!addRegrets(round, round.mean(), outcome, regrets)) return;
        }
        if (hints?.unit !== undefined) rescale(regrets, hints.unit);
        rule.update(regrets, round.activity);
      },
      guarantee: () => (memory.unbounded ? UNBOUNDED : guaranteeOf(rule)),
    };
  };
}
