import type { AdversaryResults, RegretBounds } from "@noregret/forecasters";
import {
  formatCount,
  formatLowerBound,
  formatNumber,
  formatTable,
  formatUpperBound,
  paragraphs,
  wrap,
} from "../../format/index.ts";
import { GAME_COLUMNS, gamesMeaning, gamesPlayed } from "../../wording/games.ts";

function gamesText(play: AdversaryResults): string {
  const table = formatTable([
    GAME_COLUMNS.map(({ heading }) => heading.toLowerCase()),
    ...play.adversaries.map((score) => GAME_COLUMNS.map(({ cell }) => cell(score))),
  ]);
  return paragraphs(`${wrap(gamesPlayed(play))}\n${table}`, wrap(gamesMeaning(play)));
}

/** What any forecaster can and cannot achieve, in plain words, and how a rule did if one was played. */
export function boundsText(bounds: RegretBounds & { play?: AdversaryResults }): string {
  const { rounds, experts, upper, rate, lower, minimax, play } = bounds;
  const games = play && gamesText(play);
  const meaning = wrap(
    "Regret is a forecaster's total loss minus that of the best expert in hindsight. Each round's losses lie between 0 and 1; for a range of length B, multiply every bound by B.",
  );
  if (experts === 1) return paragraphs("With one expert there is no regret: follow it.", games, meaning);
  const [most, least] = [formatUpperBound(upper, 5), formatLowerBound(lower.paired, 5)];
  const fano =
    lower.fano === null ? ` (from ${formatCount(Math.ceil(17 * Math.log(experts)), "round")} on)` : "";
  return paragraphs(
    wrap(
      `With ${formatCount(experts, "expert")} and ${formatCount(rounds, "round")}, regret can be held to ${most}, or ${formatUpperBound(upper / rounds, 3)} a round. No forecaster can promise less than ${least}.`,
    ),
    formatTable(
      [
        ["At most", most, `exponential weights at rate ${formatNumber(rate, 5)}`],
        ...(minimax === null
          ? []
          : [["Exactly", formatNumber(minimax, 5), "Cover's strategy, the best there is"]]),
        ["At least", least, "forced by pairs of experts with opposite losses"],
        ["At least", formatLowerBound(lower.binomial, 5), "forced by losses that are fair coins"],
        ["At least", formatLowerBound(lower.fano, 5), `forced by one slightly better expert${fano}`],
      ],
      { align: "lrl" },
    ),
    games,
    meaning,
    wrap(
      "The upper bound holds on every sequence of losses. A lower bound says that against any forecaster some sequence forces that much; real data are usually kinder.",
    ),
    upper > rounds &&
      wrap("With so few rounds the upper bound says little: regret never exceeds the number of rounds."),
  );
}
