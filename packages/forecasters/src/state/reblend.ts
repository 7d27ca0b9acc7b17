import { RowStatus } from "../schedule/status.ts";
import type { Given } from "./align.ts";
import type { Edit } from "./ledger.ts";
import { hasTicket, type RowColumns } from "./row-columns.ts";

/** What, outside a row's own series, can rule out blending it again. */
export interface ReblendLimits {
  /** Rows whose origin is before this keep their blend. */
  closedBefore: number;
  /** The newest origin in today's table. */
  newestOrigin: number;
  /** When the newest outcome in the checkpoint's shared memory became known. */
  panelLearnedThrough: number;
}

/** Says which of a series' held rows may be blended again, if today's table has them. */
export function reblendable(
  { count, time, origin, issued, status, stage }: RowColumns,
  checkpointLearnedThrough: number,
  { closedBefore, newestOrigin, panelLearnedThrough }: ReblendLimits,
): (row: number) => boolean {
  let [latestIssue, learnedThrough, scoredOrigin] = [-Infinity, checkpointLearnedThrough, -Infinity];
  for (let i = 0; i < count; i++) if (status[i] <= RowStatus.awaiting) latestIssue = issued[i];
  for (let i = 0; i < count; i++) {
    if (status[i] !== RowStatus.scored) continue;
    if (time[i] < latestIssue) learnedThrough = Math.max(learnedThrough, time[i]);
    if (origin[i] > scoredOrigin) scoredOrigin = origin[i];
  }
  return (i) => {
    if (status[i] === RowStatus.scored || origin[i] < closedBefore) return false;
    // Rows that are never scored go with the rest of their issue, so that a hub's newest round comes out whole.
    if (status[i] !== RowStatus.awaiting) return origin[i] >= newestOrigin && origin[i] > scoredOrigin;
    return issued[i] > learnedThrough && (!hasTicket(stage[i]) || issued[i] > panelLearnedThrough);
  };
}

/** How today's `row` differs from the one `held` at `at`, if it does in a forecast or a further column. */
export function editOf(
  today: RowColumns,
  row: number,
  held: RowColumns,
  at: number,
  { experts, extra = [] }: Given,
): Edit | undefined {
  const { blend: width, forecasts: stride, weights: count } = held.strides;
  const { extra: extras } = held.strides;
  const isEdited = extra.some((k) => !Object.is(today.extra[row * extras + k], held.extra[at * extras + k]));
  let edit: Edit | undefined = isEdited ? { arrived: [], changed: [], withdrawn: [] } : undefined;
  for (const k of experts) {
    const [now, was] = [row * stride + k * width, at * stride + k * width];
    const [isGiven, wasGiven] = [!Number.isNaN(today.forecasts[now]), !Number.isNaN(held.forecasts[was])];
    let same = isGiven === wasGiven;
    for (let d = 0; d < width && isGiven; d++) same &&= today.forecasts[now + d] === held.forecasts[was + d];
    if (isGiven) same &&= (today.activity[row * count + k] ?? 1) === (held.activity[at * count + k] ?? 1);
    if (same) continue;
    edit ??= { arrived: [], changed: [], withdrawn: [] };
    edit[isGiven ? (wasGiven ? "changed" : "arrived") : "withdrawn"].push(k);
  }
  return edit;
}

/** Gives a held row today's forecasts. A forecaster of whom today's table has no column keeps the earlier one. */
export function takeForecasts(
  today: RowColumns,
  row: number,
  held: RowColumns,
  at: number,
  given: Given,
): void {
  const { strides } = held;
  const take = (
    name: "forecasts" | "compared" | "activity" | "extra",
    positions: readonly number[],
    width: number,
  ): void => {
    for (const k of positions)
      for (let j = k * width; j < (k + 1) * width; j++)
        held[name][at * strides[name] + j] = today[name][row * strides[name] + j] ?? 1;
  };
  take("forecasts", given.experts, strides.blend);
  take("compared", given.compared, strides.blend);
  take("extra", given.extra ?? [], 1);
  if (strides.activity > 0) take("activity", given.experts, 1);
}
