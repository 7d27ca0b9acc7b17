import { InputError, Sum, sum, uniform } from "@noregret/core";
import { play } from "../blend/blend.ts";
import type { OwnRule, RuleChoice } from "../recipes/resolve-rule.ts";
import type { Rule, RuleFactory } from "../rules/rule.ts";
import { type Adversary, adversaryTable } from "./adversaries.ts";
import { checkedSpread, type Player } from "./game.ts";

type Losses = Iterable<ArrayLike<number>>;

/** A player, a rule such as `mlPoly`, or what `blend` takes as its `rule`: a name, or a learner of your own. */
export type Contestant = Player | Rule | RuleFactory | string | OwnRule;

/** The regret after each round when `blend` plays the adversary's table. Forecasts are scored by absolute loss. */
export function regretsOfBlend(choice: RuleChoice, adversary: Adversary): Float64Array {
  const table = adversaryTable(adversary);
  // The aggregating rule cannot learn from absolute loss, so it takes the forecasts as probabilities.
  const { forecasts } = play(table, {
    ...choice,
    loss: choice.rule === "aggregating" ? "brier" : "absolute",
  });
  const { rounds, experts } = adversary;
  const { values } = table.experts;
  const totals = new Float64Array(experts);
  const regrets = new Float64Array(rounds);
  const suffered = new Sum();
  for (let t = 0; t < rounds; t++) {
    const outcome = table.outcomes[t];
    suffered.add(Math.abs(forecasts.buffer[t] - outcome));
    let least = Infinity;
    for (let k = 0; k < experts; k++) {
      totals[k] += Math.abs(values[t * experts + k] - outcome);
      if (totals[k] < least) least = totals[k];
    }
    regrets[t] = suffered.value - least;
  }
  return regrets;
}

/** The regret after each round of a player, which is started once the first round shows how many experts there are. */
export function* regretsOfPlayer(begin: (experts: number) => Player, losses: Losses): Generator<number> {
  let player: Player | undefined;
  let regrets: Sum[] = [];
  for (const round of losses) {
    if (!player) {
      player = begin(round.length);
      regrets = Array.from(player.weights, () => new Sum());
    }
    checkedSpread(round, regrets.length);
    const suffered = player.weights.reduce((total, weight, k) => total + weight * round[k], 0);
    for (let k = 0; k < regrets.length; k++) regrets[k].add(suffered - round[k]);
    player.update(round);
    yield regrets.reduce((most, regret) => Math.max(most, regret.value), -Infinity);
  }
}

function asAdversary(losses: Losses): Adversary | undefined {
  if ("rounds" in losses && "experts" in losses) return losses as Adversary;
  const rounds = Array.from(losses, (round) => Float64Array.from(round));
  if (rounds.length === 0) return undefined;
  return { rounds: rounds.length, experts: rounds[0].length, [Symbol.iterator]: () => rounds.values() };
}

/** Makes a player of a rule. The weights are its normalised scores, and it learns from the regrets to those weights. */
function playerOf(rule: Rule): Player {
  const weights = new Float64Array(rule.scores.length);
  const activity = weights.map(() => 1);
  const weigh = (): void => {
    const total = sum(rule.scores);
    weights.set(total > 0 ? rule.scores.map((score) => score / total) : uniform(weights.length));
  };
  weigh();
  return {
    weights,
    update(losses) {
      const suffered = weights.reduce((total, weight, k) => total + weight * losses[k], 0);
      const regrets = Float64Array.from(losses, (loss) => suffered - loss);
      rule.update(regrets, activity);
      weigh();
    },
  };
}

function start(contestant: Player | Rule | RuleFactory, experts: number): Player {
  const refusal = (cause?: unknown): InputError =>
    new InputError(
      'regretAgainst needs a rule such as mlPoly or exponentialWeights({ eta: 1 }), the name of one such as "auto", a learner as { name, learner }, or a player with weights and update.',
      { code: "unknown-rule", cause },
    );
  let started: Player | Rule;
  try {
    started = typeof contestant === "function" ? contestant(new Float64Array(experts).fill(1)) : contestant;
  } catch (error) {
    throw refusal(error);
  }
  if (typeof started?.update !== "function") throw refusal();
  if ("scores" in started) return playerOf(started);
  if (typeof started.weights !== "object") throw refusal();
  return started;
}

/**
 * [regret] Plays each round of `losses`, and returns the contestant's total loss minus the best expert's.
 * A name or a learner is played by `blend`, on the adversary's table, and needs losses from 0 to 1.
 *
 * @example
 * regretAgainst(mlPoly, fairCoins({ rounds: 100, experts: 10, seed: 1 }));
 */
export function regretAgainst(contestant: Contestant, losses: Losses): number {
  if (typeof contestant === "string" || "learner" in Object(contestant)) {
    const adversary = asAdversary(losses);
    if (!adversary) return 0;
    return regretsOfBlend({ rule: contestant as string | OwnRule }, adversary)[adversary.rounds - 1];
  }
  const begin = (experts: number): Player => start(contestant as Player | Rule | RuleFactory, experts);
  let last = 0;
  for (const regret of regretsOfPlayer(begin, losses)) last = regret;
  return last;
}
