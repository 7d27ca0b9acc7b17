import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { groupBy } from "../cells/groups.ts";
import { isNumeric, isWhole, profileOf } from "../cells/profile.ts";
import { readTimes } from "../cells/times.ts";
import type { Conventions } from "../conventions.ts";
import type { Role } from "../reading.ts";
import { counted } from "../words.ts";
import { findNamed, type Roles } from "./roles.ts";

/** What is known of the table that a forecasting tool writes, beyond the usual names of columns. */
export interface Tool {
  name: string;
  /** A table is the tool's if it has all of these columns. */
  columns: readonly string[];
  roles?: Partial<Record<Role, readonly string[]>>;
  /** The column that numbers the models, which tells apart those with the same name. */
  modelNumber?: string;
  /** Matches cells that only describe a forecast. Their column is ignored, even if it is named like the outcome. */
  descriptions?: RegExp;
  /** Among the columns that have a `_lower` and an `_upper`, this is the forecast. The others are its components. */
  forecastAmongBounded?: string;
  /** Whether the other text columns, and whole numbers left of the model column, identify the series. */
  keyed?: boolean;
  /** Its predictions begin with a fit to the times that it was trained on. */
  fitsHistory?: boolean;
  /** The tool forecasts all of a table's times from one origin, and does not write it down. */
  oneOrigin?: boolean;
}

const TOOLS: readonly Tool[] = [
  {
    name: "modeltime",
    columns: [".model_desc"],
    roles: {
      model: [".model_desc"],
      time: [".index"],
      value: [".value", ".prediction"],
      ignored: [".model_id", ".key", ".type", ".conf_lo", ".conf_hi", ".residuals"],
    },
    modelNumber: ".model_id",
    keyed: true,
    oneOrigin: true,
  },
  {
    name: "fable",
    columns: [".model", ".mean"],
    roles: { model: [".model"], value: [".mean"], block: [".id"] },
    // Distributions such as N(12, 4) or sample[5000], and intervals such as [9, 15]80.
    descriptions: /^(?:\w+\(.*\)|\w+\[\d+\]|\[.+, .+\]\d+)$/,
    keyed: true,
    oneOrigin: true,
  },
  ...[
    ["ds", "yhat", "yhat_lower", "yhat_upper"],
    // With `uncertainty_samples=0` there are no bounds.
    ["ds", "yhat", "trend", "additive_terms"],
  ].map((columns) => ({
    name: "Prophet",
    columns,
    roles: {
      ignored: [
        ...["trend", "cap", "floor", "daily", "weekly", "yearly", "holidays"],
        ...["additive", "multiplicative"].flatMap((mode) => [`${mode}_terms`, `extra_regressors_${mode}`]),
      ],
    },
    forecastAmongBounded: "yhat",
    fitsHistory: true,
    oneOrigin: true,
  })),
  { name: "AutoGluon", columns: ["item_id", "timestamp", "mean"], oneOrigin: true },
  { name: "scoringutils", columns: ["model", "predicted", "observed"], roles: { series: ["target_type"] } },
  { name: "Nixtla", columns: ["unique_id", "ds"] },
];

/** What Nixtla's libraries add to a model's name: the median, an interval's bound, a percentile, or a distribution's parameter. */
export const NIXTLA_SUFFIX =
  /^(?<model>.+)-(?:(?<median>median)|(?<side>lo|hi)-(?<width>\d+(?:\.\d+)?)|q-(?<percent>\d+)|loc|scale|df|logits|log_mu|(?:total_count|lambda|mu|std|probs|weight)(?:-\d+)?)$/i;

/** The names of Nixtla's classes, which its libraries give to their columns. */
export const NIXTLA_MODEL =
  /^(?:Auto[A-Z]\w+|(?:Seasonal)?(?:Naive|WindowAverage|ESOpt|ES)|HistoricAverage|RWD|Holt(?:Winters)?|Croston\w+|\w*Theta|ADIDA|IMAPA|TSB|MSTL|CES|NHITS|NBEATSx?|PatchTST|TimeGPT|[A-Z]\w*Regress(?:or|ion))$/;

/** The tool that wrote a table, if its columns tell. */
export function detectTool(frame: Frame): Tool | undefined {
  return TOOLS.find(({ columns }) => columns.every((name) => findNamed(frame.columns, name)));
}

function describesForecast({ texts }: Column, tool: Tool | undefined): boolean {
  return 2 * texts.filter((text) => tool?.descriptions?.test(text)).length > texts.length;
}

/** The name of the outcome in a `truth` file, where the tool gives its column of distributions that name. */
export function responseName(frame: Frame, truth: Frame): string | undefined {
  const tool = detectTool(frame);
  return frame.columns.find(
    (column) => describesForecast(column, tool) && findNamed(truth.columns, column.name),
  )?.name;
}

/** What modeltime puts before a model's description where refitting has changed it. */
const REFITTED = /^UPDATE: /;

/**
 * A column with one name for each model. A refitted model keeps the name that its number had before, in this input or
 * in an earlier one. Two models that are both called `ARIMA` become `ARIMA 1` and `ARIMA 2`.
 */
function nameByNumber(
  roles: Roles,
  model: Column,
  number: Column,
  earlier: Conventions["models"] = [],
): Column {
  const { index, first } = groupBy(roles.frame.length, [model, number]);
  const models = Array.from(first, (row) => ({ text: model.textAt(row), number: number.textAt(row) }));
  const fitted = models
    .filter(({ text }) => !REFITTED.test(text))
    .map(({ text, number }, _, all) => ({
      text,
      number,
      name: all.some((other) => other.text === text && other.number !== number) ? `${text} ${number}` : text,
    }));
  const names = models.map(({ text, number }) => {
    const same = fitted.filter((each) => each.number === number);
    const own = same.find((each) => each.text === text);
    return (own ?? same[0] ?? earlier.find((each) => each.number === number))?.name ?? text;
  });
  roles.modelNumbers = models.map(({ number }, at) => ({ number, name: names[at] }));
  if (names.every((name, at) => name === models[at].text)) return model;
  roles.take(model, "ignored", "describes the model");
  return roles.derive("model", (row) => names[index[row]]);
}

/** Drops the fitted values that stand before a forecast, where a backtest shows how far the training data went. */
export function dropFittedRows(frame: Frame): void {
  const [time, cutoff] = ["ds", "cutoff"].map((name) => findNamed(frame.columns, name));
  if (!detectTool(frame)?.fitsHistory || !time || !cutoff || profileOf(frame, cutoff).filled === frame.length)
    return;
  const { values } = readTimes(frame, time);
  const hasCutoff = (row: number): boolean => cutoff.textAt(row) !== "";
  const end = values.reduce((last, value, row) => (hasCutoff(row) ? Math.max(last, value) : last), -Infinity);
  const yhat = findNamed(frame.columns, "yhat");
  const { length } = frame;
  frame.filter((row) => hasCutoff(row) || values[row] > end || yhat?.textAt(row) === "");
  if (frame.length < length)
    frame.note(
      `Left aside: ${counted(length - frame.length, "row")} without a cutoff that only fit the past.`,
    );
}

/** Assigns the tool's usual roles to the columns that no option has named. Roles in `settled` are not assigned. */
export function assignByTool(
  roles: Roles,
  tool: Tool,
  settled: readonly Role[],
  earlier?: Conventions,
): void {
  const { frame } = roles;
  const beside = `${tool.name} writes it beside the forecast`;
  const open = (role: Role): boolean => role === "ignored" || !(settled.includes(role) || roles.one(role));
  for (const [role, names] of Object.entries(tool.roles ?? {}) as [Role, string[]][]) {
    for (const column of names.flatMap((name) => findNamed(roles.free(), name) ?? [])) {
      if (!open(role)) break;
      const number = role === "model" && tool.modelNumber && findNamed(frame.columns, tool.modelNumber);
      const reason = role === "ignored" ? beside : undefined;
      roles.take(number ? nameByNumber(roles, column, number, earlier?.models) : column, role, reason);
    }
  }
  for (const column of tool.forecastAmongBounded ? roles.free() : []) {
    const stem = column.name.replace(/_(?:lower|upper)$/, "");
    const isBounded = ["lower", "upper"].every((side) => findNamed(frame.columns, `${stem}_${side}`));
    if (isBounded && column.name !== tool.forecastAmongBounded) roles.take(column, "ignored", beside);
  }
  for (const column of roles.free())
    if (describesForecast(column, tool)) roles.take(column, "ignored", "describes the forecast");
}

/** Takes the keys of the series: the labels of text, and the whole numbers that stand before the models' names. */
export function assignKeys(roles: Roles, tool: Tool): void {
  const { frame } = roles;
  const model = frame.columns.findIndex(({ name }) => tool.roles?.model?.includes(name));
  for (const column of [...roles.all("label"), ...roles.free()]) {
    const isKey = isNumeric(frame, column)
      ? isWhole(frame, column) && frame.columns.indexOf(column) < model
      : roles.roleOf(column) === "label" && profileOf(frame, column).times === 0;
    if (isKey) roles.take(column, "series");
  }
}
