import type { PeriodScores, TrackRecord } from "@noregret/forecasters";
import { formatCount, formatNumber, formatPercent, NO_VALUE } from "../format/index.ts";
import type { Block } from "./block.ts";
import { compareScores, formatScore, metricOf, scoreFormat } from "./metric.ts";
import { formatLevel } from "./notes.ts";

/** The first `limit` of some clauses, of which there are `total`. */
export function listClauses(clauses: readonly string[], limit: number, total = clauses.length): string {
  const shown = clauses.slice(0, limit);
  return [...shown, ...(total > shown.length ? [`${formatNumber(total - shown.length)} more`] : [])].join(
    "; ",
  );
}

/** What a state that began in format 1 cannot speak of. */
export function upgradeSentence({ upgraded }: TrackRecord): string {
  if (!upgraded) return "";
  return `This state began in format version 1, which scored ${formatCount(upgraded.scored, "round")}. Corrections, the running verdict and the experts' recent scores cover only the rows from its next run on.`;
}

/** The two recent spans of a record, each with its name. Where times are numbers, they are counted in times. */
export function spansOf({ week, month, scale }: TrackRecord): [name: string, scores: PeriodScores][] {
  const calendar = scale === "calendar";
  return [
    [calendar ? "last week" : "last 7 times", week],
    [calendar ? "last month" : "last 30 times", month],
  ];
}

/** The blend beside the plain mean, lately. */
export function recentSentence(record: TrackRecord, loss: string): string {
  const metric = metricOf(loss);
  const clauses = spansOf(record)
    .filter(([, { scored }], i) => scored > (i === 0 ? 0 : record.week.scored))
    .map(([name, { meanLoss, baselines }], i) => {
      const versus = compareScores(metric, meanLoss, baselines.mean);
      const rival = i > 0 ? "" : versus === "the same" ? " as the plain mean" : " than the plain mean";
      return `${formatScore(metric, meanLoss, 4)} over the ${name} (${versus}${rival})`;
    });
  return clauses.length > 0 ? `${metric.name} ${clauses.join(" and ")}.` : "";
}

/** One line of a table with a column for each span. */
interface SpanRow {
  name: string;
  cell(span: PeriodScores): string;
}

/** The scores of some `spans`, of which the last is all time. The best expert of all time leads the experts. */
export function spansBlock(
  spans: readonly [string, PeriodScores][],
  loss: string,
  mostExperts: number,
): Block<SpanRow> {
  const metric = metricOf(loss);
  const scores = spans.map(([, each]) => each);
  const all = scores[scores.length - 1];
  const format = scoreFormat(
    metric,
    scores.flatMap(({ meanLoss, baselines }) => [meanLoss, baselines.mean]),
    4,
  );
  const row = (name: string, cell: SpanRow["cell"]): SpanRow => ({ name, cell });
  const blend = row("the blend", ({ meanLoss }) => format(meanLoss));
  const ranked = all.experts
    .map(({ meanLoss, blendMeanLoss }, k) => ({ k, ratio: (meanLoss ?? Infinity) / (blendMeanLoss || 1) }))
    .sort((a, b) => a.ratio - b.ratio || 0);
  const hidden = ranked.length - mostExperts;
  const hasGaps = scores.some((span) =>
    [...span.experts, ...span.compared].some(({ rounds }) => rounds < span.scored),
  );
  const coverage = (all.coverage ?? []).map(({ nominal }) => nominal).sort((a, b) => a - b);
  const usual = coverage.filter((nominal) => [0.5, 0.8, 0.95].includes(nominal));
  return {
    title: "Lately, and from the start",
    columns: [
      { heading: metric.heading, cell: ({ name }) => name },
      ...spans.map(([heading, span]) => ({ heading, cell: ({ cell }: SpanRow) => cell(span) })),
    ],
    isSubject: (each) => each === blend,
    rows: [
      blend,
      row("plain mean", ({ baselines }) => format(baselines.mean)),
      ...all.compared.map(({ name }, k) =>
        row(`${name} (compared)`, ({ compared }) => format(compared[k].meanLoss)),
      ),
      ...ranked
        .slice(0, mostExperts)
        .map(({ k }) => row(all.experts[k].name, ({ experts }) => format(experts[k].meanLoss))),
      ...(coverage.length > 3 && usual.length > 1 ? usual : coverage).map((nominal) =>
        row(`${formatLevel(nominal)} interval held`, (span) => {
          const observed = span.coverage?.find((each) => each.nominal === nominal)?.observed;
          return observed === undefined ? NO_VALUE : formatPercent(observed, 0);
        }),
      ),
      row("rounds", ({ scored }) => formatNumber(scored)),
    ],
    notes: [
      hidden > 0 && `${formatCount(hidden, "more expert is", "more experts are")} not shown.`,
      hasGaps && "Each forecaster is scored on the rounds that it forecast.",
    ],
  };
}
