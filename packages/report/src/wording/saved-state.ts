import type { Reblend, RunChanges, StateSummary } from "@noregret/forecasters";
import type { BlendReport, NamedRows } from "../blend-report.ts";
import { formatCount, formatList, formatNumber, safeName } from "../format/index.ts";
import { forecastColumns } from "./awaiting.ts";
import type { Fact } from "./block.ts";
import { listNames } from "./notes.ts";
import { listClauses, recentSentence } from "./track-record.ts";

const MOST_CLAUSES = 20;

function lastOutcome(state: StateSummary, rows?: NamedRows): string {
  if (state.lastOutcomeTime === null) return "none yet.";
  if (!rows?.lastOutcome) return "";
  const { time, age } = rows.lastOutcome;
  return age ? `${time}, ${age} before the newest forecast.` : `${time}.`;
}

/** The experts who have no part in the forecasts that are due. */
export function absenceFacts({ summary: { state }, rows }: BlendReport, limit: number): Fact[] {
  const ahead = state?.absentAhead ?? [];
  const today = (state?.absent ?? rows?.absent ?? []).filter((name) => !ahead.includes(name));
  const facts: (Fact | false)[] = [
    today.length > 0 && ["Missing today", `${listNames(today, limit)}. The blend uses the other experts.`],
    ahead.length > 0 && ["Still to come", `rows filled in ahead lack ${listNames(ahead, limit)}.`],
  ];
  return facts.filter((fact) => fact !== false);
}

/** How far a blend moved, in the coordinate that moved most of those that a summary shows. */
function movement({ was, now }: Reblend, rows?: NamedRows): string {
  if (!rows) return "";
  const [before, after] = [was, now].map((forecast) => ({ label: "", forecast }));
  const moved = forecastColumns(rows.target, [before, after]).filter(
    ({ cell }) => cell(before) !== cell(after),
  );
  if (moved.length === 0) return " very slightly";
  const { heading, cell } = moved.find((each) => each.heading === "median") ?? moved[0];
  return `${rows.target.kind === "point" ? "" : ` (${heading})`} from ${cell(before)} to ${cell(after)}`;
}

function reason({ arrived, changed, withdrawn }: Reblend, limit: number): string {
  const reasons = [
    arrived.length > 0 && `${listNames(arrived, limit)} arrived`,
    changed.length > 0 && `${listNames(changed, limit)} changed`,
    withdrawn.length > 0 && `${listNames(withdrawn, limit)} withdrew`,
  ].filter((each) => each !== false);
  return reasons.length > 0 ? formatList(reasons) : "earlier rows or outcomes are new";
}

function reblends({ reblends, reblended }: RunChanges, rows: NamedRows | undefined, limit: number): string {
  const clauses = reblends.slice(0, limit).map((each, i) => {
    const label = safeName(rows?.reblended?.[i] ?? `row ${each.row + 1}`);
    return `${label}${movement(each, rows)}, as ${reason(each, limit)}`;
  });
  return reblended > 0 ? `${listClauses(clauses, limit, reblended)}.` : "";
}

function revisions(changes: RunChanges, replayed: boolean, labels: readonly string[], limit: number): string {
  const clauses = changes.revisions.flatMap(({ row, was, now, ...revision }, i) =>
    Boolean(revision.replayed) === replayed
      ? `${safeName(labels[i] ?? `row ${row + 1}`)} from ${was} to ${now}`
      : [],
  );
  if (clauses.length === 0) return "";
  const effect = replayed
    ? "Learning and scores now use the new value; blends already issued stand."
    : "That is before the start of the log, so the first value stays learned.";
  return `${listClauses(clauses, limit)}. ${effect}`;
}

function progress(changes: RunChanges, resumed: boolean): string {
  const { newRows, knownRows, arrived, changed, inserted, backfilled, expired } = changes;
  if (!resumed) return `created from ${formatCount(newRows, "row")}.`;
  return [
    `${formatCount(newRows, "new row")}, ${formatNumber(knownRows)} seen before; ${formatCount(arrived, "awaited outcome")} arrived.`,
    changed > 0 &&
      `The experts' forecasts changed too late in ${formatCount(changed, "row")}; the blend stays as issued.`,
    inserted > 0 &&
      `${formatCount(inserted, "new row")} came late, and the learning was replayed with ${inserted === 1 ? "it" : "them"}.`,
    backfilled > 0 &&
      `${formatCount(backfilled, "new row")} from before the start of the log got the plain mean and no score.`,
    expired > 0 && `${formatCount(expired, "forecast")} expired without an outcome.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** What someone who runs the job every day wants to know first. A repeated run tells it again. Empty without state. */
export function stateFacts({ summary, rows }: BlendReport, limit: number): Fact[] {
  const { state, loss } = summary;
  if (!state) return [];
  const changes = state.repeats ?? state;
  const most = Math.min(limit, MOST_CLAUSES);
  const facts: Fact[] = [
    ["Blended again", reblends(changes, rows, most)],
    ["Last outcome", lastOutcome(state, rows)],
    ["Recently", recentSentence(state, loss)],
    ["New experts", changes.joined.length > 0 ? `${listNames(changes.joined, limit)}.` : ""],
    ["Corrected outcomes", revisions(changes, true, rows?.revised ?? [], most)],
    ["Revised outcomes", revisions(changes, false, rows?.revised ?? [], most)],
    ["Saved state", progress(changes, state.resumed)],
  ];
  return facts.filter(([, text]) => text !== "");
}

/** Why a run left its state as it was, if it did. */
export function unchangedFacts({ summary, dryRun }: BlendReport): Fact[] {
  if (dryRun) return [["Dry run", "the state was left as it was. This is what a run would do."]];
  if (!summary.state?.repeats) return [];
  return [
    ["Repeated run", "the input is just what the last run had, so this tells again what that one did."],
  ];
}

/** How to move a state that follows an earlier default to today's. */
export function earlierDefaultFacts({ summary }: BlendReport): Fact[] {
  const advice =
    "this state keeps the members that auto had when it began. To move to today's, start a new state file from the whole history.";
  return summary.state?.earlierDefault ? [["Earlier default", advice]] : [];
}
