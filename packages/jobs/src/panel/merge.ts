import {
  buildSummary,
  mergeRivalLosses,
  mergeRunning,
  mergeStateSummaries,
  runningSignificance,
  testRivals,
} from "@noregret/forecasters/internal";
import { formatCount } from "@noregret/report";
import { mergeEarnings } from "../actions/earnings.ts";
import { MOST_NAMED, type TableOutcome } from "../blend/outcome.ts";
import type { PartResult } from "./receipt.ts";

const MOST_NOTES = 8;

/** One outcome for a panel, from those of its files. */
export function mergeParts(parts: readonly PartResult[]): TableOutcome {
  const [first] = parts;
  const columns = new Map(
    parts.flatMap(({ reading }) =>
      reading.columns.map((each) => [`${each.role} ${each.name}`, each] as const),
    ),
  );
  const notes = [...new Set(parts.flatMap(({ reading }) => reading.notes))];
  if (notes.length > MOST_NOTES) {
    notes.splice(
      MOST_NOTES,
      Infinity,
      `There are ${notes.length - MOST_NOTES} more notes; blend a file alone to see its own.`,
    );
  }
  notes.push(`Each of ${formatCount(parts.length, "file")} was blended on its own.`);
  const summary = buildSummary(parts.map(({ scores }) => scores));
  if (summary.state)
    summary.state = mergeStateSummaries(parts.flatMap(({ scores }) => scores.facts.state ?? []));
  const running = summary.state?.resumed ? parts.flatMap((part) => part.running ?? []) : [];
  const labels = (list: "revised" | "reblended"): string[] =>
    parts.flatMap(({ rows }) => rows[list] ?? []).slice(0, MOST_NAMED);
  const freshest = parts.find(
    ({ scores }) => scores.facts.state?.lastOutcomeTime === summary.state?.lastOutcomeTime,
  );
  return {
    summary,
    significance:
      running.length > 0
        ? runningSignificance(mergeRunning(running))
        : testRivals(mergeRivalLosses(parts.map(({ losses }) => losses))),
    reading: { layout: first.reading.layout, columns: [...columns.values()], notes },
    rows: {
      target: first.rows.target,
      awaiting: parts.flatMap(({ rows }) => rows.awaiting).slice(0, MOST_NAMED),
      setAside: parts.flatMap(({ rows }) => rows.setAside).slice(0, MOST_NAMED),
      suspect: parts.flatMap(({ rows }) => rows.suspect ?? []).slice(0, MOST_NAMED),
      revised: labels("revised"),
      ...(summary.state && {
        reblended: labels("reblended"),
        lastOutcome: freshest?.rows.lastOutcome,
      }),
    },
    awaiting: parts.flatMap(({ awaiting }) => awaiting),
    ...(first.payoff && { payoff: mergeEarnings(parts.flatMap(({ payoff }) => payoff ?? [])) }),
  };
}
