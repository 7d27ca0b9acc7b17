import type { ReadOptions } from "../options.ts";
import type { Bundle } from "../roles/quantile-columns.ts";
import type { Roles } from "../roles/roles.ts";
import { assignForecasts } from "../roles/wide.ts";
import type { ForecasterSet, ForecastLayout } from "./layout.ts";

function team(bundles: readonly Bundle[]): ForecasterSet {
  return {
    names: bundles.map(({ name }) => name),
    feeds: (width, coordinate) =>
      bundles.flatMap(({ columns }, slot) =>
        columns.map((column, at) => ({
          column,
          place: coordinate
            ? (row: number) => (coordinate[row] < 0 ? -1 : slot * width + coordinate[row])
            : slot * width + at,
        })),
      ),
  };
}

/** The layout of a table with a column for each forecaster, or for each of a forecaster's levels or classes. */
export function wideLayout(roles: Roles, options: ReadOptions): ForecastLayout {
  const { target, experts, compared, guessed, stray } = assignForecasts(roles, options);
  const all = [...experts, ...compared];
  return {
    target,
    guessed,
    stray,
    experts: team(experts),
    compared: team(compared),
    cellsOf(name, coordinate = 0) {
      const columns = all.find((bundle) => bundle.name === name)?.columns ?? [];
      return { column: columns[coordinate] ?? columns[0], has: () => true };
    },
  };
}
