import type { PeriodScores, StateStatus } from "@noregret/forecasters";
import { formatCount } from "../format/index.ts";
import { spellAge, spellTime } from "../spell-time.ts";
import { statusAlerts } from "./alerts.ts";
import type { Fact } from "./block.ts";
import { verdictOn } from "./headline.ts";
import { spansOf, upgradeSentence } from "./track-record.ts";

/** How one table of a state is going. A hub has one for each of its targets. */
export interface StatusReport extends StateStatus {
  /** For a hub, the name of the target. */
  name?: string;
  /** Whole days from the date of the last outcome to today. Null without one, or where times are numbers. */
  daysSinceLastOutcome: number | null;
}

/** The verdict on the whole life of a state. */
export function statusHeadline(status: StatusReport): string {
  if (status.scored === 0) return "No forecast has met its outcome yet.";
  return verdictOn({ summary: status, significance: status.significance }, statusAlerts(status));
}

function lastOutcome({
  lastOutcomeTime,
  lastForecastTime,
  daysSinceLastOutcome: days,
  scale,
  concerns,
}: StatusReport): string {
  if (lastOutcomeTime === null) return "none yet.";
  const ahead = (lastForecastTime ?? lastOutcomeTime) - lastOutcomeTime;
  const ages = [
    days !== null && days >= 0 && (days === 0 ? "today" : `${formatCount(days, "day")} ago`),
    ahead > 0 && `${spellAge(scale, ahead)} before the newest forecast`,
  ].filter(Boolean);
  return `${spellTime(scale, lastOutcomeTime + concerns.clockOffset)}${ages.length > 0 ? `, ${ages.join(" and ")}` : ""}.`;
}

/** How fresh a state is. */
export function statusFacts(status: StatusReport): Fact[] {
  const { overdue, awaiting } = status;
  const facts: Fact[] = [
    ["Last outcome", lastOutcome(status)],
    [
      "Awaiting an outcome",
      `${formatCount(awaiting, "forecast")}; ${overdue === 0 ? "none is" : formatCount(overdue, "is", "are")} overdue.`,
    ],
    ["Note", upgradeSentence(status)],
  ];
  return facts.filter(([, text]) => text !== "");
}

export function statusSpans(status: StatusReport): [string, PeriodScores][] {
  return [...spansOf(status), ["all time", status]];
}
