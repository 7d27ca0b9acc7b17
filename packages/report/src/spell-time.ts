import type { Times } from "@noregret/forecasters";
import { formatCount, formatNumber } from "./format/index.ts";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

type Scale = Times["scale"] | undefined;

/** A time on a table's scale: an ISO date, with the clock if it is not midnight, or a plain number. */
export function spellTime(scale: Scale, time: number): string {
  if (scale !== "calendar") return String(time);
  return new Date(time)
    .toISOString()
    .replace(/T(\d\d:\d\d).*/, (_, clock) => (clock === "00:00" ? "" : ` ${clock}`));
}

export function spellAge(scale: Scale, span: number): string {
  if (scale !== "calendar") return `${formatNumber(span)} on the scale of the times`;
  if (span >= 2 * DAY || span === DAY) return formatCount(Math.round(span / DAY), "day");
  return span >= HOUR
    ? formatCount(Math.round(span / HOUR), "hour")
    : formatCount(Math.round(span / 60_000), "minute");
}
