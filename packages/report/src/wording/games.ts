import type { AdversaryResults, AdversaryScore } from "@noregret/forecasters";
import { formatCount, formatLowerBound, formatNumber, formatUpperBound } from "../format/index.ts";

/** A mean further than this many standard errors from a bound is not there by chance. */
const ERRORS = 3;

function nameOf({ adversary }: AdversaryScore): string {
  return adversary.replace("-", " ");
}

/** The columns of the table of games, for the summary and the page alike. */
export const GAME_COLUMNS: { heading: string; cell(score: AdversaryScore): string }[] = [
  { heading: "Adversary", cell: nameOf },
  { heading: "Lower bound", cell: ({ lower }) => formatLowerBound(lower, 4) },
  { heading: "Mean regret", cell: ({ meanRegret }) => formatNumber(meanRegret, 4) },
  { heading: "Standard error", cell: ({ standardError }) => formatNumber(standardError, 2) },
  { heading: "Upper bound", cell: ({ upper }) => formatUpperBound(upper, 4) },
];

/** What was played. */
export function gamesPlayed({ rule, runs, seed }: AdversaryResults): string {
  return `The rule ${rule} played ${formatCount(runs, "game")} against each adversary, from seed ${seed}.`;
}

/** How to read the table of games. */
export function gamesMeaning({ rule, adversaries }: AdversaryResults): string {
  const worst = Math.max(...adversaries.map((score) => score.worst));
  const above = adversaries.filter((score) => score.meanRegret - ERRORS * score.standardError > score.upper);
  return [
    "These lower bounds are on expected regret. Against coins any average of the experts expects exactly the bound, so its mean falls on either side by chance.",
    "The last two adversaries are not random, and force nothing on a good rule. In one, the expert who leads is always the next to lose, which defeats following the leader. In the other, one expert is always right, which defeats the plain mean.",
    `The upper bound is what exponential weights promise at their best rate; it is no promise about ${rule}, whose worst game had regret ${formatNumber(worst, 4)}.`,
    ...(above.length > 0
      ? [`Its mean is clearly above that bound against: ${above.map(nameOf).join(", ")}.`]
      : []),
  ].join(" ");
}
