import type { PeriodScores, StateStatus } from "@noregret/forecasters";
import { formatCount } from "../format/index.ts";
import { spellAge, spellTime } from "../spell-time.ts";
import { compareScores, formatScore, metricOf } from "./metric.ts";
import { alertFacts, type Fact, spansOf, upgradeSentence } from "./track-record.ts";

/** How one table of a state is going. A hub has one for each of its targets. */
export interface StatusReport extends StateStatus {
  /** For a hub, the name of the target. */
  name?: string;
  /** Whole days from the date of the last outcome to today. Null without one, or where times are numbers. */
  daysSinceLastOutcome: number | null;
}

/** The scores of the whole life of a state, in a sentence or two. */
export function statusHeadline({
  loss,
  scored,
  series,
  meanLoss,
  baselines,
  significance,
}: StatusReport): string {
  if (scored === 0) return "No forecast has met its outcome yet.";
  const metric = metricOf(loss);
  const versus = compareScores(metric, meanLoss, baselines.mean);
  const scope =
    formatCount(scored, "round") + (series > 1 ? ` of ${formatCount(series, "series", "series")}` : "");
  const { verdict, interval, rounds } = significance.mean;
  const tested = interval !== null && rounds === scored;
  const answer =
    verdict === "undecided" ? "Chance could still explain that." : "That is more than chance would explain.";
  return `Over ${scope}, the blend's ${metric.name} is ${formatScore(metric, meanLoss, 4)}: ${versus} ${versus === "the same" ? "as" : "than"} the plain mean's.${tested ? ` ${answer}` : ""}`;
}

function lastOutcome({
  lastOutcomeTime,
  lastForecastTime,
  daysSinceLastOutcome: days,
  scale,
}: StatusReport): string {
  if (lastOutcomeTime === null) return "none yet.";
  const ahead = (lastForecastTime ?? lastOutcomeTime) - lastOutcomeTime;
  const ages = [
    days !== null && days >= 0 && (days === 0 ? "today" : `${formatCount(days, "day")} ago`),
    ahead > 0 && `${spellAge(scale, ahead)} before the newest forecast`,
  ].filter(Boolean);
  return `${spellTime(scale, lastOutcomeTime)}${ages.length > 0 ? `, ${ages.join(" and ")}` : ""}.`;
}

/** How fresh a state is, and what needs attention. */
export function statusFacts(status: StatusReport, limit: number): Fact[] {
  const { scale, loss, overdue, awaiting, stopped, worsened, oldestOverdue } = status;
  const labels = {
    overdue: oldestOverdue.map(
      ({ cells, series, time }) =>
        Object.values(cells).join(", ") || [series, spellTime(scale, time)].filter(Boolean).join(", "),
    ),
    stopped: stopped.map(({ lastForecastTime: time }) => (time === null ? "" : spellTime(scale, time))),
  };
  const facts: Fact[] = [
    ["Last outcome", lastOutcome(status)],
    [
      "Awaiting an outcome",
      `${formatCount(awaiting, "forecast")}${overdue === 0 ? "; none is overdue" : ""}.`,
    ],
    ...alertFacts(status, loss, labels, limit),
    [
      "Experts",
      stopped.length + worsened.length === 0 && status.significance.mean.rounds > 0
        ? "none has stopped arriving or become much worse."
        : "",
    ],
    ["Note", upgradeSentence(status)],
  ];
  return facts.filter(([, text]) => text !== "");
}

export function statusSpans(status: StatusReport): [string, PeriodScores][] {
  return [...spansOf(status), ["all time", status]];
}
