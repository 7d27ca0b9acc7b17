import type { NewBias, TrackRecord } from "@noregret/forecasters";
import type { BlendReport, RecordLabels } from "../blend-report.ts";
import { formatCount, formatNumber, safeName } from "../format/index.ts";
import { formatScore, metricOf } from "./metric.ts";
import { listNames } from "./notes.ts";

/** Something that needs a person's attention. */
export interface Alert {
  kind: "overdue" | "stopped" | "worse" | "biased" | "suspect-outcome";
  /** The expert or the row concerned. Unlike the message, it stays the same from day to day. */
  subject?: string;
  /** What was found, and what to do about it. */
  message: string;
}

const MOST_OVERDUE = 3;

function suspectAlerts({ suspect = [] }: RecordLabels): Alert[] {
  return suspect.map(({ label, outcome, forecast, past }) => {
    const [nearest, low, high] = [forecast, ...past].map((value) => formatNumber(value, 4));
    return {
      kind: "suspect-outcome",
      subject: label,
      message: `The outcome ${formatNumber(outcome)} for ${safeName(label)} may be mistyped: the nearest forecast is ${nearest}, and earlier outcomes lay from ${low} to ${high}. If it is wrong, correct it and run again, since it distorts the blend and the scores.`,
    };
  });
}

function biasAlert({ name, bias, earlierBias, rounds }: NewBias): Alert {
  const off = (by: number): string => `${formatNumber(Math.abs(by), 3)} too ${by < 0 ? "low" : "high"}`;
  return {
    kind: "biased",
    subject: name,
    message: `${safeName(name)} has a new, steady bias: ${off(bias)} on average in its last ${formatCount(rounds, "round")}, against ${off(earlierBias)} before. Check what changed in it.`,
  };
}

function recordAlerts(record: TrackRecord, loss: string, labels: RecordLabels): Alert[] {
  const { overdue, stopped, worsened } = record;
  const metric = metricOf(loss);
  const named = labels.overdue?.length ? `: ${listNames(labels.overdue, MOST_OVERDUE, overdue)}` : "";
  const late: Alert = {
    kind: "overdue",
    message: `${formatCount(overdue, "forecast")} should have had ${overdue === 1 ? "its outcome" : "an outcome"} by now${named}. Check the source of the outcomes.`,
  };
  return [
    ...(overdue > 0 ? [late] : []),
    ...stopped.map(({ name }, i): Alert => {
      const last = labels.stopped?.[i] ? `: its last forecast was for ${labels.stopped[i]}` : "";
      const message = `${safeName(name)} has stopped arriving${last}. The blend goes on without it; check its feed.`;
      return { kind: "stopped", subject: name, message };
    }),
    ...worsened.map(({ name, rounds, meanLoss, earlierMeanLoss }): Alert => {
      const [now, before] = [meanLoss, earlierMeanLoss].map((each) => formatScore(metric, each, 3));
      const message = `${safeName(name)} is much worse lately, with ${metric.name} ${now} in its last ${formatCount(rounds, "round")} and ${before} before. Check what changed in it.`;
      return { kind: "worse", subject: name, message };
    }),
  ];
}

/** The alerts, with those about outcomes first. Only a saved state has a `record`. */
export function alertsOf(record: TrackRecord | undefined, loss: string, labels: RecordLabels = {}): Alert[] {
  return [
    ...suspectAlerts(labels),
    ...(record ? recordAlerts(record, loss, labels) : []),
    ...(labels.biased ?? []).map(biasAlert),
  ];
}

/** What needs attention after a blend. */
export function blendAlerts({ summary, rows }: BlendReport): Alert[] {
  return alertsOf(summary.state, summary.loss, rows);
}

/** Up to `limit` alerts under headings, and a count of the rest. */
export function alertFacts(alerts: readonly Alert[], limit: number): [heading: string, text: string][] {
  const more = alerts.length - limit;
  return alerts
    .slice(0, limit)
    .map(({ message }, i) => [
      "ALERT",
      i === limit - 1 && more > 0 ? `${message} (${formatCount(more, "more alert")} not shown.)` : message,
    ]);
}
