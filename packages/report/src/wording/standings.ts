import type { BlendSummary, ExpertScore, RivalScore } from "@noregret/forecasters";
import { findBestExpert, seriesCount } from "@noregret/forecasters/internal";
import type { BlendReport } from "../blend-report.ts";
import { formatCount, formatNumber, formatPercent } from "../format/index.ts";
import { type Block, type Column, ROUNDS, type Room, standingColumn } from "./block.ts";
import { compareScores, type Metric, metricOf, scoreFormat } from "./metric.ts";
import { scoredPhrase } from "./verdict.ts";

/** One line of the leaderboard. */
export interface Standing extends RivalScore {
  kind: "blend" | "baseline" | "compared" | "hindsight" | "expert";
  weight?: number;
  meanWeight?: number | null;
}

/** Whether several series each have a comparator, and final weights, of their own. */
export function hasIndependentSeries(summary: BlendSummary): boolean {
  return seriesCount(summary) > 1 && !summary.certificate.pooled;
}

/** A loss relative to the blend's on the same rounds, which is what can be compared between experts with gaps. */
export function relativeLoss({ meanLoss, blendMeanLoss }: RivalScore): number {
  if (meanLoss === null || blendMeanLoss === null) return Infinity;
  if (!(blendMeanLoss > 0 && Number.isFinite(blendMeanLoss))) return meanLoss;
  return meanLoss / blendMeanLoss;
}

/** Orders numbers that may be infinite, where a difference would be NaN. */
export function ascending(a: number, b: number): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

/** The experts by average weight, and at equal weight the more accurate first. */
function byWeight(experts: readonly ExpertScore[]): ExpertScore[] {
  return experts.toSorted(
    (a, b) =>
      (b.meanWeight ?? b.weight) - (a.meanWeight ?? a.weight) || ascending(relativeLoss(a), relativeLoss(b)),
  );
}

/** The blend, the plain baselines, the compared forecasts, hindsight where it is known, and then the experts. */
function standings(summary: BlendSummary): Standing[] {
  const { baselines } = summary;
  const overAll = (kind: Standing["kind"], name: string, meanLoss: number | null): Standing => ({
    kind,
    name,
    meanLoss,
    rounds: summary.scored,
    blendMeanLoss: summary.meanLoss,
  });
  const hindsight = [
    overAll("hindsight", "best expert", baselines.bestExpert),
    overAll("hindsight", "best fixed weights", baselines.bestConvex),
  ];
  return [
    overAll("blend", "the blend", summary.meanLoss),
    overAll("baseline", "plain mean", baselines.mean),
    overAll("baseline", "median", baselines.median),
    ...summary.compared.map((score): Standing => ({ ...score, kind: "compared" })),
    ...hindsight.filter(({ meanLoss }) => meanLoss !== null),
    ...byWeight(summary.experts).map((score): Standing => ({ ...score, kind: "expert" })),
  ];
}

/** So many experts are listed whole however long the summary gets: one left out would seem never to have been tried. */
const ALWAYS_LISTED = 12;
const MOST_IN_VIEW = 32;

const REMARKS: Partial<Record<Standing["kind"], string>> = {
  hindsight: ", in hindsight",
  compared: " (compared)",
};

const NEGATIVE_WEIGHT = "A negative weight offsets an error that experts share.";

const percent = (weight?: number | null): string => (typeof weight === "number" ? formatPercent(weight) : "");

function besideBlend(metric: Metric): Column<Standing> {
  return standingColumn((row) =>
    row.kind === "blend" ? "" : compareScores(metric, row.blendMeanLoss, row.meanLoss),
  );
}

/** The leaderboard, with the experts of most weight and as many compared forecasts. */
export function standingsBlock({ summary }: BlendReport, { limits, spell }: Room): Block<Standing> {
  const { experts, compared, scored } = summary;
  const limit = experts.length <= ALWAYS_LISTED ? ALWAYS_LISTED : limits.experts;
  const metric = metricOf(summary.loss);
  const all = standings(summary);
  const beyond = (kind: Standing["kind"]): Standing[] => all.filter((row) => row.kind === kind).slice(limit);
  const [moreExperts, moreCompared] = [beyond("expert"), beyond("compared")];
  const hidden = new Set([...moreExperts, ...moreCompared]);
  const hiddenWeight = moreExperts.reduce(
    (total, { weight = 0, meanWeight }) => total + (meanWeight ?? weight),
    0,
  );
  const rows = all.filter((row) => !hidden.has(row) && (scored > 0 || row.kind === "expert"));
  const gaps = [...experts, ...compared].some(({ rounds }) => rounds !== scored);
  // An expert far down a long list must not add decimals to every line.
  const score = scoreFormat(
    metric,
    rows.slice(0, MOST_IN_VIEW).map(({ meanLoss }) => meanLoss),
  );
  const onSameRounds: Column<Standing> = {
    heading: "Blend, same rounds",
    cell: ({ blendMeanLoss }) => score(blendMeanLoss),
    kind: "roomy",
    only: "page",
  };
  return {
    title: "Leaderboard",
    rows,
    isSubject: ({ kind }) => kind === "blend",
    columns: [
      { heading: "Forecaster", brief: "", cell: ({ name, kind }) => name + (REMARKS[kind] ?? "") },
      ...(gaps ? [ROUNDS] : []),
      { heading: metric.heading, cell: ({ meanLoss }) => score(meanLoss) },
      ...(gaps ? [onSameRounds] : []),
      besideBlend(metric),
      { heading: "Average weight", brief: "avg weight", cell: ({ meanWeight }) => percent(meanWeight) },
      { heading: "Latest weight", brief: "latest", cell: ({ weight }) => percent(weight) },
    ],
    notes: [
      moreExperts.length > 0 &&
        `Not shown: ${formatCount(moreExperts.length, "more expert")} with ${formatPercent(hiddenWeight)} of the weight (see ${spell("`json`")}).`,
      moreCompared.length > 0 && `Not shown: ${formatNumber(moreCompared.length)} more compared.`,
      gaps && "Each is set against the blend on its own rounds.",
      hasIndependentSeries(summary) && "Weights are means over the series.",
      experts.some(({ weight, meanWeight }) => Math.min(weight, meanWeight ?? 0) <= -0.0005) &&
        NEGATIVE_WEIGHT,
    ],
    help: [
      hasIndependentSeries(summary) && "Each series has its own best fixed weights.",
      rows.some(({ kind }) => kind === "hindsight") &&
        "What is picked in hindsight has seen all the outcomes, so nobody could have used it at the time.",
    ],
  };
}

/** The blend beside its rivals, in short: the averages, and up to `most` compared forecasts and experts, the best first. */
export function rivalsBlock({ summary }: BlendReport, most: number): Block<Standing> {
  const { experts, scored } = summary;
  const metric = metricOf(summary.loss);
  const all = standings(summary);
  const ofKind = (kind: Standing["kind"]): Standing[] => all.filter((row) => row.kind === kind);
  const best = (kind: Standing["kind"]): Standing[] => {
    const left = ofKind(kind).filter(({ rounds }) => rounds > 0);
    return left.slice(0, most).map(() => left.splice(findBestExpert(left), 1)[0]);
  };
  // The mean of one expert is that expert, and the median of two is their mean.
  const averages = ofKind("baseline").slice(0, experts.length - 1);
  const shown = best("expert");
  const rows = [...ofKind("blend"), ...averages, ...best("compared"), ...shown];
  const score = scoreFormat(
    metric,
    rows.map(({ meanLoss }) => meanLoss),
    4,
  );
  const gaps = rows.some(({ rounds }) => rounds !== scored);
  return {
    title: "Scores",
    notes: [
      gaps && "Some missed rounds, so each has the blend's score on its rounds beside it.",
      shown.some(({ weight = 0 }) => weight <= -0.0005) && NEGATIVE_WEIGHT,
    ],
    caption: `${scoredPhrase(summary)}; lower ${metric.name} is better:`,
    rows,
    columns: [
      {
        heading:
          shown.length < experts.length
            ? `(best ${shown.length} of ${formatNumber(experts.length)} experts)`
            : "",
        cell: ({ name, kind }) => name + (REMARKS[kind] ?? ""),
      },
      ...(gaps ? [ROUNDS] : []),
      { heading: metric.heading, cell: ({ meanLoss }) => score(meanLoss) },
      ...(gaps ? [{ heading: "blend", cell: (row: Standing) => score(row.blendMeanLoss) }] : []),
      { heading: "", cell: (row) => (row.kind === "blend" ? "" : `blend ${besideBlend(metric).cell(row)}`) },
      { heading: "weight", cell: ({ weight }) => percent(weight) },
    ],
  };
}
