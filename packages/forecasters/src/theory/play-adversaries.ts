import { InputError, LimitError, requireInteger, requireKnownOptions, type Seed } from "@noregret/core";
import { PARAMETER_NAMES } from "../learners/recipe.ts";
import type { RuleChoice } from "../recipes/resolve-rule.ts";
import { type Adversary, alternating, fairCoins, perfectExpert, plantedExpert } from "./adversaries.ts";
import { type GameSize, requireSize } from "./game.ts";
import { followTheLeader } from "./leader.ts";
import { regretsOfBlend, regretsOfPlayer } from "./regret-against.ts";
import { curveRounds, regretBounds } from "./regret-bounds.ts";

// Work is counted in losses, one per expert and round. A million take about a second under the slowest rules.
const USUAL_WORK = 8.4e6;
const MOST_WORK_IN_A_GAME = 2e7;
const MOST_WORK_UNASKED = 1.7e8;
const MOST_WORK = 1.7e9;
/** The fixed work of a round, whatever the number of experts. */
const ROUND_WORK = 10;
/** The fixed work of starting a game. */
const GAME_WORK = 1000;

/** `rule` is one that `blend` takes, or `leader`, which follows the leader. */
export interface PlayOptions extends GameSize, Omit<RuleChoice, "pool"> {
  /** Games against each adversary, at least 2. Left out: from 10 to 200, fewer for larger games. */
  runs?: number;
  /** 1 if left out. The same seed gives every rule the same losses. */
  seed?: Seed;
  /** Called after each game with the share of them done. */
  onProgress?: (share: number) => void;
}

/** A rule's regret to the best expert, over several games against one adversary. */
export interface AdversaryScore {
  adversary: "fair-coins" | "paired-coins" | "planted-expert" | "alternating" | "perfect-expert";
  /**
   * No rule that treats the experts alike expects less regret here. A mean of a few games can be less.
   * Null where the losses are not random, since a rule that was made for them could have no regret.
   */
  lower: number | null;
  meanRegret: number;
  standardError: number;
  /** The largest regret in any of the games. */
  worst: number;
  /** What exponential weights at the best fixed rate never exceed. It is no promise about another rule. */
  upper: number;
}

export interface AdversaryResults {
  rule: string;
  runs: number;
  seed: Seed;
  adversaries: AdversaryScore[];
  /** The mean regret against fair coins as the games went on, at the rounds of `regretCurves`. */
  curve: { rounds: number; meanRegret: number; standardError: number }[];
}

function estimate(regrets: readonly number[]): { meanRegret: number; standardError: number } {
  const runs = regrets.length;
  const meanRegret = regrets.reduce((total, regret) => total + regret, 0) / runs;
  const squares = regrets.reduce((total, regret) => total + (regret - meanRegret) ** 2, 0);
  const error = Math.sqrt(squares / (runs * (runs - 1)));
  // Games with the same losses differ only by rounding, which is no sampling error.
  return { meanRegret, standardError: error < 1e-9 ? 0 : error };
}

function chooseRuns({ rounds, experts, rule, runs }: PlayOptions, opponents: number): number {
  // Ridge keeps a matrix with a row and a column for each expert.
  const perRound = ROUND_WORK + experts + (rule === "ridge" ? experts ** 2 / 10 : 0);
  const size = `${rounds} rounds with ${experts} experts`;
  if (rounds * perRound > MOST_WORK_IN_A_GAME) {
    throw new LimitError(`A game of ${size} is too large to play. Use fewer rounds or experts.`);
  }
  const work = opponents * (GAME_WORK + rounds * perRound);
  const usual = Math.max(10, Math.min(200, Math.floor(USUAL_WORK / work)));
  const chosen = requireInteger(runs ?? usual, "runs", 2);
  const most = Math.floor((runs === undefined ? MOST_WORK_UNASKED : MOST_WORK) / work);
  if (chosen <= most) return chosen;
  throw new LimitError(`${chosen} runs of ${size} would take too long.`, {
    remedies: [{ setting: "runs", value: Math.max(2, most) }],
  });
}

/** The regret after each round. Following the leader is played here, as it is too weak to be a rule of `blend`. */
function playRule(choice: RuleChoice, adversary: Adversary): Float64Array {
  if (choice.rule !== "leader") return regretsOfBlend(choice, adversary);
  const stray = PARAMETER_NAMES.find((name) => choice[name] !== undefined);
  if (stray)
    throw new InputError(`The rule leader has no \`${stray}\`. Leave it out.`, { code: "unused-parameter" });
  return Float64Array.from(regretsOfPlayer(followTheLeader, adversary));
}

/**
 * Plays a rule against the adversaries behind the lower bounds, and against two that defeat naive rules, and sets
 * its mean regret between the bounds. A rule of `blend` plays on their tables (see `adversaryTable`).
 *
 * @example
 * playAdversaries({ rounds: 100, experts: 10, rule: "ml-poly" }).adversaries[0].meanRegret; // near 7.678
 */
export function playAdversaries(options: PlayOptions): AdversaryResults {
  const known = ["rounds", "experts", "rule", ...PARAMETER_NAMES, "runs", "seed", "onProgress"];
  requireKnownOptions(options, known, "playAdversaries");
  requireSize(options);
  const { rounds, experts, runs: _, seed = 1, onProgress, ...choice } = options;
  const size = { rounds, experts };
  const draws: Record<AdversaryScore["adversary"], (seed: Seed) => Adversary> = {
    "fair-coins": (seed) => fairCoins({ ...size, seed }),
    "paired-coins": (seed) => fairCoins({ ...size, seed, paired: true }),
    "planted-expert": (seed) => plantedExpert({ ...size, seed }),
    alternating: (seed) => alternating({ ...size, seed }),
    "perfect-expert": (seed) => perfectExpert({ ...size, seed }),
  };
  const names = Object.keys(draws) as (keyof typeof draws)[];
  const runs = chooseRuns(options, names.length);
  const { upper, lower } = regretBounds(rounds, experts);
  const lowers = [lower.binomial, lower.paired, plantedExpert({ ...size, seed }).lowerOnTable];
  const marks = curveRounds(rounds);
  const games = names.map((name, place) =>
    Array.from({ length: runs }, (_, run) => {
      const regrets = playRule(choice, draws[name](`${seed} ${name} ${run}`));
      onProgress?.((place * runs + run + 1) / (names.length * runs));
      return marks.map((mark) => regrets[mark - 1]);
    }),
  );
  const adversaries = names.map((adversary, place) => {
    const regrets = games[place].map((game) => game[marks.length - 1]);
    const worst = regrets.reduce((most, regret) => Math.max(most, regret));
    return { adversary, lower: lowers[place] ?? null, ...estimate(regrets), worst, upper };
  });
  const curve = marks.map((mark, i) => ({ rounds: mark, ...estimate(games[0].map((game) => game[i])) }));
  const { rule = "auto" } = choice;
  return { rule: typeof rule === "string" ? rule : rule.name, runs, seed, adversaries, curve };
}
