import { DAY, HOUR, isoText } from "./calendar.ts";
import { parseTime } from "./time-text.ts";

const CLOCK_STEPS = new Map(Object.entries({ h: HOUR, H: HOUR, min: 60_000, T: 60_000, s: 1000, S: 1000 }));

/** The unit and anchor of a pandas frequency: `2W-SUN` gives `W` and `SUN`. */
function splitFrequency(frequency: string): string[] {
  return frequency.replace(/^\d+/, "").split("-");
}

/** The text of a pandas Period's ordinal. A week is its first day, and an unknown frequency stays a number. */
export function spellPeriod(count: number, frequency: string): string | number {
  const [unit, end] = splitFrequency(frequency);
  const year = (each: number): number => 1970 + Math.floor(count / each);
  const place = (each: number): number => count - each * Math.floor(count / each) + 1;
  const step = CLOCK_STEPS.get(unit);
  if (step) return isoText(count * step, true);
  if (unit === "M") return `${year(12)}-${String(place(12)).padStart(2, "0")}`;
  if (unit === "Q") return `${year(4)}Q${place(4)}`;
  if (unit === "W" && end === "SUN") return isoText((7 * count - 10) * DAY);
  if (unit === "D") return isoText(count * DAY);
  return unit === "Y" || unit === "A" ? year(1) : count;
}

/** The inverse of {@link spellPeriod}: the ordinal that has this text, if there is one. */
export function countPeriod(text: string, frequency: string): number | undefined {
  const time = parseTime(text)?.dayFirst ?? Number.NaN;
  const months = 12 * (new Date(time).getUTCFullYear() - 1970) + new Date(time).getUTCMonth();
  const step = CLOCK_STEPS.get(splitFrequency(frequency)[0]) ?? DAY;
  return [time / step, (time / DAY + 10) / 7, months, months / 3, Number(text) - 1970, Number(text)].find(
    (count) =>
      Number.isInteger(count) &&
      Math.abs(count * step) < 1e15 &&
      String(spellPeriod(count, frequency)) === text,
  );
}
