import type { LoggedRow, NewBias, TrackRecord } from "@noregret/forecasters";
import type { BlendReport, NamedAnomalies } from "../blend-report.ts";
import { formatCount, formatNumber, safeName } from "../format/index.ts";
import { spellTime } from "../spell-time.ts";
import type { Fact } from "./block.ts";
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

function suspectAlerts({ suspect = [] }: NamedAnomalies): Alert[] {
  return suspect.map(({ label, outcome, forecast, past }) => {
    const [nearest, low, high] = [forecast, ...past].map((value) => formatNumber(value, 4));
    return {
      kind: "suspect-outcome",
      subject: label,
      message: `The outcome ${formatNumber(outcome)} for ${safeName(label)} may be mistyped: the nearest forecast is ${nearest}, and earlier outcomes lay from ${low} to ${high}. If it is wrong, correct it and run again, which mends the forecasts and the scores.`,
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

function labelOf({ cells, series, time }: LoggedRow, { scale }: TrackRecord): string {
  return Object.values(cells).join(", ") || [series, spellTime(scale, time)].filter(Boolean).join(", ");
}

function recordAlerts(record: TrackRecord, loss: string): Alert[] {
  const { overdue, overdueRows, stopped } = record.concerns;
  const metric = metricOf(loss);
  const named = listNames(
    overdueRows.map((row) => labelOf(row, record)),
    MOST_OVERDUE,
    overdue,
  );
  const late: Alert = {
    kind: "overdue",
    message: `${formatCount(overdue, "forecast")} should have had ${overdue === 1 ? "its outcome" : "an outcome"} by now: ${named}. Check the source of the outcomes.`,
  };
  return [
    ...(overdue > 0 ? [late] : []),
    ...stopped.map(({ name, time }): Alert => {
      const message = `${safeName(name)} has stopped arriving: its last forecast was for ${spellTime(record.scale, time)}. The blend goes on without it; check its feed.`;
      return { kind: "stopped", subject: name, message };
    }),
    ...record.worsened.map(({ name, rounds, meanLoss, earlierMeanLoss }): Alert => {
      const [now, before] = [meanLoss, earlierMeanLoss].map((each) => formatScore(metric, each, 3));
      const message = `${safeName(name)} is much worse lately, with ${metric.name} ${now} in its last ${formatCount(rounds, "round")} and ${before} before. Check what changed in it.`;
      return { kind: "worse", subject: name, message };
    }),
  ];
}

function anomaliesOf(record: TrackRecord): NamedAnomalies {
  const { suspect, biased } = record.concerns;
  return { suspect: suspect.map((row) => ({ ...row, label: labelOf(row, record) })), biased };
}

function alertsOf(loss: string, anomalies: NamedAnomalies, record?: TrackRecord): Alert[] {
  return [
    ...suspectAlerts(anomalies),
    ...(record ? recordAlerts(record, loss) : []),
    ...(anomalies.biased ?? []).map(biasAlert),
  ];
}

/** What needs attention after a blend. A run that does not go on from a state has looked at its whole table. */
export function blendAlerts({
  summary: { loss, state },
  rows = {},
}: Pick<BlendReport, "summary"> & { rows?: NamedAnomalies }): Alert[] {
  return alertsOf(loss, state?.resumed ? anomaliesOf(state) : rows, state);
}

/** What needs attention in a saved state. */
export function statusAlerts(status: TrackRecord & { loss: string }): Alert[] {
  return alertsOf(status.loss, anomaliesOf(status), status);
}

/** Up to `limit` alerts under headings, and a count of the rest. */
export function alertFacts(alerts: readonly Alert[], limit: number): Fact[] {
  const more = alerts.length - limit;
  return alerts
    .slice(0, limit)
    .map(({ message }, i) => [
      "ALERT",
      i === limit - 1 && more > 0 ? `${message} (${formatCount(more, "more alert")} not shown.)` : message,
    ]);
}
