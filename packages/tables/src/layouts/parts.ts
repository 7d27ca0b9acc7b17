import type { Target } from "@noregret/forecasters";
import { categories, type Groups, groupBy, occurrences } from "../cells/groups.ts";
import type { Roles } from "../roles/roles.ts";
import { DRAW_LEVELS } from "./draws.ts";
import type { ForecastLayout } from "./layout.ts";
import { readLevels, sharedLevels } from "./levels.ts";

/** The levels, classes or draws of a table in which a forecast has a row for each. */
export interface Parts {
  /** Tells apart the rows of one forecast. */
  key: Int32Array;
  /** The target, if the rows are classes. It is needed early, because the outcomes are read as those classes. */
  target?: Target;
  /** Given the rows of each forecast: the target, and each row's position in its forecast or -1. */
  arrange(forecasts: Groups): { target: Target; coordinate: Int32Array };
}

/** Reads the column of levels, classes or draws, if there is one. `wanted` are the levels to blend, where a hub says. */
export function readParts(
  roles: Roles,
  { isBare }: ForecastLayout,
  wanted: readonly number[] = [],
): Parts | undefined {
  const { frame } = roles;
  const [column] = roles.all("level", "class", "draw");
  if (!column) return undefined;
  if (roles.one("level")) {
    const written = readLevels(frame, column, isBare);
    return {
      key: written.index,
      arrange(forecasts) {
        const { levels, coordinate } = sharedLevels(frame, written, forecasts, wanted);
        return { target: { kind: "quantiles", levels }, coordinate };
      },
    };
  }
  const { names, index: key } = categories(column);
  if (roles.one("draw")) {
    frame.note(
      `Draws were summarised by ${DRAW_LEVELS.length} quantiles, from ${DRAW_LEVELS[0]} to ${DRAW_LEVELS.at(-1)}.`,
    );
    return {
      key,
      arrange(forecasts) {
        const draws = groupBy(frame.length, [forecasts.index, key]);
        const positions = occurrences({
          ...forecasts,
          index: draws.first.map((row) => forecasts.index[row]),
        });
        return {
          target: { kind: "quantiles", levels: DRAW_LEVELS },
          coordinate: draws.index.map((draw) => positions[draw]),
        };
      },
    };
  }
  const used = [...new Set(key.filter((_, row) => !isBare?.(row)))];
  const positions = new Map(used.map((code, at) => [code, at]));
  const target = { kind: "classes", classes: used.map((code) => names[code]) } as const;
  return {
    key,
    target,
    arrange: () => ({ target, coordinate: key.map((code) => positions.get(code) ?? -1) }),
  };
}
