import { InputError, requireKnownOptions } from "@noregret/core";
import { excerptOf } from "./cells/excerpt.ts";
import { settleQuarters } from "./cells/quarters.ts";
import type { Dataset } from "./dataset.ts";
import { openHub } from "./hub/hub.ts";
import { hubDatasets } from "./hub/hub-datasets.ts";
import { hubDataset, readHub } from "./hub/read-hub.ts";
import { READ_OPTIONS } from "./known-options.ts";
import { buildDataset } from "./layouts/build.ts";
import { overLeadTime } from "./layouts/lead-time.ts";
import { turnPeriods } from "./layouts/periods-across.ts";
import { readTruth } from "./layouts/truth.ts";
import type { DatasetsOptions, ReadHooks, ReadOptions } from "./options.ts";
import { Roles } from "./roles/roles.ts";
import { responseName } from "./roles/tools.ts";
import { keyOf } from "./roles/vocabulary.ts";
import { Meter } from "./source/bytes.ts";
import { isPartitioned, listParts } from "./source/folder.ts";
import { readFrame } from "./source/read-frame.ts";
import { readTruthFrame } from "./source/read-truth-frame.ts";
import { type Folder, type Input, isFolder } from "./source/source.ts";

async function hubAmong(
  inputs: readonly Input[],
  { leadTime }: Pick<ReadOptions, "leadTime">,
): Promise<Folder | undefined> {
  const [root] = inputs;
  if (inputs.length > 1 || !root || !isFolder(root) || (await isPartitioned(root))) return undefined;
  if (leadTime === undefined) return root;
  throw new InputError(
    "`leadTime` is for tables. A hub takes a forecast for each of its own targets, and no sums.",
    {
      code: "conflicting-settings",
    },
  );
}

/**
 * Reads sources, or one hubverse folder, as a table of forecasts. Several sources are one table, and so are a hub's
 * targets. Whatever would have to be guessed is an `InputError` that names the place, and the option that settles it.
 */
export async function readForecasts(
  inputs: readonly Input[],
  { truth: truthInput, ...given }: ReadOptions<Input> = {},
  hooks?: ReadHooks,
): Promise<Dataset> {
  requireKnownOptions(given, READ_OPTIONS, "readForecasts");
  if (inputs.length === 0)
    throw new InputError("Name a file of forecasts, or a hub's folder.", { code: "no-input" });
  const root = await hubAmong(inputs, given);
  if (root) {
    const contents = await readHub(await openHub(root, given), { ...given, truth: truthInput }, hooks);
    return hubDataset(contents, contents.targets, given);
  }
  const sources = (await Promise.all(inputs.map(listParts))).flat();
  const outcomes = truthInput ? await listParts(truthInput) : [];
  const all = [...sources, ...outcomes].map(({ source }) => source);
  const meter = new Meter(hooks).expect(all);
  const [frame, options] = turnPeriods(
    await readFrame(sources, given, meter),
    given,
    truthInput !== undefined,
  );
  const roles = new Roles(frame);
  // The preview is taken now, because building the table drops rows and cells.
  const preview = excerptOf(frame);
  try {
    // `sheet` names the forecasts' sheet, unless the truth is the only workbook.
    const sheet = frame.parts.some(({ unit }) => unit === "row") ? undefined : options.sheet;
    const truthFrame = truthInput && (await readTruthFrame(outcomes, { ...options, sheet }, meter));
    settleQuarters(truthFrame ? [frame, truthFrame] : [frame]);
    const truth =
      truthFrame &&
      readTruth(truthFrame, { ...options, outcome: options.outcome ?? responseName(frame, truthFrame) });
    return overLeadTime(
      buildDataset({ frame, truth, files: all.map(({ name }) => name) }, options, roles),
      options,
    );
  } finally {
    hooks?.onPreview?.({ ...preview, columns: roles.settled().slice(0, preview.columns.length) });
  }
}

/**
 * As {@link readForecasts}, but each target of a hub is a dataset of its own. Targets differ in their units and
 * their quantile levels, so each is to be blended and scored apart.
 */
export async function readDatasets(
  inputs: readonly Input[],
  { forTarget, savedTargets, ...given }: DatasetsOptions<Input> = {},
  hooks?: ReadHooks,
): Promise<Dataset[]> {
  requireKnownOptions(given, [...READ_OPTIONS, "forTarget", "savedTargets"], "readDatasets");
  const root = await hubAmong(inputs, given);
  // A saved state that treated the hub's targets as series of one table must keep reading them that way.
  const areSeries = given.earlier?.columns?.series.some((name) => keyOf(name) === "target");
  if (!root || areSeries) return [await readForecasts(inputs, given, hooks)];
  return hubDatasets(root, { ...given, forTarget, savedTargets }, hooks);
}
