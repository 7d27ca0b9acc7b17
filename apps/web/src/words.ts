import { JOB_SETTINGS, type Setting } from "@noregret/jobs/portable";
import { formatCount } from "@noregret/report";
import type { Role } from "@noregret/tables/portable";
import { spellSettings } from "./command.ts";

export const SETTINGS: Record<string, Setting> = { ...JOB_SETTINGS.compare, ...JOB_SETTINGS.blend };

/** What the page calls a setting, where the setting's own name would not tell a newcomer. */
const LABELS: Record<string, string> = {
  outcome: "Outcome column",
  time: "Time column",
  series: "Series columns",
  experts: "Forecasts to blend",
  ignore: "Leave out",
  compare: "Compare only",
  model: "Column of model names",
  value: "Column of forecasts",
  truth: "File of outcomes",
  encoding: "Text encoding",
  truthSheet: "Sheet of outcomes",
  truthEncoding: "Text encoding of outcomes",
  missing: "Marks of a missing value",
  decimal: "Decimal mark",
  dates: "Order of day and month",
  block: "Forecast together",
  delay: "Steps that outcomes are late",
  cutoff: "Column of last known times",
  issued: "Column of issue times",
  rule: "Blending rule",
  loss: "Judge errors by",
  level: "Interval",
  cost: "Costs",
  addUp: "Make totals add up",
  leadTime: "Lead time, in steps",
  latest: "Newest forecasts only",
  out: "Download",
  payoff: "Payoff, on the command line",
  eta: "Learning rate",
  alpha: "Mixing rate",
  lambda: "Ridge penalty",
  pool: "Same weights for all series",
  separate: "Each series learns alone",
  guard: "Set wild forecasts aside",
  correct: "Correct the blend by its past errors",
  min: "Never below",
  max: "Never above",
  since: "Score from",
  until: "Score until",
  metrics: "Measures of error",
  by: "Break down by",
  dropEach: "Find what each model adds",
};

export const LOSSES: [name: string, label: string][] = [
  ["", "Automatic"],
  ["square", "Squared error (RMSE)"],
  ["absolute", "Absolute error (MAE)"],
  ["percentage", "Percentage error (MAPE)"],
  ["wis", "Interval score, for quantiles"],
  ["brier", "Brier score, for probabilities"],
  ["log", "Log loss, for probabilities"],
];

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function labelOf(setting: string): string {
  return LABELS[setting] ?? capitalised(setting.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`));
}

/** The settings that are given by choosing a column's role of the same name. */
export const BY_ROLE = ["outcome", "time", "series", "model", "value", "cutoff", "issued", "given"];

/** A library's sentence, with the settings that it names called what the page calls them. */
export function inWords(sentence: string): string {
  return spellSettings(sentence, (name) =>
    BY_ROLE.includes(name) ? `the role “${ROLES[name as Role]}”` : `“${labelOf(name)}”`,
  ).replace(/(^|\. )the role “/g, "$1The role “");
}

const MOST_LISTED = 8;

/** Names as a list that fits on a button. */
export function listed(names: readonly unknown[]): string {
  const rest = names.length - MOST_LISTED;
  return rest > 1 ? `${names.slice(0, MOST_LISTED).join(", ")} and ${rest} more` : names.join(", ");
}

const quoted = (value: unknown): string => listed([value].flat().map((each) => `“${each}”`));

const PHRASES: Record<string, (value: unknown) => string | false> = {
  dates: (order) => (order === "day-first" ? "The day comes first" : "The month comes first"),
  decimal: (mark) => (mark === "," ? "Decimal comma, as in 1,5" : "Decimal point, as in 1.5"),
  ignore: (names) => `Leave out ${quoted(names)}`,
  given: (names) => `${quoted(names)}: known when each forecast is made`,
  missing: (marks) => `Treat ${quoted(marks)} as missing`,
  time: (column) => column === "none" && "Take the rows in their order",
  series: (columns) =>
    columns === "none" ? "All rows are one series" : `One series for each ${quoted(columns)}`,
  issued: (column) => `${quoted(column)} says when each forecast was made`,
  delay: (steps) =>
    steps === 0 ? "Outcomes are never late" : `Outcomes are ${formatCount(Number(steps), "step")} late`,
  block: (size) => {
    if (typeof size === "number") return `${formatCount(size, "row")} are forecast at once`;
    return `Each ${size === "day" || size === "week" ? size : quoted(size)} is forecast at once`;
  },
  encoding: (name) => `Read the text as ${name}`,
  truthEncoding: (name) => `Read the outcomes as ${name}`,
  experts: (names) => `Blend only ${quoted(names)}`,
  chances: (areThey) => (areThey ? "They are the chances of a yes" : "They are amounts"),
  loss: (loss) => `${labelOf("loss")}: ${LOSSES.find(([name]) => name === loss)?.[1] ?? loss}`,
};

/** A setting with its value, as a statement that can be agreed to. */
export function phraseOf(setting: string, value: unknown): string {
  if (value === undefined) return `${labelOf(setting)}: automatic`;
  const plain = typeof value === "boolean" ? (value ? "on" : "off") : listed([value].flat());
  return PHRASES[setting]?.(value) || `${labelOf(setting)}: ${plain || "none"}`;
}

export const ROLES: Record<Role, string> = {
  time: "Time",
  outcome: "Outcome",
  expert: "Forecast",
  compared: "Compare only",
  given: "Known in advance",
  series: "Series",
  ignored: "Leave out",
  issued: "Issue time",
  cutoff: "Last known time",
  block: "Forecast together",
  model: "Model name",
  value: "Model's forecast",
  horizon: "Horizon",
  label: "Label",
  level: "Quantile level",
  draw: "Draw",
  class: "Class",
};
