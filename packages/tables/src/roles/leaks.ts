import type { ForecastTable, NamedColumns } from "@noregret/forecasters";
import { countBelow } from "@noregret/forecasters/internal";
import type { Frame } from "../cells/frame.ts";
import type { ReadOptions } from "../options.ts";
import { quote } from "../words.ts";
import { leakInName } from "./evidence-of-names.ts";
import { FEWEST, isEqual, isLine, type Pairs, regress, sampleRows } from "./evidence-of-values.ts";
import { findNamed } from "./roles.ts";
import { median, spreadSample } from "./sample.ts";

// An honest column may explain most of the experts' error. So these tests reject only a column that is a function of
// the outcome, up to rounding or a trace of noise.

/** A large table is judged by this many rows and forecasts. */
const [ROWS, FORECASTS] = [500, 100];
/** Two columns are in the same order if their rank correlation is this close to 1 or -1. */
const SAME_ORDER = 1e-3;

type Read = (row: number) => number;

/** The usual errors of a forecast `f` of the outcome `y`. Comparing ranks also catches their logs and squares. */
const ERRORS: ((y: number, f: number) => number)[] = [
  (y, f) => y - f,
  (y, f) => y / f,
  (y, f) => Math.abs(y - f),
  (y, f) => Math.abs((y - f) / y),
  (y, f) => Math.abs((y - f) / f),
];

function readerOf({ names, values }: NamedColumns, position: number): Read {
  return (row) => values[row * names.length + position];
}

function pairsOf(all: readonly number[], x: Read, y: Read): Pairs {
  const rows = all.filter((row) => Number.isFinite(x(row) + y(row)));
  return { rows, x: rows.map(x), y: rows.map(y) };
}

/** 0 where one column rises or falls exactly as the other does, and about 1 where they have nothing to do with each other. */
function disorder({ rows, x, y }: Pairs): number {
  const ranks = (values: number[]): number[] => {
    const sorted = values.toSorted((a, b) => a - b);
    return values.map((value) => countBelow(sorted, value));
  };
  return rows.length < FEWEST
    ? Number.NaN
    : 1 - Math.abs(regress({ rows, x: ranks(x), y: ranks(y) }).correlation);
}

const isFunction = (pairs: Pairs): boolean => isLine(pairs) || disorder(pairs) < SAME_ORDER;

/** Whether a flag is the sign of the error. A real event, like a promotion, differs: its errors stay clear of 0. */
function marksSign({ x, y: errors }: Pairs): boolean {
  const [above, below] = [1, -1].map((sign) => [...x.keys()].filter((at) => sign * errors[at] > 0));
  const isMarked = (side: number[]): boolean =>
    side.length >= FEWEST && side.every((at) => x[at] === x[side[0]]);
  if (!isMarked(above) || !isMarked(below) || x[above[0]] === x[below[0]]) return false;
  const sizes = [above, below].map((side) => side.map((at) => Math.abs(errors[at])));
  return sizes.every((side) => Math.min(...side) < median(side) / 2);
}

/** Whether the outcome is a weighted sum of the column and a forecast, judged by their residuals on that forecast. */
function completes(all: readonly number[], given: Read, outcome: Read, forecast: Read): boolean {
  const rows = all.filter((row) => Number.isFinite(given(row) + forecast(row)));
  const [x, y] = [given, outcome].map((read) => {
    const { slope } = regress(pairsOf(rows, read, forecast));
    return rows.map((row) => read(row) - slope * forecast(row));
  });
  return disorder({ rows, x, y }) < SAME_ORDER;
}

/** How the values of a given column betray the outcomes, if they do. */
function leakInValues(table: ForecastTable, given: Read): string | undefined {
  const outcome: Read = (row) => table.outcomes[row];
  const series = sampleRows(table);
  const rows = spreadSample(series.flat(), ROWS);
  const forecasts = [table.experts, table.compared].flatMap((columns) =>
    columns
      ? spreadSample([...columns.names.entries()], FORECASTS).map(([k, name]) => ({
          name,
          read: readerOf(columns, k),
        }))
      : [],
  );
  const whole = pairsOf(rows, given, outcome);
  const isFlag = new Set(whole.x).size <= 2;
  // Along a steep trend, any column that rises is in nearly the outcomes' order. The forecasts then are too.
  const ofForecasts = forecasts.map(({ read }) => disorder(pairsOf(rows, read, outcome)));
  const least = Math.min(SAME_ORDER, ...ofForecasts.filter((each) => each >= 0).map((each) => each / 100));
  const linesIn = (): number => series.filter((own) => isLine(pairsOf(own, given, outcome))).length;
  if (
    isEqual(whole) ||
    (!isFlag && (isLine(whole) || disorder(whole) < least || 2 * linesIn() > series.length))
  )
    return "gives the outcome away";
  const partner = forecasts.find(({ read }) => {
    const errors = ERRORS.map((error) => pairsOf(rows, given, (row) => error(outcome(row), read(row))));
    return isFlag ? marksSign(errors[0]) : errors.some(isFunction) || completes(rows, given, outcome, read);
  });
  return partner && `gives the outcome away, together with the forecast ${quote(partner.name)}`;
}

/** Refuses a `given` column that cannot have been known before the outcome, since it would flatter the blend. */
export function requireNoLeaks(
  frame: Frame,
  table: ForecastTable,
  outcome: string,
  { ignore = [] }: ReadOptions,
): void {
  const { extra } = table;
  if (!extra || table.target.kind !== "point") return;
  for (const [k, name] of extra.names.entries()) {
    const column = findNamed(frame.columns, name);
    const reason = column && (leakInName(column, outcome) ?? leakInValues(table, readerOf(extra, k)));
    if (!reason) continue;
    throw frame.problem(
      `${quote(column.name)} ${reason}. Use \`given\` only for what was known when each forecast was made.`,
      {
        code: "given-leaks",
        place: { file: frame.parts[0].file, column: column.name },
        remedies: [
          {
            setting: "ignore",
            value: [...ignore, column.name],
            when: "in its place, to leave the column out",
          },
        ],
      },
    );
  }
}
