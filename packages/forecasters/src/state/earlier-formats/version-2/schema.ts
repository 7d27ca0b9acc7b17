import * as v from "valibot";
import {
  count,
  finite,
  layouts,
  memory,
  names,
  packed,
  prior,
  quantileRequest,
  recipe,
  STATE_FORMAT,
  target,
} from "../../stored.ts";

// Format 2 as its releases wrote it. This never changes.

const maybe = v.nullable(finite);

export const settings = v.object({
  rule: v.string(),
  loss: v.string(),
  eta: maybe,
  alpha: maybe,
  lambda: maybe,
  prior,
  block: v.nullable(v.union([count, v.picklist(["day", "week"])])),
  delay: v.nullable(count),
  pool: v.boolean(),
  separate: v.boolean(),
  ...quantileRequest,
  scale: v.picklist(["calendar", "index"]),
  origin: v.nullable(v.picklist(["cutoff", "issued"])),
  series: v.boolean(),
  target,
});

export const clock = v.object({
  starts: v.array(finite),
  last: v.nullable(v.tuple([finite, finite])),
  place: count,
  gaps: v.array(finite),
  blanks: v.array(v.tuple([finite, finite])),
});

/** How a column of times was written: with offsets, as months, or as the ends of periods. */
const spelling = v.object({
  zoned: v.boolean(),
  months: v.optional(count),
  endsPeriod: v.optional(v.boolean()),
});

/** Labels that are all blank are left out, as are lists of versions that are all empty. */
const series = v.object({
  name: v.string(),
  // The checkpoint.
  own: packed,
  steps: packed,
  through: packed,
  tickets: packed,
  clock,
  dates: packed,
  // The rows that are held whole.
  count,
  issues: v.array(packed),
  labels: names,
  vintages: v.array(v.array(v.object({ asOf: finite, value: finite }))),
  /** Of the rows that await an outcome, by column. A column whose cells are all the same holds only one. */
  cells: v.array(v.tuple([v.string(), v.array(v.nullable(v.string()))])),
  // The rows before those.
  totals: v.nullable(packed),
  settled: packed,
  settledLabels: names,
  window: packed,
});

const history = v.object({
  numbers: packed,
  lastIssue: packed,
  lastTime: packed,
  starts: packed,
  periods: v.array(packed),
  /** Of all time, and then of each period. */
  covered: v.array(packed),
  averages: v.array(packed),
  experts: v.array(packed),
  compared: v.array(packed),
});

const head = {
  settings,
  /** Earlier releases wrote null for a learner of the user's own. */
  recipe: v.nullable(recipe),
  experts: v.pipe(names, v.nonEmpty()),
  compared: names,
  /** The names of the table's further columns, if it has had any. */
  extra: v.optional(names),
  /** The keys of the series, with a value for each. */
  keys: v.optional(v.array(v.object({ name: v.string(), values: names }))),
  /** Rows of one series have shared a time, so their labels are needed to tell them apart. */
  labelled: v.boolean(),
  /** Some table has given the experts' activity. */
  graded: v.boolean(),
  /** The levels of the calibrated quantiles that the held rows have. */
  levels: v.optional(v.array(finite)),
  spelling: v.object({ time: spelling, origin: spelling }),
  layouts,
  panel: v.object({ memory, learnedThrough: packed }),
  history,
};

/** A series as it was before the last run. What that run left alone is left out, or given by its position. */
const earlierSeries = v.object({ ...v.partial(series).entries, issues: v.array(v.union([packed, count])) });

export const version2 = v.object({
  format: v.literal(STATE_FORMAT),
  version: v.literal(2),
  checksum: v.string(),
  ...head,
  series: v.array(series),
  /** What the last run was given, and the state that it went on from, if any. With those it can be repeated. */
  lastRun: v.optional(
    v.object({
      input: v.string(),
      from: v.nullable(v.object({ ...head, series: v.array(earlierSeries) })),
    }),
  ),
});

export type Version2 = v.InferOutput<typeof version2>;
export type SavedSeries = Version2["series"][number];
