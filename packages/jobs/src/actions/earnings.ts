import { costBounds } from "@noregret/decisions";
import type { BlendResult, BlendSummary, ForecastTable } from "@noregret/forecasters";
import { type Cell, meanOf, rivalSums, scoredIn, tableOf, totalOf } from "@noregret/forecasters/internal";
import type { Earnings, RivalEarnings } from "@noregret/report";
import type { Policy } from "./policy.ts";

/**
 * Gossner and Tomala's Theorem 16, in the payoffs' spread L. Under log loss the aggregating rule is Bayes' rule, whose
 * regret to each expert is at most the certificate's bound on every path. If an expert is the true law, the relative
 * entropy D_n is the expected regret to that expert, so the bound limits it too. The cost is at most L times the mean
 * total variation, which is at most `sqrt(D_n/2n)` by Pinsker's and Jensen's inequalities. A delay, a gap, a revised
 * outcome or a bound on the blend breaks that chain.
 */
function payoffBound({ problem }: Policy, summary: BlendSummary): Earnings["bound"] {
  const { rule, loss, scored, certificate, outsidePeriod } = summary;
  const { bound, boundKind, comparator, measured } = certificate;
  const isBayes = rule === "aggregating" && loss === "log" && comparator === "best-expert" && !summary.bounds;
  if (!isBayes || bound === null || boundKind !== "theorem" || measured || outsidePeriod !== undefined)
    return undefined;
  const [cost] = costBounds(problem, null, Math.sqrt(bound / (2 * scored)));
  return cost && scored > 0 ? { perRound: cost.value, rounds: scored } : undefined;
}

/** Turns summed payoffs into mean earnings for the blend, the plain mean and each expert. */
function earningsFrom(
  [blend, mean]: Cell<string>[],
  experts: Cell<string>[],
  bound: Earnings["bound"],
): Earnings {
  const rival = (cell: Cell<string>): RivalEarnings => ({
    name: cell.name,
    rounds: cell.count,
    meanPayoff: meanOf(cell),
    blendMeanPayoff: meanOf(cell, cell.reference),
  });
  return {
    rounds: blend.count,
    meanPayoff: meanOf(blend),
    mean: rival(mean),
    experts: experts.map(rival),
    ...(bound && { bound }),
  };
}

/** What acting on the blend earned on the rows that a result scored, beside acting on the mean and on each expert. */
export function scoreEarnings(policy: Policy, given: ForecastTable, result: BlendResult): Earnings {
  const { table, rivals, rows } = scoredIn(given, result);
  const value = (values: Float64Array, at: number, outcome: number): number =>
    policy.problem.payoff(policy.choose(values, at), outcome);
  const { baselines, experts } = rivalSums(
    { table, rivals, loss: { value, width: result.loss.width } },
    rows,
  );
  return earningsFrom(baselines, experts, payoffBound(policy, result.summary));
}

/** The earnings of several tables together. Expected losses add, and so do the bounds on them. */
export function mergeEarnings(parts: readonly Earnings[]): Earnings {
  const cellOf = ({ name, rounds, meanPayoff, blendMeanPayoff }: RivalEarnings): Cell<string> => ({
    name,
    count: rounds,
    sum: rounds * (meanPayoff ?? 0),
    reference: rounds * (blendMeanPayoff ?? 0),
  });
  const { baselines, experts } = totalOf(
    parts.map((part) => {
      const blend = { ...part, name: "blend", blendMeanPayoff: part.meanPayoff };
      return tableOf(0, { baselines: [blend, part.mean].map(cellOf), experts: part.experts.map(cellOf) });
    }),
  );
  const rounds = baselines[0].count;
  // A part that was scored and has no bound leaves the whole without one.
  const limit = parts.reduce(
    (sum, part) => sum + (part.rounds && part.rounds * (part.bound?.perRound ?? Number.NaN)),
    0,
  );
  const perRound = limit / rounds;
  return earningsFrom(baselines, experts, Number.isNaN(perRound) ? undefined : { perRound, rounds });
}
