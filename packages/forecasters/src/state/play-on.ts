import type { BlendOptions } from "../blend/options.ts";
import { scoringOf } from "../blend/plan.ts";
import { type Replay, replay } from "../engine/replay.ts";
import type { Learned } from "../engine/snapshot.ts";
import type { Scoring } from "../evaluate/totals.ts";
import { countBelow } from "../schedule/order.ts";
import { RowStatus } from "../schedule/status.ts";
import type { Rows } from "../table/rows.ts";
import { hasForecast } from "../table/select-rows.ts";
import type { Times } from "../table/table.ts";
import { type Checkpoint, memoryReader, memoryWriter, saveCheckpoint } from "./checkpoint.ts";
import { issuedBy, readIssued, restoreIssued, restoreQuantiles } from "./issued.ts";
import { columnNames, Note, quantileNames, ticketNames } from "./log/columns.ts";
import { positions } from "./log/selection.ts";
import type { Store } from "./log/store.ts";
import { namingSources, type Stretch } from "./stretch.ts";
import { type Tally, tallyWith } from "./tally.ts";

/** A checkpoint keeps so many of a series' dates from before its latest issue, which is enough to tell their pace. */
const PAST_DATES = 32;
/** The period of a date depends on so many dates after it. */
const NEXT_DATES = 2;

/** The issues of a stretch, numbered on from its checkpoint. */
export class Issues {
  /** For each row, the number of its issue. A row that cannot be scored has Infinity until an issue follows it. */
  readonly playedIn: Float64Array;
  /** 1 for each row that has a forecast which can be scored. */
  readonly isIssued: Uint8Array;
  private readonly instants: Float64Array;
  private readonly before: number;

  constructor({ from, rows, pending, plan: { schedule }, axis }: Stretch) {
    const { table } = schedule;
    this.isIssued = pending.map((_, row) =>
      Number(!schedule.isLate(row) && hasForecast(table, row, table.activity)),
    );
    const instants = new Set<number>();
    for (let row = 0; row < rows.length; row++)
      if (this.isIssued[row] && !pending[row]) instants.add(axis.issued[row]);
    this.instants = Float64Array.from(instants).sort();
    this.before = from.issue;
    this.playedIn = rows
      .numbers("playedIn")
      .map((was, row) => (pending[row] ? was : this.numberAt(axis.issued[row])));
  }

  get newest(): number {
    return this.before + this.instants.length;
  }

  /** The number of the first issue from an instant on, or Infinity. */
  numberAt(instant: number): number {
    const earlier = countBelow(this.instants, instant);
    return earlier < this.instants.length ? this.before + earlier + 1 : Infinity;
  }

  instantOf(issue: number): number {
    return this.instants[issue - this.before - 1];
  }
}

/** The result of playing a stretch. `played` holds the blends as they were issued, and the log has been updated. */
export interface PlayedOn {
  played: Replay;
  scoring: Scoring;
  /** The scores of the whole log. */
  tally: Tally;
  /** The blends that the log had before. */
  earlier: Rows;
}

/** For each series, the dates that a checkpoint keeps. */
function datesAt(
  { from, pending, plan: { schedule } }: Stretch,
  isPast: (row: number) => boolean,
  issuedThrough: Float64Array,
): Pick<Checkpoint, "dates" | "datesAhead"> {
  const { values, local = values } = schedule.table.time as Times;
  const dates = schedule.series.map((rows, s) => {
    const all = new Set(from.dates[s]);
    for (const row of rows) if (!pending[row] && isPast(row)) all.add(local[row]);
    const rising = Float64Array.from(all).sort();
    return Array.from(rising.subarray(Math.max(0, countBelow(rising, issuedThrough[s]) - PAST_DATES)));
  });
  const datesAhead = schedule.dates().map((known, s) => {
    const next = known.indexAt(dates[s].at(-1) ?? Infinity) + 1;
    return known.dates.slice(next, next + NEXT_DATES);
  });
  return { dates, datesAhead };
}

/** 1 for each row that keeps the blend that was issued for it, whatever the replay makes of it. */
function standing({ rows, pending, plan }: Stretch, { playedIn, newest }: Issues): Uint8Array {
  const blended = rows.numbers(Note.blended);
  // Series that have to add up can only be blended again together.
  const isJoint =
    plan.hierarchy !== undefined && blended.some((mark, row) => mark === 1 && playedIn[row] === newest);
  const joins = (row: number): boolean =>
    isJoint && playedIn[row] === newest && Number.isNaN(plan.schedule.table.outcomes[row]);
  return pending.map((isPending, row) => isPending || Number(blended[row] !== 1 && !joins(row)));
}

/** Plays a stretch as one run over the log would, and saves a checkpoint after each of the issues in `stops`. */
export function playOn(
  stretch: Stretch,
  issues: Issues,
  stops: readonly number[],
  options: BlendOptions,
  store: Store,
): PlayedOn {
  const { from, rows, pending, plan } = stretch;
  const { schedule, loss } = plan;
  const { playedIn } = issues;
  const series = schedule.series.length;
  const stand = standing(stretch, issues);
  const earlier = readIssued(rows, "blend", loss.width);
  const [ticket, levels] = [ticketNames(stretch.ticket), quantileNames(plan.intervals?.levels ?? [])];
  const quantiles = rows.numbers(...levels);
  const forecast = positions(rows.length, (row) => !pending[row]);
  const [tickets, places] = [new Float64Array(forecast.length * ticket.length), new Int32Array(rows.length)];
  for (const [place, row] of forecast.entries()) places[row] = place;
  const learnedAt = new Float64Array(rows.length).fill(Infinity);
  const saved = stops.map((issue) => ({
    keep: memoryWriter(store, issue, series),
    issuedThrough: new Float64Array(series),
  }));
  const panels: Learned[] = [];
  const played = namingSources(rows, () =>
    replay(schedule, plan, {
      ...options,
      weights: true,
      resuming: {
        from: from.memory && { ...from.memory, series: memoryReader(store, from) },
        pending,
        ticketsOf: (some) => rows.pick(some).numbers(...ticket),
        tickets,
        places,
        learnedAt,
        stops: stops.map((issue) => issues.instantOf(issue)),
        keepSeries(stop, s, snapshot) {
          saved[stop].keep(snapshot, s);
          saved[stop].issuedThrough[s] = snapshot.issuedThrough;
        },
        keepPanel(stop, panel) {
          panels[stop] = panel;
        },
        issued: (row) =>
          stand[row] ? earlier.buffer.subarray(row * loss.width, (row + 1) * loss.width) : undefined,
        restoreQuantiles: (row, made) => stand[row] && restoreQuantiles(made, quantiles, row),
      },
    }),
  );

  const { status } = played;
  const write = rows.writer();
  const wasLearnedIn = rows.numbers("learnedIn");
  const learnedIn = learnedAt.map((instant, row) =>
    status[row] > RowStatus.awaiting ? playedIn[row] : issues.numberAt(instant),
  );
  rows.where((row) => !pending[row] || learnedIn[row] !== wasLearnedIn[row]).markChanged();
  for (const [name, made] of Object.entries(issuedBy(played))) {
    restoreIssued(made, name === "blend" ? earlier : readIssued(rows, name, made.width), stand);
    write(columnNames(name, made.width), made.buffer);
  }
  if (played.calibrated) write(levels, played.calibrated.rows.quantiles.buffer);
  rows.pick(forecast).writer()(ticket, tickets);
  write(["playedIn"], playedIn);
  write(["learnedIn"], learnedIn);
  write(["status"], new Float64Array(status));
  write(["issued"], schedule.issued);
  write(
    ["step"],
    learnedAt.map((_, row) => schedule.stepOf(row)),
  );
  write(
    ["stale"],
    rows.numbers("stale").map((stale, row) => (pending[row] ? stale : stand[row])),
  );

  const scoring = scoringOf(plan, played);
  const [reopened, counted] = [rows.numbers("reopened"), rows.numbers("counted")];
  const issued = { issued: schedule.issued, quantiles: played.calibrated?.rows.quantiles };
  let [tally, last]: [Tally, number] = [from, from.issue];
  for (const [stop, issue] of [...stops, Infinity].entries()) {
    const isNew = (number: number): boolean => last < number && number <= issue;
    const seen = positions(rows.length, (row) => isNew(playedIn[row]) && reopened[row] !== 1);
    const scored = positions(
      rows.length,
      (row) => isNew(learnedIn[row]) && status[row] === RowStatus.scored && counted[row] !== 1,
    );
    // The first tally is always made anew, since it takes in the experts and series that have joined.
    if (tally === from || seen.length + scored.length > 0)
      tally = tallyWith(tally, scoring, issued, { seen, scored });
    last = issue;
    if (issue === Infinity) break;
    const isPast = (row: number): boolean => playedIn[row] <= issue;
    const { issuedThrough } = saved[stop];
    saveCheckpoint(store, {
      ...tally,
      issue,
      at: Math.max(from.at, issues.instantOf(issue)),
      issuedThrough,
      clocks: schedule.clocksAfter(isPast),
      ...datesAt(stretch, isPast, issuedThrough),
      memory: { layouts: played.layouts, panel: panels[stop] },
    });
  }
  return { played, scoring, tally, earlier };
}
