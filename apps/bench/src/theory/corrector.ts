import { createRandom, type Random } from "@noregret/core";
import { createBlender } from "@noregret/forecasters";
import { ALLOWANCE } from "@noregret/forecasters/internal";
import type { Benchmark } from "../section.ts";

/** Chooses the error of the uncorrected blend, after seeing how far the corrector has moved it. */
type Adversary = (round: number, move: number, random: Random) => number;

const against = (move: number): number => (move > 0 ? -1 : 1);

const ADVERSARIES: Record<string, Adversary> = {
  "always against the move": (_, move) => against(move),
  "teaches a bias, then has no error at all": (t) => (t % 200 < 60 ? 1 : 0),
  "teaches a bias, then reverses it": (t) => (Math.floor(Math.log2(t + 1)) % 2 ? 1 : -1),
  // Under square loss, this error makes the move cost its whole stake.
  "takes the whole stake": (t, move) => (t % 300 < 30 ? 1 : -move / ((1 + ALLOWANCE) ** 2 - 1)),
  "heavy tails against the move": (t, move, random) => (t % 50 < 25 ? 1 : against(move) / random.uniform()),
};

/** The corrected MAE or RMSE over the uncorrected one, at its largest during a game. */
function worstRatio(adversary: Adversary, loss: string, delay: number, rounds: number): number {
  const random = createRandom(`${loss} ${delay}`);
  const power = loss === "square" ? 2 : 1;
  const blender = createBlender({ experts: ["a"], rule: "mean", loss, given: ["flag"], min: -0.5 });
  const waiting: (() => void)[] = [];
  let [corrected, uncorrected, worst] = [0, 0, 0];
  for (let t = 0; t < rounds; t++) {
    const { forecast, ticket } = blender.predict({ a: 0 }, { given: { flag: t % 7 === 0 } });
    const outcome = adversary(t, forecast, random);
    waiting.push(() => {
      blender.learn(ticket, outcome);
      corrected += Math.abs(outcome - forecast) ** power;
      uncorrected += Math.abs(outcome) ** power;
      worst = Math.max(worst, (corrected / uncorrected) ** (1 / power));
    });
    if (waiting.length > delay) waiting.shift()?.();
  }
  return worst;
}

/** The corrector's theorem against adversaries. */
export const correctorBound: Benchmark = ({ short }) => {
  const rounds = short ? 1000 : 5000;
  const ratios = Object.values(ADVERSARIES).map((adversary) =>
    ["absolute", "square"].map((loss) =>
      Math.max(...[0, 3, 24].map((delay) => worstRatio(adversary, loss, delay, rounds))),
    ),
  );
  const rows = Object.keys(ADVERSARIES).map((adversary, i) => ({
    adversary,
    "rise in MAE, %": 100 * (ratios[i][0] - 1),
    "rise in RMSE, %": 100 * (ratios[i][1] - 1),
  }));
  const worst = Math.max(...ratios.flat());
  const failures = [
    ...(worst <= 1 + ALLOWANCE + 1e-12 ? [] : ["The corrector broke its bound."]),
    ...(worst > 1 + 0.9 * ALLOWANCE
      ? []
      : ["No game came near the corrector's bound, so the games prove little."]),
  ];
  const method = `The most that correcting had raised the score at any moment of ${rounds} rounds, under delays of 0, 3 and 24. The bound is 0.5%.`;
  return [{ title: "The theorem of the corrector", method, rows, failures }];
};
