import type { BlendReport } from "../../blend-report.ts";
import { formatCount, formatNumber, formatPercent, wrap } from "../../format/index.ts";
import { compareScores, metricOf, scoreFormat } from "../../wording/metric.ts";
import { coverageSentence } from "../../wording/notes.ts";
import {
  hasGaps,
  hasIndependentSeries,
  hasNegativeWeights,
  type Standing,
  standings,
} from "../../wording/standings.ts";
import { fittedTable, type Layout, lines } from "../layout.ts";

/** So many experts are listed whole however long the summary gets: one left out would seem never to have been tried. */
const ALWAYS_LISTED = 12;

function label({ kind, name }: Standing, isTight: boolean): string {
  if (kind === "hindsight") return `${isTight ? name.replace("fixed ", "") : name}, in hindsight`;
  return kind === "compared" ? `${name} (compared)` : name;
}

/** The leaderboard, with the experts of most weight and as many compared forecasts. */
export function standingsSection({ summary }: BlendReport, { limits, width, spell }: Layout): string {
  const limit = summary.experts.length <= ALWAYS_LISTED ? ALWAYS_LISTED : limits.experts;
  const metric = metricOf(summary.loss);
  const all = standings(summary);
  const beyond = (kind: Standing["kind"]): Standing[] => all.filter((row) => row.kind === kind).slice(limit);
  const [moreExperts, moreCompared] = [beyond("expert"), beyond("compared")];
  const hidden = new Set([...moreExperts, ...moreCompared]);
  const shown = all.filter((row) => !hidden.has(row) && (summary.scored > 0 || row.kind === "expert"));
  const gaps = hasGaps(summary);
  const score = scoreFormat(
    metric,
    shown.map(({ meanLoss }) => meanLoss),
  );
  const line = (row: Standing, isTight: boolean): string[] => [
    label(row, isTight),
    ...(gaps ? [formatNumber(row.rounds)] : []),
    score(row.meanLoss),
    row.kind === "blend" ? "" : compareScores(metric, row.blendMeanLoss, row.meanLoss),
    ...[row.meanWeight, row.weight].map((weight) =>
      typeof weight === "number" ? formatPercent(weight) : "",
    ),
  ];
  const header = ["", ...(gaps ? ["rounds"] : []), metric.heading, "the blend is", "avg weight", "latest"];
  const hiddenWeight = moreExperts.reduce(
    (total, { weight = 0, meanWeight }) => total + (meanWeight ?? weight),
    0,
  );
  const footnote = [
    moreExperts.length > 0 &&
      `Not shown: ${formatCount(moreExperts.length, "more expert")} with ${formatPercent(hiddenWeight)} of the weight (see ${spell("`json`")}).`,
    moreCompared.length > 0 && `Not shown: ${formatNumber(moreCompared.length)} more compared.`,
    gaps && "Each is set against the blend on its own rounds.",
    hasIndependentSeries(summary) && "Weights are means over the series.",
    hasNegativeWeights(summary) && "A negative weight offsets an error that experts share.",
  ].filter(Boolean);
  const table = (isTight: boolean): string =>
    fittedTable([header, ...shown.map((row) => line(row, isTight))], width);
  const whole = table(false);
  return lines(
    shown.every((row) => row.kind !== "hindsight" || whole.includes(label(row, false))) ? whole : table(true),
    footnote.length > 0 && wrap(footnote.join(" "), { width, indent: 2 }),
    !!summary.coverage?.length &&
      !summary.intervals &&
      summary.scored > 0 &&
      wrap(coverageSentence(summary.coverage), { width, indent: 2 }),
  );
}
