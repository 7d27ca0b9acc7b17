import { coinGame } from "@noregret/forecasters";
import { coinGamePanel, type Panel } from "@noregret/report/html";

export interface Game {
  rounds: number;
  /** An H or a T for each round that has been played. */
  tosses: string;
}

export function play({ rounds, tosses }: Game): Panel {
  return coinGamePanel(
    coinGame(
      rounds,
      Array.from(tosses, (toss) => toss === "H"),
    ),
  );
}
