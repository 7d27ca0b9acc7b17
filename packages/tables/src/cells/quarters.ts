import { midnight } from "./calendar.ts";
import type { Frame } from "./frame.ts";
import type { TimeText } from "./time-text.ts";

const WITH_COLON = /^(\d{4}):(\d\d?)$/;

/** The year and the number of each period that is written like `2010:01`. */
function colonPeriods({ columns }: Frame): number[][] {
  return columns
    .filter(({ texts }) => WITH_COLON.test(texts[0] ?? ""))
    .flatMap(({ texts }) =>
      texts.flatMap((text) => (WITH_COLON.test(text) ? [text.split(":").map(Number)] : [])),
    );
}

/**
 * Decides whether times like `2010:04` are months or quarters. They are quarters if the numbers end at 4 and start
 * again with the next year, or if an earlier run found so. The decision holds for all `frames`, because a short
 * file of forecasts may not show what its file of outcomes does.
 */
export function settleQuarters(frames: readonly Frame[]): void {
  const periods = frames.flatMap(colonPeriods);
  const counts = new Set(periods.map(([year, number]) => 4 * year + number));
  const runsOn = periods.some(([year, number]) => number === 4 && counts.has(4 * year + 5));
  const wereQuarters = frames.some(({ options }) => options.earlier?.quarters);
  if (periods.length === 0 || !(wereQuarters || (runsOn && periods.every(([, number]) => number <= 4))))
    return;
  for (const frame of frames) frame.spelling.quarters = true;
  frames[0].note(`Times such as ${periods[0][0]}:0${periods[0][1]} were read as quarters.`);
}

/** A text such as `2010:02` as a quarter. */
export function colonQuarter(text: string): TimeText | undefined {
  const [, year, number] = WITH_COLON.exec(text) ?? [];
  const start = midnight(Number(year), 3 * Number(number) - 2, 1);
  return Number.isNaN(start) ? undefined : { dayFirst: start, monthFirst: start, months: 3 };
}
