import type { ForecastTable } from "@noregret/forecasters";
import { DAY } from "../cells/calendar.ts";
import type { HubConfig } from "../hub-config.ts";

/**
 * Keeps a round from learning what was published after its deadline. A round's date is taken for its issue date,
 * but submissions are often due days earlier, so an outcome published in between is dated just after the round. An
 * outcome without versions counts as published on the day after its own date. Returns the versions of each row's
 * outcome, or undefined if the deadlines change nothing.
 */
export function versionsByDeadlines(
  { time, outcomes, vintages }: ForecastTable,
  deadlines: HubConfig["deadlines"],
): ForecastTable["vintages"] {
  if (time?.scale !== "calendar" || deadlines.length === 0) return undefined;
  const dates = new Map<number, number>();
  const published = (asOf: number): number => {
    const date =
      dates.get(asOf) ??
      deadlines.reduce(
        (latest, { round, due }) => (asOf >= due + DAY ? Math.max(latest, round + 1) : latest),
        asOf,
      );
    dates.set(asOf, date);
    return date;
  };
  const versions = Array.from(outcomes, (value, row) => {
    const own = vintages?.[row] ?? (Number.isNaN(value) ? [] : [{ asOf: time.values[row] + DAY, value }]);
    // Of the versions that now share a date, the newest stands.
    const byDate = new Map(own.map((version) => [published(version.asOf), version.value]));
    return Array.from(byDate, ([asOf, latest]) => ({ asOf, value: latest }));
  });
  return [...dates].some(([asOf, date]) => date !== asOf) ? versions : undefined;
}
