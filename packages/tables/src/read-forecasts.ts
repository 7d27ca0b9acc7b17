import { stat } from "node:fs/promises";
import { InputError } from "@noregret/core";
import type { Dataset } from "./dataset.ts";
import { hubTruth, openHub } from "./hub/hub.ts";
import { buildDataset } from "./layouts/build.ts";
import { readTruth } from "./layouts/truth.ts";
import type { ReadHooks, ReadOptions } from "./options.ts";
import { isSeriesName } from "./roles/identifiers.ts";
import { findNamed } from "./roles/roles.ts";
import { Meter } from "./source/bytes.ts";
import { readFrame, type Source } from "./source/read-frame.ts";

async function isFolder(path: string): Promise<boolean> {
  return path !== "-" && (await stat(path).catch(() => undefined))?.isDirectory() === true;
}

/**
 * Reads files, standard input (`-`) or one hubverse folder as a table of forecasts. Several files are one table.
 * Whatever would have to be guessed is an `InputError` that names the place, and the option that settles it.
 */
export async function readForecasts(
  inputs: readonly string[],
  options: ReadOptions = {},
  hooks?: ReadHooks,
): Promise<Dataset> {
  if (inputs.length === 0)
    throw new InputError("Name a file of forecasts, a hub's folder, or - for standard input.");
  if ([...inputs, options.truth].filter((path) => path === "-").length > 1) {
    throw new InputError("Standard input can be read only once.");
  }
  const meter = new Meter(hooks);
  const hub =
    inputs.length === 1 && (await isFolder(inputs[0])) ? await openHub(inputs[0], options) : undefined;
  const sources = hub?.submissions ?? inputs.map((path) => ({ path }));
  let outcomes: Source[] = [];
  if (options.truth !== undefined) outcomes = [{ path: options.truth }];
  else if (hub) outcomes = await hubTruth(inputs[0]);
  const paths = [...sources, ...outcomes].map(({ path }) => path);
  await meter.expect(paths);
  const [series] = [options.series].flat();
  const frame = await readFrame(sources, options, meter, {
    allocate: hooks?.allocate,
    onColumn(column) {
      if (series === undefined ? isSeriesName(column) : series !== "none") hooks?.onSeries?.(meter.total);
    },
  });
  for (const note of hub?.notes ?? []) frame.note(note);
  // --sheet names the forecasts' sheet, unless the truth is the only workbook.
  const sheet = frame.parts.some(({ unit }) => unit === "row") ? undefined : options.sheet;
  const truthFrame =
    outcomes.length > 0
      ? await readFrame(outcomes, { ...options, sheet, earlier: options.earlier?.truth }, meter)
      : undefined;
  const time =
    options.time === "none" || findNamed(truthFrame?.columns ?? [], options.time ?? "")
      ? options.time
      : undefined;
  const truth = truthFrame && readTruth(truthFrame, { outcome: options.outcome, time });
  const files = [...paths.filter((path) => path !== "-"), ...(hub?.files ?? [])];
  return buildDataset({ frame, truth, hub, files }, options);
}
