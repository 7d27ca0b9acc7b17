import type { Recipe } from "../../../learners/recipe.ts";
import type { Snapshot } from "../../../memory/keyed.ts";
import { GAPS } from "../../../schedule/period.ts";
import { RowStatus } from "../../../schedule/status.ts";
import { widthOf } from "../../../table/table.ts";
import { NO_WINDOW, withToday } from "../../window.ts";
import { type EarlierSeries, Stage } from "../earlier-state.ts";
import { migrateTicket } from "./memory.ts";
import { numberOf, type Stream, type Version1 } from "./schema.ts";
import { offsetOf, totalsOf } from "./scores.ts";

type Pending = Stream["pending"][number];

/** A row from before an expert joined has no numbers for that expert. */
function heldColumns(
  pending: readonly Pending[],
  { settings, experts, compared }: Version1,
): EarlierSeries["held"] {
  const width = widthOf(settings.target);
  const column = (stride: number, of: (row: Pending) => Parameters<typeof numberOf>[0][]): Float64Array =>
    Float64Array.from(
      pending.flatMap((row) => Array.from({ length: stride }, (_, j) => numberOf(of(row)[j] ?? null))),
    );
  return {
    time: column(1, (row) => [row.time]),
    "time.local": column(1, (row) => [row.local]),
    origin: column(1, (row) => [row.origin]),
    outcomes: column(1, (row) => [row.outcome]),
    issued: column(1, (row) => [row.issued]),
    step: column(1, (row) => [row.step]),
    stage: column(1, (row) => [row.outcome === null ? Stage.pending : Stage.counted]),
    status: column(1, (row) => [row.outcome === null ? RowStatus.awaiting : RowStatus.scored]),
    blend: column(width, (row) => row.ticket),
    weights: column(experts.length, (row) => row.weights),
    experts: column(experts.length * width, (row) => row.forecasts),
    activity: column(experts.length, (row) => row.activity),
    compared: column(compared.length * width, (row) => row.compared),
  };
}

/** One series, from the rows of its stream that are its own. */
export function openSeries(
  { name, totals }: Version1["series"][number],
  stream: Stream,
  old: Version1,
  recipe: Recipe,
  memory: Snapshot,
): EarlierSeries {
  const { period: _, ...clock } = stream.clock;
  const pending = stream.pending.toSorted((a, b) => numberOf(a.issued) - numberOf(b.issued) || 0);
  const scored = pending.filter(({ outcome }) => outcome !== null);
  const settled = [...stream.recent, ...scored];
  const learnedThrough = numberOf(stream.learnedThrough);
  const dates = new Set(stream.recent.map(({ time }) => time + offsetOf(stream)));
  const width = widthOf(old.settings.target);
  const window = {
    ...NO_WINDOW,
    issues: stream.issues.map(numberOf),
    issuesWithoutOutcome: stream.drought,
    expired: numberOf(stream.forgotten),
    newestOutcome: scored.reduce((latest, { time }) => Math.max(latest, time), learnedThrough),
  };
  return {
    name,
    snapshot: {
      memory,
      learnedThrough,
      issuedThrough: Math.max(learnedThrough, numberOf(pending.at(-1)?.issued ?? "-Infinity")),
    },
    clock,
    dates: [...dates].sort((a, b) => a - b).slice(-GAPS),
    held: heldColumns(pending, old),
    tickets: Float64Array.from(
      pending.flatMap(({ ticket }) => migrateTicket(recipe, ticket.map(numberOf), width)),
    ),
    labels: pending.map(({ label }) => label),
    vintages: pending.map(({ vintages }) => vintages),
    cells: pending.filter(({ outcome }) => outcome === null).map(({ cells }) => Object.fromEntries(cells)),
    totals: totalsOf(totals, pending.length),
    settled: {
      time: settled.map(({ time }) => time),
      origin: settled.map(({ origin }) => numberOf(origin)),
      outcomes: settled.map(({ seen }) => numberOf(seen)),
      labels: settled.map(({ label }) => label),
    },
    window: withToday(window, old.settings.origin !== null),
  };
}
