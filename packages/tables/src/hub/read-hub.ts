import { appendRows, type Copy } from "../cells/append.ts";
import type { Column } from "../cells/column.ts";
import { Frame } from "../cells/frame.ts";
import type { Dataset } from "../dataset.ts";
import { admits, tasksOfRound } from "../hub-config.ts";
import { buildDataset } from "../layouts/build.ts";
import { nothingToBlend, unblendedNotes } from "../layouts/output-types.ts";
import { readTruth, type Truth } from "../layouts/truth.ts";
import type { ReadHooks, ReadOptions } from "../options.ts";
import { roundLevel } from "../roles/quantile-columns.ts";
import { findNamed } from "../roles/roles.ts";
import { keyOf } from "../roles/vocabulary.ts";
import { Meter } from "../source/bytes.ts";
import type { FrameSource } from "../source/folder.ts";
import { listParts } from "../source/folder.ts";
import { readTruthFrame } from "../source/read-truth-frame.ts";
import type { Input } from "../source/source.ts";
import { versionsByDeadlines } from "./deadlines.ts";
import { type HubForecasts, readHubForecasts } from "./forecasts.ts";
import type { Hub } from "./hub.ts";
import { findOutcomes, type Outcomes } from "./outcomes.ts";
import type { Names } from "./spellings.ts";
import { submissionRules } from "./submission-rules.ts";
import {
  byRound,
  chooseTargets,
  findTargets,
  type HubTarget,
  optionsFor,
  unblendedGroups,
} from "./targets.ts";

/** A hub that has been read. Any of its targets can be made into a dataset. */
export interface HubContents {
  hub: Hub;
  forecasts: HubForecasts;
  /** The targets that can be blended, in order of their first round. */
  targets: HubTarget[];
  outcomes: Map<string, Outcomes>;
  newest?: string;
  files: string[];
}

/** Reads a hub's outcomes, and its submissions for all but the `skipped` rounds. */
export async function readHub(
  hub: Hub,
  options: ReadOptions<Input>,
  hooks: ReadHooks | undefined,
  skipped: ReadonlySet<string> = new Set(),
): Promise<HubContents> {
  const submissions = new Map([...hub.submissions].filter(([, { round }]) => !skipped.has(round)));
  const meter = new Meter(hooks).expect(Array.from(submissions.values(), ({ source }) => source));
  const forecasts = await readHubForecasts({ ...hub, submissions }, options, meter);
  const { known, names, unblended } = forecasts;
  const all = findTargets(hub, forecasts, options);
  const chosen = chooseTargets(hub, forecasts, all, options).filter(({ type }) => type);
  const read = (sources: readonly FrameSource[]): Promise<Frame> => {
    hub.files.push(...sources.map(({ source }) => source.name));
    meter.expect(sources.map(({ source }) => source));
    return readTruthFrame(sources, options, meter);
  };
  const search = {
    hub,
    targets: all.map(({ name }) => name),
    wanted: chosen.map(({ name }) => name),
    nameOf: (known.target && names.get(known.target)?.nameOf) ?? String,
    read,
  };
  const given = options.truth && (await listParts(options.truth));
  const outcomes = chosen.length > 0 ? await findOutcomes(search, given) : new Map<string, Outcomes>();
  const whyNot = (target: HubTarget): string | undefined => {
    if (!target.type) return "no expert forecasts it";
    if (!chosen.includes(target)) return "not the target asked for";
    return outcomes.has(target.name) ? undefined : "no outcomes for it";
  };
  unblended.push(...all.flatMap((target) => unblendedGroups(target, whyNot(target))));
  const targets = all.filter((target) => !whyNot(target));
  if (targets.length === 0) throw nothingToBlend(hub.root.name, unblended);
  hub.notes.push(...unblendedNotes(unblended));
  const listed = targets
    .flatMap(({ rounds }) => rounds)
    .filter((round) => tasksOfRound(hub.config, round)?.length !== 0);
  const newest = listed.sort(byRound).at(-1);
  // The blend's own file for the newest round is the one input that an output may replace.
  const inputs = [...hub.submissions].filter(
    ([, { model, round }]) => model !== hub.modelId || round !== newest,
  );
  return {
    hub,
    forecasts,
    targets,
    outcomes,
    newest,
    files: [...inputs.map(([file]) => file), ...hub.files],
  };
}

function respelled(column: Column, names: Names | undefined): Copy {
  return { column, textAt: names && ((row) => names.nameOf(column.textAt(row))) };
}

function buildFrame(
  { hub, forecasts }: HubContents,
  targets: readonly HubTarget[],
  options: ReadOptions,
): Frame {
  const { frame: all, columns, known, names } = forecasts;
  const columnsOf = (file: string): Column[] =>
    all.columns.filter(
      (column) => column === known.model || columns.get(file)?.has(column.name.toLowerCase()),
    );
  const rows = targets.reduce((total, { type = "", rows }) => total + (rows.get(type) ?? 0), 0);
  // If the new frame would be an exact copy, as for a tidy hub with one target, the cells are moved and not copied.
  const isAll =
    rows === all.length &&
    [...names.values()].every(({ merged }) => merged.length === 0) &&
    all.parts.every(({ file, start, end }) => start < end && columnsOf(file).length === all.columns.length);
  const frame = isAll ? all.handOver(options) : new Frame(options);
  for (const note of hub.notes) frame.note(note);
  if (isAll) return frame;
  const wanted = targets.length === 1 ? targets[0].has : (row: number) => targets.some(({ has }) => has(row));
  appendRows(frame, all, wanted, (file) =>
    columnsOf(file).map((column) => respelled(column, names.get(column))),
  );
  return frame;
}

/** The targets' outcomes as one table, spelled as the forecasts are. */
function buildTruth(contents: HubContents, targets: readonly HubTarget[], options: ReadOptions): Truth {
  const { hub, forecasts } = contents;
  const { targetColumn } = hub.config;
  const spellings = new Map(Array.from(forecasts.names, ([{ name }, names]) => [keyOf(name), names]));
  const frame = new Frame({ ...options, earlier: options.earlier?.truth });
  let { outcome } = options;
  for (const { name: target } of targets) {
    const { frames, column: own } = contents.outcomes.get(target) as Outcomes;
    // Where each target has its own outcome column, those columns get one name, so that they stack into one.
    const renamed = targets.length > 1 ? own : undefined;
    if (own) outcome ??= renamed ? "observation" : own;
    for (const from of frames) {
      const label = findNamed(from.columns, targetColumn);
      frame.constants = label || target === "" ? [] : [[targetColumn, target]];
      const nameOf = spellings.get(keyOf(targetColumn))?.nameOf ?? String;
      const copies = from.columns.map((column) =>
        column.name === renamed
          ? { column, name: outcome }
          : respelled(column, spellings.get(keyOf(column.name))),
      );
      const wanted = (row: number): boolean =>
        !label || target === "" || nameOf(label.textAt(row)) === target;
      appendRows(frame, from, wanted, () => copies);
    }
  }
  return readTruth(frame, { outcome, time: options.time, dateColumn: hub.dateColumn });
}

/** The levels that a saved state has, or else those that `tasks.json` requires in a target's last round. */
function wantedLevels(
  { hub }: HubContents,
  targets: readonly HubTarget[],
  options: ReadOptions,
): readonly number[] {
  const before = options.earlier?.target;
  if (before) return before.kind === "quantiles" ? before.levels : [];
  if (targets.length > 1) return [];
  const [{ name, rounds }] = targets;
  const required = rounds.map((round) =>
    (tasksOfRound(hub.config, round) ?? [])
      .filter((task) => admits(task.targets, name))
      .flatMap(({ outputTypes }) => outputTypes.get("quantile")?.ids.required ?? []),
  );
  const levels = required.findLast((ids) => ids.length > 0) ?? [];
  return [...new Set(levels.map((id) => roundLevel(Number(id))))].sort((a, b) => a - b);
}

/** Some of a hub's targets as one dataset. */
export function hubDataset(
  contents: HubContents,
  targets: readonly HubTarget[],
  given: ReadOptions,
): Dataset {
  const { hub, forecasts, newest, files } = contents;
  const options = optionsFor(hub, forecasts, targets, given);
  const frame = buildFrame(contents, targets, options);
  const dataset = buildDataset(
    {
      frame,
      truth: buildTruth(contents, targets, options),
      hub: {
        ...hub,
        levels: wantedLevels(contents, targets, options),
        rulesFor: submissionRules(hub, forecasts, frame, newest),
      },
      files,
    },
    options,
  );
  const vintages = versionsByDeadlines(dataset.table, hub.config.deadlines);
  if (vintages) {
    dataset.table.vintages = vintages;
    frame.note("Each round learned only what was published by its deadline in tasks.json.");
  }
  return targets.length === 1 && targets[0].name !== ""
    ? { ...dataset, targetName: targets[0].name }
    : dataset;
}
