import type { PeriodScores, TrackRecord } from "@noregret/forecasters";
import type { RecordLabels } from "../blend-report.ts";
import { formatCount, formatNumber, formatPercent, NO_VALUE, safeName } from "../format/index.ts";
import type { Block } from "./block.ts";
import { compareScores, formatScore, metricOf, scoreFormat } from "./metric.ts";
import { formatLevel, listNames } from "./notes.ts";

/** A short heading and what there is to say under it. */
export type Fact = [heading: string, text: string];

/** The first `limit` of some clauses, of which there are `total`. */
export function listClauses(clauses: readonly string[], limit: number, total = clauses.length): string {
  const shown = clauses.slice(0, limit);
  return [...shown, ...(total > shown.length ? [`${formatNumber(total - shown.length)} more`] : [])].join(
    "; ",
  );
}

/** What needs someone's attention: overdue outcomes, and experts who have stopped or become much worse. */
export function alertFacts(record: TrackRecord, loss: string, labels: RecordLabels, limit: number): Fact[] {
  const metric = metricOf(loss);
  const stopped = record.stopped.map(({ name }, i) =>
    labels.stopped?.[i]
      ? `${safeName(name)}, whose last forecast was for ${labels.stopped[i]}`
      : safeName(name),
  );
  const worsened = record.worsened.map(({ name, rounds, meanLoss, earlierMeanLoss }) => {
    const [now, before] = [meanLoss, earlierMeanLoss].map((each) => formatScore(metric, each, 3));
    return `${safeName(name)}, with ${metric.name} ${now} in its last ${formatCount(rounds, "round")} and ${before} before`;
  });
  const named = labels.overdue?.length ? `: ${listNames(labels.overdue, limit, record.overdue)}` : "";
  const facts: (Fact | false)[] = [
    record.overdue > 0 && [
      "Overdue",
      `${formatCount(record.overdue, "forecast")} should have had ${record.overdue === 1 ? "its outcome" : "an outcome"} by now${named}.`,
    ],
    stopped.length > 0 && ["Stopped arriving", `${listClauses(stopped, limit)}.`],
    worsened.length > 0 && ["Much worse lately", `${listClauses(worsened, limit)}.`],
  ];
  return facts.filter((fact) => fact !== false);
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
