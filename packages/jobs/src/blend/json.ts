import { type BlendSummary, quantileColumns, type Significance, type Target } from "@noregret/forecasters";
import { type Alert, blendAlerts, type Earnings } from "@noregret/report";
import type { Reading } from "@noregret/tables/portable";
import type { BlendOutcome, TableOutcome } from "./outcome.ts";

/** The blend of one table: the summary's fields at the top, and the rest beside them. */
export interface TableJson extends BlendSummary {
  /** What needs attention. It is empty if nothing does. */
  alerts: Alert[];
  significance: Significance;
  target: Target;
  /** The forecasts whose outcome is not known yet. For quantiles and classes, each is a list in `target`'s order. */
  awaiting: {
    label: string;
    forecast: number | readonly number[];
    /** The calibrated quantiles, under the names of their columns. */
    columns?: Record<string, number>;
    rough?: boolean;
    action?: string;
    overdue?: true;
  }[];
  payoff?: Earnings;
  reading: Reading;
}

/** The blend of a hub with several targets. Their losses differ in unit, so only counts and lists are combined. */
export interface TargetsJson
  extends Pick<TableJson, "alerts" | "rounds" | "scored" | "series" | "awaiting" | "reading"> {
  targets: (TableJson & { name?: string })[];
}

/** A blend's result for programs. `written` lists the paths of its outputs. */
export type BlendJson = (TableJson | TargetsJson) & { written: string[]; dryRun?: boolean };

function awaitingJson({ awaiting, summary, rows: { target } }: TableOutcome): TableJson["awaiting"] {
  const columns = summary.intervals ? quantileColumns(summary.intervals) : [];
  return awaiting.map(({ label, forecast, quantiles, rough, action, overdue }) => ({
    label,
    forecast: target.kind === "point" ? forecast[0] : forecast,
    ...(action !== undefined && { action }),
    ...(overdue && { overdue }),
    ...(quantiles && {
      columns: Object.fromEntries(
        columns.flatMap(([name, at]) => (Number.isNaN(quantiles[at]) ? [] : [[name, quantiles[at]]])),
      ),
      rough,
    }),
  }));
}

function tableJson(outcome: TableOutcome): TableJson {
  const { summary, significance, rows, reading, payoff } = outcome;
  return {
    alerts: blendAlerts(outcome),
    ...summary,
    significance,
    target: rows.target,
    awaiting: awaitingJson(outcome),
    ...(payoff && { payoff }),
    reading,
  };
}

/** The object that the command prints as JSON. */
export function blendJson(outcome: BlendOutcome): BlendJson {
  const { reading, written, dryRun } = outcome;
  if (!outcome.targets) return { ...tableJson(outcome), written, dryRun };
  const targets = outcome.targets.map((each) => ({ name: each.name, ...tableJson(each) }));
  return {
    alerts: targets.flatMap(({ alerts }) => alerts),
    rounds: targets.reduce((total, { rounds }) => total + rounds, 0),
    scored: targets.reduce((total, { scored }) => total + scored, 0),
    series: targets.flatMap(({ name, series = [] }) =>
      series.map((each) => ({ ...each, name: `${name} / ${each.name}` })),
    ),
    awaiting: targets.flatMap(({ awaiting }) => awaiting),
    targets,
    reading,
    written,
    dryRun,
  };
}
