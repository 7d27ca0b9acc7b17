import type { CoinGame } from "@noregret/forecasters";
import { dot, line } from "@observablehq/plot";
import { formatLowerBound, formatNumber, formatPercent, formatUpperBound } from "../format/index.ts";
import { countAxis, valueAxis } from "./charts/axes.ts";
import { figure, type Key, swatch } from "./charts/figure.ts";
import { readouts } from "./charts/hover.ts";
import { COLOUR, paletteColour } from "./page/colours.ts";
import { type Content, html } from "./page/markup.ts";
import { facts, section } from "./page/page.ts";
import { type Panel, panel } from "./page/panel.ts";
import { table } from "./page/table.ts";

type Player = CoinGame["players"][number];

const RULES: Record<Player["rule"], { label: string; colour: string; about: string }> = {
  leader: {
    label: "Follow the leader",
    colour: paletteColour(2),
    about:
      "Bets all on the side that has come up more often, and half on each if they are level. Take turns, and it is always a step behind.",
  },
  mean: {
    label: "Plain mean",
    colour: paletteColour(0),
    about: "Always bets half on each side. Keep to one side, and it never notices.",
  },
  hedge: {
    label: "Hedge",
    colour: COLOUR.accent,
    about:
      "Exponential weights: it leans towards the leader, but only gradually. Whatever you play, it stays under the upper bound.",
  },
  cover: {
    label: "Cover's strategy",
    colour: paletteColour(1),
    about:
      "Bets on each side its chance of ending ahead, if the remaining tosses were fair. Whatever you play, it ends exactly on the lower bound, so no rule can promise less.",
  },
};

interface Line extends Key {
  values: readonly number[];
  format(value: number, digits: number): string;
}

function chart({ rounds, tosses, players, lower, upper }: CoinGame): Content {
  const rules = players.map(
    ({ rule, regrets }): Line => ({ ...RULES[rule], shape: "line", values: regrets, format: formatNumber }),
  );
  const bounds: Line[] = [
    { label: "upper bound", colour: COLOUR.ink, shape: "dashed", values: upper, format: formatUpperBound },
    { label: "lower bound", colour: COLOUR.muted, shape: "dashed", values: lower, format: formatLowerBound },
  ];
  const pointsOf = ({ values }: Line): number[][] => values.map((value, t) => [t + 1, value]);
  return figure({
    id: "coin-game",
    alternative: "Each rule's regret after each round, between the lower and the upper bound.",
    legend: [...rules, ...bounds],
    height: 320,
    readouts: readouts(
      tosses.map((isHeads, t) => ({ x: t + 1, isHeads })),
      ({ x, isHeads }) => ({
        title: `Round ${x}: ${isHeads ? "heads" : "tails"}`,
        values: [...rules, ...bounds].map(({ label, colour, values, format }) => ({
          label,
          colour,
          value: format(values[x - 1], 3),
        })),
      }),
    ),
    draw: (width) => ({
      x: countAxis("Round", width, { domain: [0, rounds] }),
      y: valueAxis("Regret", { zero: true, nice: true }),
      marks: [
        bounds.map((each) => line(pointsOf(each), { stroke: each.colour, strokeDasharray: "6 5" })),
        rules.map((each) => [
          line([[0, 0], ...pointsOf(each)], { stroke: each.colour, strokeWidth: 2 }),
          dot(pointsOf(each).slice(-1), { fill: each.colour, r: 3.5 }),
        ]),
      ],
    }),
  });
}

/** A game of heads and tails as it stands: each rule's regret between the bounds, and its next bet. */
export function coinGamePanel(game: CoinGame): Panel {
  const { rounds, tosses, players, lower, upper } = game;
  const [least, most] = [formatLowerBound(lower[rounds - 1], 3), formatUpperBound(upper[rounds - 1], 3)];
  return panel([
    chart(game),
    table<Player>("The rules", players, [
      { heading: "Rule", cell: ({ rule }) => html`${swatch(RULES[rule].colour)}${RULES[rule].label}` },
      tosses.length < rounds && {
        heading: "Next bet on heads",
        cell: ({ onHeads }) => formatPercent(onHeads, 0),
      },
      { heading: "Regret", cell: ({ regrets }) => (regrets.at(-1) ?? 0).toFixed(2) },
    ]),
    section(
      "What the lines mean",
      facts([
        [
          "Regret",
          "One expert always says heads, and one always says tails. Before each round a rule splits a stake of 1 between them, and loses what it put on the wrong one. Its regret is how much more it has lost than the better expert.",
        ],
        ["Upper bound", `Hedge's promise, which holds for any tosses. After ${rounds} rounds it is ${most}.`],
        [
          "Lower bound",
          `The regret that some tosses force on any rule; after ${rounds} rounds it is ${least}. It is also what every rule expects against a fair coin. A rule may end below it on your tosses, but not on all.`,
        ],
        ...players.map(({ rule }): [string, string] => [RULES[rule].label, RULES[rule].about]),
      ]),
    ),
  ]);
}
