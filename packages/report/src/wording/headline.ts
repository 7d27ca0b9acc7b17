import type { RivalScore } from "@noregret/forecasters";
import { DEFAULT_LEVEL, findBestExpert } from "@noregret/forecasters/internal";
import type { BlendReport } from "../blend-report.ts";
import { formatCount, safeName } from "../format/index.ts";
import { type Alert, blendAlerts } from "./alerts.ts";
import type { Sentence } from "./block.ts";
import type { Tested } from "./gain.ts";
import { formatGain, formatShare, gainOver, type Metric, metricOf } from "./metric.ts";
import { listNames } from "./notes.ts";
import { typicalGain } from "./series.ts";
import { ascending, relativeLoss } from "./standings.ts";
import { chanceClause, type Rival, toughestAverage, verdictSentence, withTest } from "./verdict.ts";

/** A gap of this share of a score is worth a sentence, whatever a test can tell. */
const CLEARLY = 0.05;
/** An expert whose score is so many times the middle expert's is hopeless. */
const HOPELESS = 3;

const hasWon = ({ test }: Rival): boolean => test?.verdict.startsWith("worse") === true;

/** How far the blend's score lies above a rival's. It is infinite beside a perfect score, or if its own is. */
function shareBehind({ blendMeanLoss, meanLoss }: RivalScore, metric: Metric): number {
  const gain = gainOver(metric, blendMeanLoss, meanLoss);
  if (gain !== null) return -gain;
  return (blendMeanLoss ?? 0) > (meanLoss ?? Infinity) ? Infinity : 0;
}

/** The best expert and the best compared column, where the blend is clearly behind them. The furthest ahead is first. */
function rivalsAhead({ summary, significance }: Tested, metric: Metric): (Rival & { behind: number })[] {
  const tests = [significance?.bestExpert ?? [], significance?.compared ?? []].flat();
  return [summary.experts.length > 1 ? summary.experts : [], summary.compared]
    .flatMap((scores) => scores[findBestExpert(scores)] ?? [])
    .map((score) => ({
      ...withTest(
        score,
        tests.find(({ name }) => name === score.name),
      ),
      behind: shareBehind(score, metric),
    }))
    .filter((rival) => rival.behind >= CLEARLY || hasWon(rival))
    .sort((a, b) => b.behind - a.behind);
}

/** Whether most of the lead over the plain mean would go if the hopeless experts were left out of it. */
function hopelessSentence({ experts, baselines, meanLoss }: Tested["summary"], metric: Metric): Sentence {
  const lead = gainOver(metric, meanLoss, baselines.mean) ?? 0;
  const scored = experts.filter(({ rounds }) => rounds > 0);
  const ratio = (expert: RivalScore): number => metric.of(relativeLoss(expert));
  const middle = scored.map(ratio).sort(ascending)[(scored.length - 1) >> 1];
  const hopeless = scored.filter((expert) => ratio(expert) >= HOPELESS * middle);
  if (lead < CLEARLY || meanLoss === null || hopeless.length === 0) return false;
  // By convexity, the mean of the others loses no more than they do on average. The median mostly ignores the hopeless.
  const others = scored.filter((expert) => !hopeless.includes(expert));
  const average = others.reduce((total, expert) => total + relativeLoss(expert), 0) / others.length;
  const without = gainOver(
    metric,
    Math.min(average * meanLoss, baselines.median ?? Infinity),
    baselines.mean,
  );
  const names = listNames(
    hopeless.map(({ name }) => name),
    2,
  );
  return (
    (without ?? 0) > lead / 2 &&
    `Its ${formatShare(lead)} lead over the plain mean comes mostly from leaving out ${names}, which ${hopeless.length === 1 ? "is" : "are"} far worse than the rest.`
  );
}

function advice(average: Rival, ahead: readonly Rival[]): Sentence {
  const winner = [...ahead, average].find(hasWon);
  if (winner) return `Consider using ${safeName(winner.name)} instead.`;
  if (ahead.length > 0) return "Keep the blend for now, and look again later.";
  if (!average.test || average.test.reason === "identical") return false;
  if (average.test.verdict === "better-in-these-windows")
    return "Use the blend, though other periods may differ.";
  return average.test.verdict === "better" ? "Use the blend." : "Either is a fair choice for now.";
}

const isUnchanged = ({ meanLoss, blendMeanLoss }: Rival, metric: Metric): boolean =>
  gainOver(metric, blendMeanLoss, meanLoss) === 0;

/** With one expert, what was done in place of blending. */
function aloneSentences(expert: Rival, metric: Metric, isCalibrated: boolean): string[] {
  return [
    `There is nothing to blend, since ${expert.name} is the only forecast.`,
    isUnchanged(expert, metric)
      ? `It was passed on unchanged${isCalibrated ? ", with quantiles calibrated on its past errors" : ""}.`
      : "Instead, the blend is that forecast corrected by its own past errors.",
  ];
}

/**
 * The verdict on some scores, with a `remark` on its first sentence. It never lets a win over the mean hide a loss to
 * something as easy to use.
 */
export function verdictOn(tested: Tested, alerts: readonly Alert[], remark?: Sentence): string {
  const { summary, significance } = tested;
  const { experts, compared } = summary;
  const metric = metricOf(summary.loss);
  const isAlone = experts.length === 1;
  const toughest = toughestAverage(tested);
  const average = {
    ...toughest,
    name: isAlone ? safeName(experts[0].name) : `${toughest.name} of the experts`,
  };
  const ahead = rivalsAhead(tested, metric);
  return [
    ...(isAlone ? aloneSentences(average, metric, summary.intervals !== undefined) : []),
    !(isAlone && isUnchanged(average, metric)) &&
      verdictSentence(metric, average, significance?.level ?? DEFAULT_LEVEL),
    remark,
    ...ahead.map(({ name, behind, rounds, test }) => {
      const who = compared.some((each) => each.name === name) ? "" : " (the best expert in hindsight)";
      const where = rounds < summary.scored ? ` on the ${formatCount(rounds, "round")} that it forecast` : "";
      return `The blend is ${behind < Infinity ? formatShare(behind) : "far"} behind ${safeName(name)}${who}${where}${test ? chanceClause(test) : ""}.`;
    }),
    hopelessSentence(summary, metric),
    alerts.some(({ kind }) => kind === "suspect-outcome")
      ? "Do not act on these scores until the outcome in the alert is checked."
      : advice(isAlone ? average : toughest, ahead),
  ]
    .filter(Boolean)
    .join(" ");
}

/** What a reader of a blend must know first. */
export function headline(report: BlendReport): string {
  const { summary } = report;
  if (summary.scored === 0)
    return summary.outsidePeriod
      ? "This run scored no forecast in the period asked for."
      : "No forecast has been scored yet.";
  const typical = typicalGain(summary, toughestAverage(report).kind);
  const verdict = verdictOn(
    report,
    blendAlerts(report),
    typical !== null && `Counting all series alike, it is ${formatGain(typical)}.`,
  );
  return summary.feedback
    ? verdict
    : `Nothing could be learned: every forecast was issued before any outcome was known. ${verdict}`;
}
