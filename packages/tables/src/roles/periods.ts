import type { Column } from "../cells/column.ts";
import { distinct } from "../cells/groups.ts";
import { isNumeric, profileOf } from "../cells/profile.ts";
import { ROWS_IN_ORDER } from "../cells/time-parts.ts";
import { quote } from "../words.ts";
import type { Roles } from "./roles.ts";
import { isClock } from "./time.ts";
import { unstatedTiming } from "./timing-advice.ts";
import { isNamed, mentions, PERIOD_WORDS, timePart, WITHIN_DAY } from "./vocabulary.ts";

// The first letters of the months in the languages of western Europe, and what finance writes before a number.
const MONTH =
  "jan|jän|ene|gen|feb|fév|fev|mar|mär|mrz|mrt|apr|avr|abr|ma[iyjg]|mei|jun|jui|giu|jul|lug|aug|aoû|ago|sep|set|oct|okt|ott|out|nov|de[czs]|déc|dic";
const PERIOD = new RegExp(
  `^(?:\\d{1,4}\\W{0,2})?(?:${MONTH})\\p{L}{0,7}\\W{0,2}\\d{2,4}$|^(?:fy|cy|gj|kw|cw|wk|week|quarter|month) ?\\W?\\d|` +
    "^[qhtswpm]\\d\\d?\\W+(?:fy)?\\d{2,4}$|^\\d{2,4}\\W?[qhtswpm]\\d\\d?$|^[1-4][qh]\\W?\\d\\d|^(?:19|20)\\d\\d[-/]\\d\\d|^\\d{4}年",
  "iu",
);

/** Whether most of a column's texts look like periods, such as `FY19 Q4`. */
export function spellsPeriods({ texts }: Column): boolean {
  const sample = texts.slice(0, 200);
  return 2 * sample.filter((text) => PERIOD.test(text)).length > sample.length;
}

function namesPeriods(roles: Roles, column: Column): boolean {
  const { texts } = column;
  if (texts.length < 2 || isNumeric(roles.frame, column) || isClock(column)) return false;
  return timePart(column) !== undefined || mentions(column, PERIOD_WORDS) || spellsPeriods(column);
}

/** Throws if one of `columns` seems to hold periods that cannot be read, as the file's order may then be wrong. */
export function requireNoPeriods(roles: Roles, columns: readonly Column[]): void {
  const column = columns.find((each) => namesPeriods(roles, each));
  if (!column) return;
  const { frame } = roles;
  // Taken in their order, rows of one period would learn from one another.
  const isRowEach = distinct(frame.length, [column]) === frame.length;
  throw frame.problem(
    `${quote(column.name)} seems to name periods, but ${quote(column.texts[0])} cannot be read as a time. ` +
      "Write them like 2024-05-31, 2024-05 or 2024Q2.",
    {
      code: "unreadable-periods",
      remedies: isRowEach ? [ROWS_IN_ORDER] : [],
    },
  );
}

/** Throws at times of day without a date. In file order, each hour would learn from the one before, which may leak. */
export function requireNoHours(roles: Roles): void {
  const { frame } = roles;
  const column = roles.all("label").find((each) => {
    const named = ["hour", "minute"].includes(timePart(each) ?? "") || isNamed(each, WITHIN_DAY);
    return (named || isClock(each)) && profileOf(frame, each).filled > 1;
  });
  if (!column) return;
  throw unstatedTiming(
    frame,
    `${quote(column.name)} is a time of day, and no columns give the whole date`,
    column,
    [
      { setting: "block", when: "with the number of rows that are forecast at once" },
      { setting: "delay", when: "with the number of rows that outcomes are late" },
    ],
  );
}
