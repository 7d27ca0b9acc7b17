import type { Revision } from "../evaluate/summary.ts";
import { RowStatus } from "../schedule/status.ts";
import { hasForecast } from "../table/select-rows.ts";
import { rowsBySeries } from "../table/series.ts";
import type { ForecastTable, Vintage } from "../table/table.ts";
import type { Given } from "./align.ts";
import { type Edit, GivenColumns } from "./given-columns.ts";
import type { Head } from "./head.ts";
import { needsLabels, withRepeatedHour } from "./labels.ts";
import type { Block } from "./log/block.ts";
import { Note } from "./log/columns.ts";
import { RowFinder } from "./match.ts";

/** Today's table, in the state's order of experts and series, and with its quantiles in order. */
export interface Today {
  table: ForecastTable;
  given: Given;
  /** The number of this run. */
  run: number;
  /** The last run had the same table, so the log already has all its outcomes. */
  isRepeat: boolean;
  /** Rows whose origin is before this keep their blend. */
  closedBefore: number;
  newestOrigin: number;
}

/** Merges today's versions of an outcome into the earlier ones, dropping any that repeats the value before it. */
function withVersions(earlier: readonly Vintage[], today: readonly Vintage[]): Vintage[] {
  return [...earlier.filter(({ asOf }) => !today.some((each) => each.asOf === asOf)), ...today]
    .sort((a, b) => a.asOf - b.asOf)
    .filter(({ value }, i, all) => value !== all[i - 1]?.value);
}

/** Updates the logged rows from today's table, and finds the earliest issue that the changes affect. */
export class Reconciled {
  /** Today's table, with any labels that it takes to tell its rows from the log's. */
  readonly table: ForecastTable;
  readonly labelled: boolean;
  /** 1 for each of today's rows that the log has. */
  readonly known: Uint8Array;
  /** The first issue that a change to a logged row bears on. */
  firstChanged = Infinity;
  /** `revisions` and `edits` are keyed by the row in today's table. */
  readonly revisions = new Map<number, Revision>();
  readonly edits = new Map<number, Edit>();
  /** How many rows came with other forecasts and keep their blend, and how many got the outcome that they awaited. */
  changed = 0;
  arrived = 0;
  private readonly given: GivenColumns;

  constructor(
    private readonly today: Today,
    private readonly head: Pick<Head, "labelled" | "windows" | "checkpoints" | "shape">,
    blocks: readonly Block[],
  ) {
    const bySeries = rowsBySeries(today.table);
    const findersIn = (table: ForecastTable, labelled: boolean): RowFinder[] =>
      bySeries.map((rows) => new RowFinder(table, rows, labelled));
    this.given = new GivenColumns(today.table, today.given, head.shape.activity !== undefined);
    const meeting = { table: today.table, finders: findersIn(today.table, false), given: this.given, blocks };
    const labels = withRepeatedHour(meeting);
    this.table = labels ? { ...today.table, labels } : today.table;
    this.labelled = head.labelled || labels !== undefined || needsLabels(meeting, head.windows);
    this.known = new Uint8Array(today.table.outcomes.length);
    const finders = this.labelled ? findersIn(this.table, true) : meeting.finders;
    for (const finder of finders) finder.requireNoTwin();
    // All blocks are matched first, because a row in one block can mark an outcome in another as revised.
    const outcomeRows = blocks.map((block) => this.find(block, finders));
    for (const [b, block] of blocks.entries()) {
      if (!today.isRepeat) this.takeOutcomes(block, outcomeRows[b]);
      for (const [at, row] of block.numbers(Note.source).entries())
        if (row >= 0) this.takeRow(block, at, row);
    }
  }

  /** Matches a block's rows to today's and records revisions. Returns, for each, today's row with its outcome. */
  private find(block: Block, finders: readonly RowFinder[]): Int32Array {
    const { table, known, revisions } = this;
    const [series, time, origin, outcomes, status, counted, source] = [
      "series",
      "time",
      "origin",
      "outcomes",
      "status",
      "counted",
      Note.source,
    ].map((name) => block.numbers(name));
    const labels = block.lists.get("labels") as (string | null)[] | undefined;
    const outcomeRows = new Int32Array(block.count);
    for (let at = 0; at < block.count; at++) {
      const { row, outcomeRow } = finders[series[at]].find(time[at], origin[at], labels?.[at] ?? "");
      outcomeRows[at] = counted[at] === 1 ? -1 : outcomeRow;
      if (row >= 0) [source[at], known[row]] = [row, 1];
      const [was, now] = [outcomes[at], table.outcomes[outcomeRow]];
      if (outcomeRows[at] < 0 || Number.isNaN(was) || now === was) continue;
      const revision = { row: outcomeRow, was, now };
      if (status[at] === RowStatus.known && !revisions.has(outcomeRow)) revisions.set(outcomeRow, revision);
      // Another forecast of the same time corrects this one only by being corrected itself.
      if (status[at] === RowStatus.scored && (outcomeRow === row || !hasForecast(table, outcomeRow)))
        revisions.set(outcomeRow, { ...revision, replayed: true });
    }
    return outcomeRows;
  }

  private reach(issue: number): void {
    this.firstChanged = Math.min(this.firstChanged, issue);
  }

  private takeOutcomes(block: Block, outcomeRows: Int32Array): void {
    const { table } = this;
    const [outcomes, status] = [block.numbers("outcomes"), block.numbers("status")];
    for (let at = 0; at < block.count; at++) {
      const row = outcomeRows[at];
      if (row < 0) continue;
      const isScored = status[at] === RowStatus.scored;
      if (outcomes[at] !== table.outcomes[row]) {
        if (isScored && !this.revisions.get(row)?.replayed) continue;
        outcomes[at] = table.outcomes[row];
        block.isChanged = true;
        if (isScored) this.reach(block.numbers("learnedIn")[at]);
      }
      if (status[at] === RowStatus.awaiting) {
        status[at] = RowStatus.scored;
        block.numbers("broughtIn")[at] = this.today.run;
        this.arrived++;
      }
      if (!table.vintages || status[at] === RowStatus.known) continue;
      const vintages = block.list<Vintage[]>("vintages");
      const [was, now] = [[], table.vintages[row]].map((today) => withVersions(vintages[at] ?? [], today));
      if (JSON.stringify(was) === JSON.stringify(now)) continue;
      vintages[at] = now;
      block.isChanged = true;
      // A version may have been published at any time since the row was forecast.
      if (isScored) this.reach(block.numbers("playedIn")[at] + 1);
    }
  }

  /** Whether a row's blend may be replaced. It may not if the new one could have seen a later outcome. */
  private mayBlendAgain(block: Block, at: number): boolean {
    const [series, status, origin, issued] = ["series", "status", "origin", "issued"].map(
      (name) => block.numbers(name)[at],
    );
    const { issues, newestOutcome } = this.head.windows[series];
    const latest = issues.at(-1) ?? -Infinity;
    if (origin < this.today.closedBefore) return false;
    if (status === RowStatus.awaiting) return issued > newestOutcome || issued >= latest;
    // Rows that are never scored go with the rest of their issue, so that a hub's newest round comes out whole.
    return status === RowStatus.late && origin >= this.today.newestOrigin && latest > newestOutcome;
  }

  /** Takes today's forecasts for a logged row, and marks it to be blended again if that is allowed. */
  private takeRow(block: Block, at: number, row: number): void {
    const status = block.numbers("status")[at];
    const isAwaited = status === RowStatus.awaiting || block.numbers("broughtIn")[at] === this.today.run;
    if (
      status === RowStatus.known ||
      (status === RowStatus.scored && !isAwaited) ||
      !hasForecast(this.table, row)
    )
      return;
    const edit = this.given.editOf(row, block, at);
    const isFirst = status === RowStatus.empty && edit !== undefined;
    if (!isFirst && !this.mayBlendAgain(block, at)) {
      if (isAwaited && edit && edit.arrived.length + edit.changed.length > 0) this.changed++;
      return;
    }
    this.given.copy(row, block, at);
    block.numbers(Note.blended)[at] = 1;
    if (isFirst) [block.numbers(Note.fresh)[at], block.numbers("broughtIn")[at]] = [1, this.today.run];
    else if (edit) this.edits.set(row, edit);
    if (!edit && block.numbers("stale")[at] !== 1) return;
    const playedIn = block.numbers("playedIn");
    this.reach(playedIn[at]);
    if (playedIn[at] <= this.head.checkpoints[0])
      [playedIn[at], block.numbers("reopened")[at]] = [Infinity, 1];
  }
}
