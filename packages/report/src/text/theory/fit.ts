import { requireKnownOptions } from "@noregret/core";
import type { FitResult } from "@noregret/forecasters";
import type { InputReading } from "../../blend-report.ts";
import {
  formatCount,
  formatList,
  formatNumber,
  formatPercent,
  formatTable,
  formatUpperBound,
  paragraphs,
  safeName,
  wrap,
} from "../../format/index.ts";
import { asWritten, type Spell, type SpellOptions } from "../../spell.ts";
import { columnGroups } from "../../wording/columns.ts";
import { metricOf, scoreFormat } from "../../wording/metric.ts";

const MOST_LISTED = 20;

const ASSUMED = {
  iid: "independent draws from one law (for a time series, use `method` stationary)",
  stationary: "stationary, which rules out a trend or a change of regime",
};

function weightsTable({ weights }: FitResult, spell: Spell): string {
  const ranked = Object.entries(weights).sort(([, a], [, b]) => b - a);
  const rows = ranked.slice(0, MOST_LISTED).map(([name, weight]) => [safeName(name), formatPercent(weight)]);
  const rest = ranked.slice(MOST_LISTED);
  if (rest.length > 0) {
    const share = rest.reduce((total, [, weight]) => total + weight, 0);
    rows.push([`${formatNumber(rest.length)} more, listed by ${spell("`json`")}`, formatPercent(share)]);
  }
  return formatTable([["Expert", "Weight"], ...rows]);
}

function scoresTable({ loss, meanLoss, baselines: { mean, bestConvex } }: FitResult): string {
  const metric = metricOf(loss);
  const format = scoreFormat(metric, [meanLoss, mean, bestConvex]);
  return formatTable([
    ["On the same rows", metric.heading],
    ["these weights", format(meanLoss)],
    ["plain mean", format(mean)],
    ...(bestConvex === null ? [] : [["best weights in hindsight", format(bestConvex)]]),
  ]);
}

function guarantee({ method, loss, range, excessRiskBound, meanLoss }: FitResult): string {
  if (range === null || excessRiskBound === null) {
    return "Guarantee: none. The theorem needs limits on the values, fixed in advance: give them as `range` LO,HI.";
  }
  const weak =
    excessRiskBound > meanLoss
      ? ` Here it exceeds the mean ${metricOf(loss).summand} itself, ${formatNumber(meanLoss, 4)}, so it says little; without \`range\` the weights learn faster.`
      : "";
  return `Guarantee: on the next observation, the expected ${metricOf(loss).summand} of these weights exceeds that of the best fixed weights by at most ${formatUpperBound(excessRiskBound, 4)}. This holds if the values stay from ${range[0]} to ${range[1]} and the observations are ${ASSUMED[method]}. It is an average over all samples, and no promise about this one.${weak}`;
}

function notes({ rounds, scored, observations }: FitResult, spell: Spell, reading?: InputReading): string[] {
  const groups = reading ? columnGroups(reading).filter(({ role }) => role !== "experts") : [];
  const read = groups.map(({ role, names }) => `${role}: ${formatList(names, 6)}`).join("; ");
  return [
    ...(read ? [`Read as ${read}.`] : []),
    ...(rounds > scored ? [`Left out: ${formatCount(rounds - scored, "row")} without an outcome.`] : []),
    ...(observations < scored
      ? [`Rows that share a time count as one observation, which makes ${formatNumber(observations)}.`]
      : []),
    ...(observations === 1 ? ["One observation is too few for this method to learn from."] : []),
    ...(reading?.notes ?? []).map(spell),
  ];
}

/** The fixed weights, how they score, and what is promised of them. */
export function fitText(result: FitResult & { reading?: InputReading }, options: SpellOptions = {}): string {
  requireKnownOptions(options, ["spell"], "fitText");
  const { spell = asWritten } = options;
  const experts = formatCount(Object.keys(result.weights).length, "expert");
  return paragraphs(
    `Fixed weights for ${experts}, from ${formatCount(result.scored, "row")} taken as ${result.method === "iid" ? "independent" : "stationary"}.`,
    weightsTable(result, spell),
    scoresTable(result),
    wrap(spell(guarantee(result))),
    notes(result, spell, result.reading)
      .map((note) => wrap(note, { hang: 2 }))
      .join("\n"),
  );
}
