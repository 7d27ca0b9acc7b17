import { Sum } from "@noregret/core";
import { coverValue } from "./cover.ts";
import { egRate } from "./exponentiated-gradient.ts";
import { forEachMinority } from "./fair-tosses.ts";
import { type GameSize, requireSize } from "./game.ts";

const CURVE_POINTS = 40;

/** What can and cannot be promised about regret to the best expert, for losses in [0, 1]. */
export interface RegretBounds extends GameSize {
  /** [regret-upper] `sqrt(T ln N/2)`: exponential weights never have more regret. */
  upper: number;
  /** The rate at which they achieve it. */
  rate: number;
  /** Against any forecaster, some sequence of losses forces at least this much. */
  lower: {
    /** [lower-binomial] From independent fair coins. */
    binomial: number;
    /** [lower-paired] From pairs of experts with opposite losses. Never below `binomial`. */
    paired: number;
    /** [lower-fano] `0.06 sqrt(T ln N)`. Null unless N >= 2 and T >= 17 ln N. */
    fano: number | null;
  };
  /** [cover] The exact value, known here for one or two experts. */
  minimax: number | null;
}

/** The fair-coin lower bounds. Each count of losses is paired with its mirror image, to avoid cancellation. */
function coinBounds({ rounds, experts }: GameSize): { binomial: number; paired: number } {
  if (experts === 1) return { binomial: 0, paired: 0 };
  const [below, binomial, paired] = [new Sum(), new Sum(), new Sum()];
  const pairs = Math.floor(experts / 2);
  forEachMinority(rounds, (heads, mass) => {
    if (2 * heads === rounds - 1) {
      binomial.add(0.5 - 0.5 ** experts);
      paired.add(0.5);
      return;
    }
    below.add(mass);
    const share = below.value;
    const spared = Math.log1p(-share);
    binomial.add(-Math.expm1(experts * spared) - share ** experts);
    paired.add(-Math.expm1(pairs * Math.log1p(-2 * share) + (experts % 2) * spared));
  });
  return { binomial: binomial.value, paired: paired.value };
}

/**
 * The bounds for up to 1e12 rounds and any number of experts. For losses in an interval of length B,
 * multiply each by B and divide the rate by B.
 *
 * @example
 * regretBounds(100, 10); // upper 10.730, lower.paired 7.833
 */
export function regretBounds(rounds: number, experts: number): RegretBounds {
  const size = { rounds, experts };
  requireSize(size);
  const complexity = Math.log(experts);
  const fano = experts >= 2 && rounds >= 17 * complexity ? 0.06 * Math.sqrt(rounds * complexity) : null;
  return {
    ...size,
    upper: Math.sqrt((rounds * complexity) / 2),
    rate: egRate({ ...size, gradientBound: 0.5 }),
    lower: { ...coinBounds(size), fano },
    minimax: experts === 1 ? 0 : experts === 2 ? coverValue(rounds) : null,
  };
}

/** Up to 40 numbers of rounds, evenly spaced on a log axis from 1 to `rounds`. */
export function curveRounds(rounds: number): number[] {
  const sizes = Array.from({ length: CURVE_POINTS }, (_, i) =>
    Math.round(rounds ** (i / (CURVE_POINTS - 1))),
  );
  return [...new Set(sizes)];
}

/** {@link regretBounds} at up to 40 numbers of rounds, evenly spaced on a log axis from 1 to `rounds`. */
export function regretCurves(rounds: number, experts: number): RegretBounds[] {
  requireSize({ rounds, experts });
  return curveRounds(rounds).map((size) => regretBounds(size, experts));
}
