import type { ForecastTable } from "@noregret/forecasters";
import type { TimeUnit } from "../cells/calendar.ts";
import type { Frame } from "../cells/frame.ts";
import { readNumbers } from "../cells/numbers.ts";
import type { Dataset } from "../dataset.ts";
import type { SubmissionRules } from "../hub-config.ts";
import { type HubConfig, horizonUnit } from "../hub-config.ts";
import type { ReadOptions } from "../options.ts";
import type { Place } from "../reading.ts";
import { assignRoles } from "../roles/assign.ts";
import { mergeConventions } from "../roles/conventions.ts";
import { noOutcome } from "../roles/outcome.ts";
import { Roles } from "../roles/roles.ts";
import { detectTool, dropFittedRows } from "../roles/tools.ts";
import { keyOf } from "../roles/vocabulary.ts";
import { quote } from "../words.ts";
import { addOutcomeRows } from "./all-outcomes.ts";
import { readForecastValues } from "./forecasts.ts";
import { readGiven } from "./given.ts";
import { readGroups } from "./grouping.ts";
import { joinTruth } from "./join.ts";
import type { ForecastLayout } from "./layout.ts";
import { longLayout } from "./long.ts";
import { readOutcomes } from "./outcomes.ts";
import { findColumn, keepBlendable } from "./output-types.ts";
import { readParts } from "./parts.ts";
import { buildPassthrough, formatTime } from "./passthrough.ts";
import { screen } from "./screening.ts";
import { requireOneSpelling } from "./spellings.ts";
import { findTasks, type Tasks, taskOutcomes } from "./tasks.ts";
import { readTimeline, type Timeline } from "./timeline.ts";
import { inferSpacing, type Truth } from "./truth.ts";
import { dateForecasts, shortestLead } from "./undated.ts";
import { wideLayout } from "./wide.ts";

/** What was read from disk. */
export interface Inputs {
  frame: Frame;
  truth?: Truth;
  hub?: {
    config: HubConfig;
    /** Models that are compared, and not blended. */
    ensembles: readonly string[];
    /** The quantile levels to blend, or none where most of the forecasts decide. */
    levels: readonly number[];
    rulesFor(first: Int32Array, outputType: string): SubmissionRules;
  };
  files: string[];
}

function buildTimeline(roles: Roles, options: ReadOptions, { frame, truth, hub }: Inputs): Timeline {
  const target = findColumn(frame, keyOf(hub?.config.targetColumn ?? "target"));
  const spacing = truth && inferSpacing(truth);
  const units = new Map<string, TimeUnit | undefined>();
  const unitAt = (row: number): TimeUnit | undefined => {
    const name = target?.textAt(row) ?? "";
    if (!units.has(name)) units.set(name, horizonUnit(name, hub?.config) ?? spacing);
    return units.get(name);
  };
  return readTimeline(roles, options, unitAt);
}

function holdsProbabilities(frame: Frame, layout: ForecastLayout): boolean {
  const [feed] = layout.experts.feeds(1);
  if (layout.target.kind === "classes" || !feed) return true;
  return (
    layout.target.kind === "point" &&
    readNumbers(frame, feed.column).every((value) => !(value < 0 || value > 1))
  );
}

/** Takes the outcomes from a truth file. `placeOf` locates a row's outcome in that file. */
function withTruth(
  bare: ForecastTable,
  roles: Roles,
  tasks: Tasks,
  truth: Truth,
  { history = false, allOutcomes = history }: ReadOptions,
): { table: ForecastTable; placeOf(row: number): Place | undefined } {
  const own = history ? bare.outcomes : [];
  const joined = joinTruth(roles, tasks, truth, bare.target, allOutcomes);
  const { table, ofRow } = allOutcomes
    ? addOutcomeRows(bare, roles, tasks, truth, joined)
    : { table: bare, ofRow: joined.ofTask };
  const { vintages } = joined;
  table.outcomes = Float64Array.from(ofRow, (at, row) =>
    Number.isFinite(joined.values[at]) ? joined.values[at] : (own[row] ?? Number.NaN),
  );
  roles.frame.note(`The outcomes are ${quote(truth.outcome.name)} in ${truth.frame.name}.`);
  for (const note of truth.frame.notes) roles.frame.note(note);
  if (vintages && table.time?.scale === truth.asOf?.scale)
    table.vintages = Array.from(ofRow, (at) => vintages[at] ?? []);
  else if (vintages?.some(({ length }) => length > 1)) {
    const problem =
      "its versions are dated in another way than the forecasts, so nothing says which were known.";
    throw truth.frame.problem(`${problem} Write both as dates, or keep one version of each outcome.`, {
      code: "mixed-time-scales",
    });
  }
  return {
    table,
    placeOf: (row) =>
      ofRow[row] < 0 ? undefined : truth.frame.place(joined.rows[ofRow[row]], truth.outcome),
  };
}

/** Turns cells into a forecast table. */
export function buildDataset(inputs: Inputs, options: ReadOptions, roles = new Roles(inputs.frame)): Dataset {
  const { frame, truth, hub } = inputs;
  const outputType = keepBlendable(frame, options.target, truth?.targets);
  dropFittedRows(frame);
  assignRoles(roles, options, { truth, hub: hub !== undefined });
  const [model, outcomeColumn] = [roles.one("model"), roles.one("outcome")];
  const lacksOutcome = !truth && !outcomeColumn;
  const mayLack = Boolean(options.knownExperts?.length);
  if (lacksOutcome && !model && !mayLack) throw noOutcome(roles);
  let timeline = buildTimeline(roles, options, inputs);
  const layout = model
    ? longLayout(roles, model, options, hub?.ensembles ?? [], truth?.frame)
    : wideLayout(roles, options);
  if (lacksOutcome && !layout.melted && !mayLack) throw noOutcome(roles);
  const parts = readParts(roles, layout, hub?.levels);
  const own = outcomeColumn
    ? { column: outcomeColumn, values: readOutcomes(frame, outcomeColumn, parts?.target ?? layout.target) }
    : layout.melted;
  const within = [layout.models, parts?.key].filter((key) => key !== undefined);
  const contents = {
    within,
    outcomes: own?.values,
    probabilities: (): boolean => holdsProbabilities(frame, layout),
  };
  const tasks = findTasks(roles, timeline, contents, options, hub !== undefined);
  // Frees the times of the frame's rows, which are many in a long table. The tasks have their own.
  timeline = { blocks: timeline.blocks };
  const { first, index } = tasks;
  if (model && !hub && options.model === undefined)
    requireOneSpelling(frame, model, [index], { setting: "model", value: model.name });
  const outcomes = own
    ? taskOutcomes(roles, own.column, own.values, tasks)
    : new Float64Array(first.length).fill(Number.NaN);
  const forecasts = readForecastValues(roles, layout, tasks, parts, options, outputType !== undefined);
  const extra = options.given?.length ? readGiven(frame, tasks, options.given) : undefined;
  const bare = { ...forecasts, outcomes, ...tasks.identity, ...(extra && { extra }) };
  const lead = shortestLead(bare, options.earlier?.lead);
  const undated = lead ? dateForecasts(frame, tasks, bare, lead) : [];
  const { table, placeOf } = truth
    ? withTruth(bare, roles, tasks, truth, options)
    : { table: bare, placeOf: undefined };
  const outcome = (own?.column ?? truth?.outcome)?.name ?? options.earlier?.outcome ?? "outcome";
  screen(roles, tasks, table, layout, outcome, options);
  const passthrough = buildPassthrough(roles, first, table, outcome);
  if (undated.length > 0)
    passthrough.issuedNow = new Set(undated.filter((row) => Number.isNaN(table.outcomes[row])));
  if (hub && outputType) passthrough.hub = hub.rulesFor(first, outputType);
  const groups = readGroups(roles, tasks, options.groupBy);
  const columns = roles.report();
  const habits = options.earlier && {
    ...mergeConventions(roles, options.earlier, table.target, truth?.frame),
    outcome,
    ...(lead && { lead }),
    ...(timeline.blocks && { blocks: timeline.blocks }),
  };
  // The numbers have been copied into the table, so their cells can be freed.
  for (const column of roles.all("outcome", "expert", "compared", "given", "value", "ignored"))
    column.keep([]);
  const identify = (row: number): [string, string][] =>
    row < first.length
      ? passthrough.identifiers.map(({ name, at }) => [name, String(at(row) ?? "")])
      : [
          ["series", table.series?.names[table.series.index[row]] ?? ""],
          ["time", formatTime(table.time, table.time?.values[row] ?? row)],
        ];
  return {
    table,
    passthrough,
    ...(groups && { groups }),
    ...(habits && { habits }),
    files: inputs.files,
    reading: {
      layout: hub ? "hub" : model ? "long" : detectTool(frame)?.name === "Nixtla" ? "nixtla" : "wide",
      columns,
      notes: frame.notes,
    },
    locate(row, expert) {
      if (expert === undefined || row >= first.length)
        return placeOf?.(row) ?? frame.place(first[row], own?.column);
      const { column, has } = layout.cellsOf(expert);
      const at = index.findIndex((task, other) => task === row && has(other));
      return frame.place(at < 0 ? first[row] : at, column);
    },
    describe(row) {
      const cells = identify(row).flatMap(([, cell]) => cell || []);
      return cells.length > 0
        ? cells.join(", ")
        : `${frame.partOf(first[row]).unit} ${frame.place(first[row]).line}`;
    },
    identify: (row) => Object.fromEntries(identify(row)),
    formatTime: (time) => formatTime(table.time, time),
  };
}
