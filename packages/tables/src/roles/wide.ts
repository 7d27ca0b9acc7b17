import type { Target } from "@noregret/forecasters";
import { profileOf } from "../cells/profile.ts";
import type { ReadOptions } from "../options.ts";
import { quote } from "../words.ts";
import { classBundles } from "./class-columns.ts";
import type { Unproven } from "./evidence.ts";
import { intervalBundles, keepPointColumns } from "./interval-columns.ts";
import { type Bundle, type LevelBundle, quantileBundles, unmarkedQuantiles } from "./quantile-columns.ts";
import { NOT_A_FORECAST, type Roles } from "./roles.ts";
import { type Selection, select } from "./selection.ts";

/** The forecasters among the columns that are left, and what they forecast. */
interface Found {
  target: Target;
  bundles: Bundle[];
}

function asQuantiles(roles: Roles, quantiles: readonly LevelBundle[]): Found {
  const [{ levels, name }] = quantiles;
  const odd = quantiles.find((bundle) => String(bundle.levels) !== String(levels));
  if (odd) {
    const isShared = (level: number): boolean => quantiles.every((bundle) => bundle.levels.includes(level));
    const unshared = quantiles.flatMap((bundle) =>
      bundle.columns.filter((_, at) => !isShared(bundle.levels[at])),
    );
    throw roles.frame.problem(
      `${quote(odd.name)} has the levels ${odd.levels.join(", ")} and ${quote(name)} has ${levels.join(", ")}.`,
      {
        code: "levels-differ",
        remedies: [
          {
            setting: "ignore",
            value: unshared.map((column) => column.name),
            when: "to keep the shared levels",
          },
        ],
      },
    );
  }
  return {
    target: { kind: "quantiles", levels },
    bundles: quantiles.map((bundle) => ({ ...bundle, name: bundle.name || "forecast" })),
  };
}

function findBundles(roles: Roles, options: ReadOptions): Found {
  const { frame } = roles;
  const { loss, earlier, experts = [], knownExperts = [] } = options;
  const byRow = roles.all("level", "class").length > 0;
  const wantsQuantiles = loss === undefined ? earlier?.target?.kind === "quantiles" : loss === "wis";
  const intervals = wantsQuantiles && !byRow ? intervalBundles(roles) : [];
  const rest = roles.untaken().filter((column) => !intervals.some(({ columns }) => columns.includes(column)));
  if (intervals.length > 0) return asQuantiles(roles, [...intervals, ...quantileBundles(rest)]);
  keepPointColumns(roles);
  const columns = roles.untaken();
  const points: Found = {
    target: { kind: "point" },
    bundles: columns.map((column) => ({ name: column.name, columns: [column] })),
  };
  // If `experts` names single columns, they are point forecasts, even if they look like quantiles or classes.
  if (byRow || columns.some(({ name }) => experts.includes(name))) return points;
  // A later file may hold outcomes only.
  if (columns.length === 0) return { target: earlier?.target ?? points.target, bundles: [] };
  const marked = quantileBundles(columns);
  const werePoints = marked.some((bundle) => knownExperts.includes(bundle.columns[0].name));
  const isOneLevel = marked.length > 0 && marked.every(({ levels }) => levels.length === 1);
  if (werePoints || (isOneLevel && loss !== undefined && !wantsQuantiles)) return points;
  const quantiles = marked.length > 0 ? marked : unmarkedQuantiles(frame, columns, options);
  if (quantiles.length > 0) return asQuantiles(roles, quantiles);
  const classes = classBundles(frame, columns, roles.one("outcome"), knownExperts);
  return classes
    ? { target: { kind: "classes", classes: classes.classes }, bundles: classes.bundles }
    : points;
}

/** Takes a wide table's remaining columns as forecasts. `guessed` are the experts that no option or state names. */
export function assignForecasts(
  roles: Roles,
  options: ReadOptions,
): Selection<Bundle> & { target: Target; guessed: Bundle[]; stray: Unproven[] } {
  const { frame } = roles;
  const found = findBundles(roles, options);
  const selection = select(roles, found.bundles, options);
  const known = (bundle: Bundle): boolean =>
    roles.reserved.has(bundle.columns[0]) || options.knownExperts?.includes(bundle.name) === true;
  const empty = new Set(
    selection.experts.filter(
      (bundle) => !known(bundle) && bundle.columns.every((column) => profileOf(frame, column).filled === 0),
    ),
  );
  selection.experts = selection.experts.filter((bundle) => !empty.has(bundle));
  const take = (taken: Iterable<Bundle>, role: "expert" | "compared" | "ignored", reason?: string): void => {
    for (const { columns } of taken) for (const column of columns) roles.take(column, role, reason);
  };
  const listed = Boolean(options.experts?.length);
  take(empty, "ignored", "empty");
  take(selection.ignored, "ignored", listed ? NOT_A_FORECAST : undefined);
  take(selection.experts, "expert");
  take(selection.compared, "compared");
  const reason = `is not among the ${found.target.kind === "classes" ? "class probabilities" : "quantiles"}`;
  const stray = (listed ? [] : roles.untaken())
    .filter((column) => profileOf(frame, column).filled > 0)
    .map((column) => ({ name: column.name, columns: [column], reason }));
  const guessed = listed ? [] : selection.experts.filter((bundle) => !known(bundle));
  return { ...selection, target: found.target, stray, guessed };
}
