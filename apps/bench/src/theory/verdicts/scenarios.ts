import type { Random } from "@noregret/core";

/** The blend's and the rival's loss at each issue time. */
export interface Losses {
  blend: number[];
  rival: number[];
}

/** Draws losses whose expectations are equal, unless it says otherwise. */
export interface Scenario {
  draw(random: Random, n: number): Losses;
  overlap?: number;
}

type Noise = (random: Random, n: number) => number[];

export function times<T>(length: number, make: (t: number) => T): T[] {
  return Array.from({ length }, (_, t) => make(t));
}

export const normal: Noise = (random, n) => times(n, () => random.normal());

/** A stationary Gaussian autoregression with variance 1. */
export function autoregression(rho: number): Noise {
  return (random, n) => {
    const x = normal(random, n);
    for (let t = 1; t < n; t++) x[t] = rho * x[t - 1] + Math.sqrt(1 - rho * rho) * x[t];
    return x;
  };
}

const sumsOfFour: Noise = (random, n) => {
  const z = normal(random, n + 3);
  return times(n, (t) => z[t] + z[t + 1] + z[t + 2] + z[t + 3]);
};

const student3: Noise = (random, n) =>
  times(n, () => (Math.sqrt(3) * random.normal()) / Math.hypot(...normal(random, 3)));

/** Two forecasters who share one error, and each have one of their own. */
export function pair(noise: Noise, power: number): Scenario["draw"] {
  return (random, n) => {
    const shared = noise(random, n);
    const [blend, rival] = times(2, () =>
      noise(random, n).map((own, t) => Math.abs(shared[t] + own) ** power),
    );
    return { blend, rival };
  };
}

/** What one gains, the other loses. */
function swing(noise: Noise, size = 0.2): Scenario["draw"] {
  return (random, n) => {
    const blend = noise(random, n).map((x) => Math.exp(size * x));
    return { blend, rival: blend.map((loss) => 1 / loss) };
  };
}

/** Multiplies the two losses at each time by factors. */
function scaled(
  draw: Scenario["draw"],
  factors: (random: Random, n: number) => number[][],
): Scenario["draw"] {
  return (random, n) => {
    const { blend, rival } = draw(random, n);
    const by = factors(random, n);
    return {
      blend: blend.map((loss, t) => loss * by[t][0]),
      rival: rival.map((loss, t) => loss * (by[t][1] ?? by[t][0])),
    };
  };
}

const plain = pair(normal, 2);
const isCrowded = (t: number): boolean => (t + 1) % 14 === 0;

/** Where a false verdict must be rare. */
export const USUAL: Record<string, Scenario> = {
  plain: { draw: plain },
  "AR 0.5": { draw: swing(autoregression(0.5)) },
  "AR 0.9": { draw: swing(autoregression(0.9)) },
  "AR errors": { draw: pair(autoregression(0.9), 2) },
  overlap: { draw: pair(sumsOfFour, 2), overlap: 3 },
  "heavy tails": { draw: pair(student3, 2) },
  skew: {
    draw: (random, n) => ({
      blend: times(n, () => 1 + Math.exp(1.5 * random.normal())),
      rival: times(n, () => 1 + Math.exp(1.125)),
    }),
  },
  trend: { draw: scaled(plain, (_, n) => times(n, (t) => [25 ** ((t + 1) / n)])) },
  volatile: {
    draw: scaled(pair(autoregression(0.5), 2), (random, n) =>
      autoregression(0.9)(random, n).map((x) => [Math.exp(1.5 * x)]),
    ),
  },
};

/** Where the losses swing widely or are very uneven. */
export const HARD: Record<string, Scenario> = {
  "wide AR": { draw: swing(autoregression(0.9), 0.5) },
  uneven: { draw: scaled(pair(normal, 1), (_, n) => times(n, (t) => [isCrowded(t) ? 60 : 1])) },
};

/** What defeats the test: the gap between the two changes more slowly than the record is long. */
export const DEFEATING: Record<string, Scenario> = {
  storm: {
    draw: scaled(pair(normal, 1), (random, n) =>
      autoregression(0.9)(random, n).map((x) => (x > 1.2816 ? [12.7, 10] : [0.7, 1])),
    ),
  },
  drift: {
    draw: swing((random, n) => autoregression(0.97)(random, n).map((x) => 0.5 * x + random.normal())),
  },
};

/** The blend wins at most times, and mostly has the worse score. */
export const LOPSIDED: Scenario = {
  draw: scaled(pair(normal, 1), (_, n) => times(n, (t) => (isCrowded(t) ? [120, 60] : [0.5, 1]))),
};

/** The blend soon becomes far better, while all losses grow. */
export const LEARNING: Scenario = {
  draw: (random, n) => ({
    blend: times(n, (t) => 1.08 ** (t + 1) * ((t + 1) ** -1.5 + 0.01 * random.normal() ** 2)),
    rival: times(n, (t) => 1.08 ** (t + 1) * (1 + 0.1 * random.normal()) ** 2),
  }),
};

/** The scenario with the blend's loss 40% lower. */
export function withGain({ draw, overlap }: Scenario): Scenario {
  return { overlap, draw: scaled(draw, (_, n) => times(n, () => [0.6, 1])) };
}
