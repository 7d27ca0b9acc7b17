import type { AdversaryResults, RegretBounds } from "@noregret/forecasters";
import { formatCount, formatLowerBound, formatNumber, formatUpperBound } from "../format/index.ts";
import { GAME_COLUMNS, gamesMeaning, gamesPlayed } from "../wording/games.ts";
import { type Curve, logLogFigure } from "./charts/log-log.ts";
import { COLOUR, paletteColour } from "./page/colours.ts";
import type { Content } from "./page/markup.ts";
import { note, type PageOptions, page, paragraph, section } from "./page/page.ts";
import { table } from "./page/table.ts";

/** The bounds at some size, and the same at fewer rounds, as `regretCurves` gives them. */
export interface BoundsPageInput extends RegretBounds {
  curves: readonly RegretBounds[];
  /** What `playAdversaries` gave at this size. */
  play?: AdversaryResults;
}

const LOWER = [
  { field: "paired", label: "lower bound from paired experts" },
  { field: "binomial", label: "lower bound from fair coins" },
  { field: "fano", label: "lower bound from Fano's inequality" },
] as const;

function bestLower({ lower }: RegretBounds): number {
  return Math.max(...LOWER.map(({ field }) => lower[field] ?? 0));
}

function gamesSection({ play, curves }: BoundsPageInput): Content {
  if (!play) return null;
  const label = `mean regret of ${play.rule}`;
  return section(
    "Against the adversaries",
    paragraph(gamesPlayed(play)),
    table("Games", play.adversaries, GAME_COLUMNS),
    paragraph(gamesMeaning(play)),
    logLogFigure({
      id: "games",
      alternative: `The ${label} against fair coins over ${formatCount(play.curve.at(-1)?.rounds ?? 0, "round")}, beside the lower and upper bounds.`,
      caption: "Against fair coins, as the games went on. The band is two standard errors either way.",
      x: play.curve.map((at) => at.rounds),
      labels: ["Rounds, T", "Regret"],
      curves: [
        {
          label,
          colour: COLOUR.accent,
          shape: "line",
          values: play.curve.map((at) => at.meanRegret),
          margins: play.curve.map((at) => 2 * at.standardError),
        },
        { label: "upper bound", colour: COLOUR.ink, shape: "line", values: curves.map((at) => at.upper) },
        {
          label: "lower bound",
          colour: COLOUR.ink,
          shape: "dashed",
          values: curves.map((at) => at.lower.binomial),
        },
      ],
    }),
  );
}

/** The report of `bounds`: what any forecaster can and cannot achieve, against the number of rounds. */
export function boundsPage(bounds: BoundsPageInput, options: PageOptions = {}): string {
  const { rounds, experts, upper, rate, minimax, curves } = bounds;
  const [least, most] = [formatLowerBound(bestLower(bounds), 4), formatUpperBound(upper, 4)];
  const verdict = `With ${formatCount(experts, "expert")} and ${formatCount(rounds, "round")}, regret can be held to ${most}, and no forecaster can promise less than ${least}.`;
  const lines: Curve[] = [
    {
      label: "upper bound from exponential weights",
      colour: COLOUR.accent,
      shape: "line",
      values: curves.map((at) => at.upper),
    },
    ...LOWER.map(
      ({ field, label }, place): Curve => ({
        label,
        colour: paletteColour(place),
        shape: place === 0 ? "dashed" : "line",
        values: curves.map((at) => at.lower[field]),
      }),
    ),
  ];
  const rows = curves.filter((_, i) => (curves.length - 1 - i) % Math.ceil(curves.length / 8) === 0);
  return page(
    {
      kind: "Limits on regret",
      verdict,
      lead: "Regret is a forecaster's total loss minus that of the best expert in hindsight. Each round's losses lie between 0 and 1; for a range of length B, multiply every bound by B.",
      figures: [
        { label: "Upper bound", value: most },
        { label: "Best lower bound", value: least },
        ...(minimax === null ? [] : [{ label: "Exact value", value: formatNumber(minimax, 4) }]),
        { label: "Learning rate for the upper bound", value: formatNumber(rate, 4) },
      ],
      sections: [
        gamesSection(bounds),
        section(
          "Bounds against the number of rounds",
          paragraph(
            "The upper bound holds on every sequence of losses. A lower bound says that against any forecaster some sequence forces that much regret.",
          ),
          logLogFigure({
            id: "bounds",
            alternative: `Upper and lower bounds against the number of rounds. ${verdict}`,
            x: curves.map((at) => at.rounds),
            labels: ["Rounds, T", "Regret"],
            curves: lines,
          }),
          table<RegretBounds>("Bounds", rows, [
            { heading: "Rounds", cell: (at) => formatNumber(at.rounds) },
            { heading: "Upper", cell: (at) => formatUpperBound(at.upper, 4) },
            { heading: "Paired", cell: (at) => formatLowerBound(at.lower.paired, 4) },
            { heading: "Fair coins", cell: (at) => formatLowerBound(at.lower.binomial, 4) },
            { heading: "Fano", cell: (at) => formatLowerBound(at.lower.fano, 4) },
          ]),
          note(
            rows.some((at) => at.lower.fano === null) &&
              "Fano's bound needs two experts or more, and T of at least 17 ln N for N experts.",
          ),
        ),
      ],
    },
    options,
  );
}
