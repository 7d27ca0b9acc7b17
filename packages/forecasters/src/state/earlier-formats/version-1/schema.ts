import * as v from "valibot";
import { count, finite, names } from "../../stored.ts";
import { clock, settings } from "../version-2/schema.ts";

// Format 1 as its releases wrote it. This never changes.

const maybe = v.nullable(finite);
/** Null for a missing number, and a string for an infinite one. */
const spelled = v.union([maybe, v.picklist(["Infinity", "-Infinity"])]);
const identity = { series: count, time: finite, origin: maybe, label: v.string(), seen: maybe };

const pending = v.object({
  ...identity,
  local: finite,
  cells: v.array(v.tuple([v.string(), v.string()])),
  issued: spelled,
  step: finite,
  forecasts: v.array(maybe),
  activity: v.array(finite),
  compared: v.array(maybe),
  ticket: v.array(spelled),
  weights: v.array(finite),
  outcome: maybe,
  vintages: v.array(v.object({ asOf: finite, value: finite })),
});

const stream = v.object({
  forecaster: v.unknown(),
  clock: v.object({ ...clock.entries, period: v.nullable(v.object({ months: count, span: finite })) }),
  learnedThrough: spelled,
  issues: v.array(spelled),
  drought: count,
  forgotten: spelled,
  pending: v.array(pending),
  recent: v.array(v.object({ ...identity, loss: spelled, meanLoss: spelled })),
});

const totals = v.object({
  rounds: count,
  scored: count,
  blend: spelled,
  mean: spelled,
  median: spelled,
  /** For each in turn: its rounds, its loss, and the blend's loss on those rounds. */
  experts: v.array(spelled),
  compared: v.array(spelled),
  covered: v.array(count),
  linearised: v.array(spelled),
  gaps: count,
});

export const version1 = v.object({
  format: v.string(),
  version: v.literal(1),
  checksum: v.string(),
  settings: v.omit(settings, ["separate"]),
  experts: v.pipe(names, v.nonEmpty()),
  compared: names,
  labelled: v.boolean(),
  series: v.array(v.object({ name: v.string(), totals })),
  /** One for each series, or one for the pool. */
  streams: v.array(stream),
});

export type Version1 = v.InferOutput<typeof version1>;

export type Stream = Version1["streams"][number];

export function numberOf(value: v.InferOutput<typeof spelled> | boolean): number {
  return value === null ? Number.NaN : Number(value);
}
