import { InputError } from "@noregret/core";
import type { Frame } from "../cells/frame.ts";
import type { ReadOptions } from "../options.ts";
import type { Meter } from "./bytes.ts";
import type { FrameSource } from "./folder.ts";
import { readFrame } from "./read-frame.ts";

const TRUTH_SETTINGS: Record<string, string> = { sheet: "truthSheet", encoding: "truthEncoding" };

/**
 * Reads a file of outcomes, which may have a sheet and an encoding of its own. Its errors name those settings, because
 * changing `sheet` or `encoding` would spoil the reading of the forecasts.
 */
export async function readTruthFrame(
  sources: readonly FrameSource[],
  options: ReadOptions<unknown>,
  meter: Meter,
): Promise<Frame> {
  const { truthSheet: sheet = options.sheet, truthEncoding: encoding = options.encoding } = options;
  try {
    return await readFrame(sources, { ...options, sheet, encoding, earlier: options.earlier?.truth }, meter);
  } catch (error) {
    if (!(error instanceof InputError) || error.constructor !== InputError) throw error;
    const { description, code, place, remedies } = error;
    throw new InputError(
      options.truthEncoding ? description.replaceAll("`encoding`", "`truthEncoding`") : description,
      {
        code,
        place,
        remedies: remedies.map((each) => ({
          ...each,
          setting: TRUTH_SETTINGS[each.setting] ?? each.setting,
        })),
      },
    );
  }
}
