import { addLine, blankTable, makeAdder } from "../../evaluate/score-table.ts";
import { joined } from "../../memory/records.ts";
import { RowStatus } from "../../schedule/status.ts";
import type { ForecastTable, NamedColumns, Times } from "../../table/table.ts";
import { memoryWriter, saveCheckpoint } from "../checkpoint.ts";
import { NO_SPANS, spansWith } from "../gap.ts";
import { NO_HEAD, saveState } from "../head.ts";
import { Block } from "../log/block.ts";
import { cellName, columnNames, quantileNames, ticketNames } from "../log/columns.ts";
import { Log } from "../log/log.ts";
import { positions } from "../log/selection.ts";
import type { Store } from "../log/store.ts";
import { parseStored } from "../stored.ts";
import { type EarlierSeries, type EarlierState, Stage } from "./earlier-state.ts";
import { totalsLayout } from "./layout.ts";
import { openVersion1 } from "./version-1/open.ts";
import { version1 } from "./version-1/schema.ts";
import { openVersion2 } from "./version-2/open.ts";
import { version2 } from "./version-2/schema.ts";

/** The checkpoint of an earlier state becomes the base, under this number. */
const BASE = 1;

const hasTicket = (stage: number): boolean => stage === Stage.pending || stage === Stage.counted;

function shapeOf({
  settings,
  experts,
  compared,
  extra,
  keys,
  spelling,
  graded,
  series,
}: EarlierState): ForecastTable {
  const none = new Float64Array(0);
  const named = (names: readonly string[] = []): NamedColumns | undefined =>
    names.length > 0 ? { names, values: none } : undefined;
  const times = ({ zoned, ...rest }: EarlierState["spelling"]["time"]): Times => ({
    ...rest,
    scale: settings.scale,
    values: none,
    local: zoned ? none : undefined,
  });
  return {
    target: settings.target,
    experts: { names: experts, values: none },
    compared: named(compared),
    extra: named(extra),
    outcomes: none,
    activity: graded ? none : undefined,
    time: times(spelling.time),
    origin: settings.origin ? { ...times(spelling.origin), kind: settings.origin } : undefined,
    series: settings.series
      ? { names: series.map(({ name }) => name), index: new Int32Array(0), keys }
      : undefined,
    labels: series.some(({ labels, settled }) => [...labels, ...settled.labels].some(Boolean))
      ? []
      : undefined,
    vintages: series.some(({ vintages }) => vintages.some(({ length }) => length > 0)) ? [] : undefined,
  };
}

function heldBlock(
  { held, tickets, labels, vintages, cells }: EarlierSeries,
  { layouts, levels = [] }: EarlierState,
): Block {
  const { stage, quantiles, ...columns } = held;
  const block = new Block(stage.length);
  for (const [name, values] of Object.entries(columns))
    block.set(columnNames(name, values.length / block.count), values);
  if (quantiles) block.set(quantileNames(levels), quantiles);
  const names = ticketNames(layouts.ticket);
  // Rows without a ticket get a blank one, from the end.
  const places = new Int32Array(block.count).fill(tickets.length / names.length);
  for (const [place, row] of positions(block.count, (each) => hasTicket(stage[each])).entries())
    places[row] = place;
  block.set(names, joined([tickets, new Float64Array(names.length)]), places);
  block.set(
    ["playedIn"],
    stage.map((each) => (hasTicket(each) ? BASE : Infinity)),
  );
  block.fill("learnedIn", Infinity);
  block.set(
    ["reopened"],
    stage.map((each) => Number(each === Stage.reopened)),
  );
  block.set(
    ["counted"],
    stage.map((each) => Number(each === Stage.counted)),
  );
  if (labels.some(Boolean)) block.lists.set("labels", [...labels]);
  if (vintages.some(({ length }) => length > 0)) block.lists.set("vintages", [...vintages]);
  for (const [position, row] of positions(
    block.count,
    (each) => held.status[each] === RowStatus.awaiting,
  ).entries())
    for (const [heading, cell] of Object.entries(cells[position])) block.list(cellName(heading))[row] = cell;
  return block;
}

/** The rows that the checkpoint has learned become remnants, as they would in a pruned log. */
function settledBlock({ settled: { labels, ...columns } }: EarlierSeries): Block {
  const block = new Block(columns.time.length);
  for (const [name, values] of Object.entries(columns)) block.set([name], Float64Array.from(values));
  block.fill("status", RowStatus.known);
  for (const name of ["playedIn", "learnedIn"]) block.fill(name, BASE);
  if (labels.some(Boolean)) block.lists.set("labels", [...labels]);
  return block;
}

function saveBase(store: Store, old: EarlierState): void {
  const { series, layouts, panel, history } = old;
  const sums = blankTable(
    series.map(({ name }) => name),
    totalsLayout(old),
  );
  const keep = memoryWriter(store, BASE, series.length);
  for (const [s, { snapshot, totals, held }] of series.entries()) {
    keep(snapshot, s);
    if (totals) addLine(sums, s, totals);
    // A row is now counted when it is forecast, and no longer when it is learned.
    makeAdder(sums, "rows")(s, 0, held.stage.filter((stage) => stage !== Stage.open).length, 0, 0);
  }
  const datesOf = ({ dates, held }: EarlierSeries): number[] => {
    const written = held["time.local"].length > 0 ? held["time.local"] : held.time;
    return [...new Set([...dates, ...written.filter((_, row) => held.stage[row] !== Stage.open)])].sort(
      (a, b) => a - b,
    );
  };
  saveCheckpoint(store, {
    issue: BASE,
    at: -Infinity,
    issuedThrough: Float64Array.from(series, ({ snapshot }) => snapshot.issuedThrough),
    clocks: series.map(({ clock }) => clock).slice(0, old.settings.pool ? 1 : Infinity),
    dates: series.map(datesOf),
    datesAhead: [],
    memory: { layouts, panel },
    sums,
    history,
  });
}

/** Checks a state of format 1 or 2, and puts it in an empty store as a base and a log. It goes on as it would have. */
export function migrate(json: unknown, version: number, store: Store): void {
  const old =
    version === 1 ? openVersion1(parseStored(version1, json)) : openVersion2(parseStored(version2, json));
  const { settings, recipe, labelled, overlap, lastRun } = old;
  const log = new Log(store, []);
  let rows = 0;
  const windows = old.series.map((series, s) => {
    for (const block of [settledBlock(series), heldBlock(series, old)].filter(({ count }) => count > 0)) {
      block.fill("series", s);
      block.set(
        ["number"],
        new Float64Array(block.count).map(() => rows++),
      );
      log.add(block);
    }
    const { window, held } = series;
    const newestForecast = held.time.reduce(
      (most, time, row) => (held.status[row] <= RowStatus.awaiting ? Math.max(most, time) : most),
      window.newestOutcome,
    );
    return { ...window, start: window.expired, shownFrom: window.expired, newestForecast };
  });
  saveBase(store, old);
  const all = log.rows();
  const spans = spansWith(
    NO_SPANS,
    { time: all.numbers("time"), origin: all.numbers("origin") },
    positions(rows),
  );
  const headings = [
    ...new Set(old.series.flatMap(({ cells }) => cells.flatMap((each) => Object.keys(each)))),
  ];
  const head = {
    ...NO_HEAD,
    settings,
    recipe,
    shape: shapeOf(old),
    headings,
    labelled,
    windows,
    spans,
    overlap,
    lastRun,
  };
  saveState({ ...head, checkpoints: [BASE], rows, runs: 1 }, log);
}
