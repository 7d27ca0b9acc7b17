import { DAY } from "../cells/calendar.ts";
import { BLANK, type Column, NATIVE } from "../cells/column.ts";
import { Frame } from "../cells/frame.ts";
import { categories, distinct } from "../cells/groups.ts";
import { compactDate } from "../cells/numeric-times.ts";
import { parseMonth } from "../cells/period-text.ts";
import { isNumeric } from "../cells/profile.ts";
import { parseTime } from "../cells/time-text.ts";
import type { ReadOptions } from "../options.ts";
import type { Place } from "../reading.ts";
import { isRemark } from "../roles/identifiers.ts";
import { findNamed, listNames } from "../roles/roles.ts";
import * as names from "../roles/vocabulary.ts";
import { counted, quote } from "../words.ts";

// Planners keep a column for each month or week, and a row for each series and measure. Such a table is turned, so that
// it has a row for each series and period and a column for each measure, and is then read like any other.

type Options = Omit<ReadOptions, "truth">;

const TIMES = [...names.TARGET_TIME, ...names.TIME, ...names.COUNTER];
const MEASURE = ["measure", "keyfigure", "kennzahl", "metric", "scenario", "version", "type", ...names.MODEL];

/** A way to write periods in a header, with a name for the column of times under which they are read rightly. */
interface Form {
  name: string;
  /** `names` are those of all the columns. */
  fits(text: string, names: readonly string[]): boolean;
  spell?(text: string): string;
}

const withDash = (text: string): string => text.replace(/^(\p{L}+)[ '’]+(\d\d)$/u, "$1-$2");

/** `Jan 25` is a month, and no day, if the column beside it is then the next month or the one before. */
function isShortMonth(text: string, all: readonly string[]): boolean {
  if (withDash(text) === text) return false;
  const startOf = (name = ""): number => parseTime(withDash(name))?.dayFirst ?? Number.NaN;
  const at = all.indexOf(text);
  return [all[at - 1], all[at + 1]].some(
    (other) => Math.abs(Math.abs(startOf(other) - startOf(text)) / DAY - 30) <= 2,
  );
}

const FORMS: Form[] = [
  { name: "period", fits: (text) => parseTime(text) !== undefined || compactDate(Number(text)) > 0 },
  { name: "period", fits: isShortMonth, spell: withDash },
  { name: "year", fits: (text) => /^(?:19|20)\d\d$/.test(text) },
  { name: "month", fits: (text) => /^(?:19|20)\d\d(?:0[1-9]|1[0-2])$/.test(text) },
  {
    name: "week",
    fits: (text) => /^(?:19|20)\d\d[0-5]\d$/.test(text),
    spell: (text) => text.replace(/\d\d$/, "-W$&"),
  },
  // These are a spreadsheet's numbers for dates.
  { name: "date", fits: (text) => /^[34]\d{4}$/.test(text) },
];

/** Whether a column is named like a period that cannot be read, such as `Jan`, `Week 3` or `FY25 P1`. */
function lacksYear({ name }: Column): boolean {
  const [word = ""] = /\p{L}{3,}/u.exec(name) ?? [];
  return /^(?:w|wk|week|kw|q|p|m|period|month|fy) ?\d\d?\b/i.test(name) || parseMonth(word.toLowerCase()) > 0;
}

function isOutcomeName(name: string, { outcome }: Options): boolean {
  if (outcome !== undefined) return findNamed([{ name }], outcome) !== undefined;
  return (
    names.OUTCOME.includes(names.keyOf(name)) ||
    names.wordsOf(name).some((word) => names.OUTCOME_WORDS.includes(word))
  );
}

/** The columns of periods, in the form that most of them have. Years beside finer periods are their totals. */
function findPeriods({ columns }: Frame): { form: Form; periods: Column[] } {
  const all = columns.map(({ name }) => name);
  return FORMS.map((form) => ({ form, periods: columns.filter(({ name }) => form.fits(name, all)) })).reduce(
    (a, b) => (b.periods.length > a.periods.length ? b : a),
  );
}

/** The column that names the measures. Its own name counts before a mere word in a cell, as a product may be Real Ale. */
function findMeasure(frame: Frame, columns: readonly Column[], options: Options): Column | undefined {
  const texts = columns.filter((column) => column.texts.length > 0 && !isNumeric(frame, column));
  if (options.model !== undefined) return findNamed(texts, options.model);
  const plain = options.outcome === undefined ? names.OUTCOME : [names.keyOf(options.outcome)];
  // A column of Y and N is a flag.
  const isPlain = (text: string): boolean => text !== "Y" && plain.includes(names.keyOf(text));
  return (
    texts.findLast((column) => column.texts.some(isPlain)) ??
    texts.findLast((column) => names.isNamed(column, MEASURE)) ??
    texts.findLast((column) => column.texts.some((text) => isOutcomeName(text, options))) ??
    texts.findLast((column) => texts.length > 1 && 2 * distinct(frame.length, [column]) <= frame.length)
  );
}

/** Each row's keys. A workbook leaves out the first keys where they are those of the row above. */
function keysOfRows(frame: Frame, keys: readonly Column[]): string[][] {
  let above: string[] = [];
  return Array.from({ length: frame.length }, (_, row) => {
    const cells = keys.map((column) => column.textAt(row));
    const first = cells.findIndex((cell) => cell !== "");
    above = cells.map((cell, at) => (first < 0 || at < first ? (above[at] ?? "") : cell));
    return above;
  });
}

/** Whether a column's cells are shared by the measures of a series, as a key's are and a row's own total is not. */
function isKey(column: Column, measure: Column): boolean {
  const { index, first, names: texts } = categories(column);
  // Merged cells leave a key on the first row of each series alone.
  const isMerged = index.every(
    (group, row) => texts[group] === "" || measure.textAt(row) === measure.textAt(0),
  );
  const shared = new Set(index.filter((group, row) => measure.textAt(row) !== measure.textAt(first[group])));
  const isFilled = texts.some((text) => text !== "");
  return isFilled && !isRemark(column) && (isMerged || 2 * shared.size > first.length);
}

/** The turned table. It names the places that its cells have in the file. */
class TurnedFrame extends Frame {
  /** For each row, its period and the file's row of each measure. */
  readonly origins: { period: Column; rows: ReadonlyMap<Column, number> }[] = [];

  constructor(private readonly source: Frame) {
    super(source.options);
    this.notes.push(...source.notes);
  }

  override place(row: number, column?: Column, line?: number): Place {
    const { period, rows } = this.origins[row] ?? {};
    const own = column && rows?.get(column);
    return own === undefined ? super.place(row, column, line) : this.source.place(own, period);
  }

  // Rows are only dropped for what tools write into long tables, but the places must stay right if they are.
  override filter(test: (row: number) => boolean): void {
    const kept = this.origins.map((_, row) => test(row));
    super.filter((row) => kept[row]);
    this.origins.splice(0, Infinity, ...this.origins.filter((_, row) => kept[row]));
  }
}

function turn(
  frame: Frame,
  { form, periods }: ReturnType<typeof findPeriods>,
  measure: Column,
  keys: readonly Column[],
  origin?: Column,
): Frame {
  const turned = new TurnedFrame(frame);
  const cellsOf = keysOfRows(frame, keys).map((cells, row) =>
    origin ? [...cells, origin.textAt(row)] : cells,
  );
  const [{ file, unit, delimiter }] = frame.parts;
  turned.open(file, unit, delimiter);
  const given = turned.header([...keys.concat(origin ?? []).map(({ name }) => name), form.name]);
  const blocks = new Map<string, Map<Column, number>>();
  for (let row = 0; row < frame.length; row++) {
    if (periods.every((period) => period.kindAt(row) === BLANK)) continue;
    const name = measure.textAt(row).normalize("NFKC");
    const column = findNamed(turned.columns, name) ?? turned.column(name);
    if (name === "" || given.includes(column))
      throw frame.fault(row, measure, "the row needs the name of its measure, such as Actual or Forecast.", {
        code: "missing-measure",
      });
    const key = JSON.stringify(cellsOf[row]);
    const block = blocks.get(key) ?? new Map<Column, number>();
    const twin = block.get(column);
    if (twin !== undefined) {
      throw frame.fault(
        row,
        measure,
        `this series already has ${quote(name)} in ${frame.other(twin, row)}. Keep one of the two rows.`,
        {
          code: "repeated-measure",
          remedies: [
            { setting: "series", when: "with all the columns that tell series apart" },
            { setting: "issued", when: "if a column says when each was made" },
          ],
        },
      );
    }
    blocks.set(key, block.set(column, row));
  }
  const measures = turned.columns.slice(given.length);
  for (const rows of blocks.values()) {
    const [first] = rows.values();
    const part = frame.partOf(first);
    if (part.file !== turned.file) turned.open(part.file, part.unit, part.delimiter);
    for (const period of periods) {
      const values = measures.map((column) =>
        rows.has(column) ? period.textAt(rows.get(column) as number) : "",
      );
      if (values.every((value) => value === "")) continue;
      turned.at(frame.lineOf(first));
      const time = form.spell?.(period.name) ?? period.name;
      for (const [at, cell] of [...cellsOf[first], time].entries()) given[at].pushText(cell);
      for (const [at, column] of measures.entries()) {
        if (values[at] === "") column.push(BLANK, 0);
        else if (period.kindAt(rows.get(column) as number) === NATIVE) column.pushNumber(Number(values[at]));
        else column.pushText(values[at]);
      }
      turned.origins.push({ period, rows });
      turned.endRow(turned.columns.length);
    }
  }
  if (turned.length === 0) throw frame.problem("it has no numbers under its periods.", { code: "no-rows" });
  return turned;
}

/** A table with periods across its columns, turned, and the options to read that with. Any other table stays as it is. */
export function turnPeriods(frame: Frame, options: Options, hasTruth: boolean): [Frame, Options] {
  const { form, periods } = findPeriods(frame);
  const undated = frame.columns.filter(lacksYear);
  if (Math.max(periods.length, undated.length) < 2) return [frame, options];
  const ignored = options.ignore?.map((name) => findNamed(frame.columns, name)) ?? [];
  const others = frame.columns.filter((column) => !periods.includes(column) && !ignored.includes(column));
  const origin = findNamed(others, options.cutoff ?? options.issued ?? "cutoff");
  const start = frame.columns.indexOf(periods.length < 2 ? undated[0] : periods[0]);
  const leading = others.filter((column) => column !== origin && frame.columns.indexOf(column) < start);
  const measure = findMeasure(frame, leading, options);
  const hasOutcomeRows = measure?.texts.some((text) => isOutcomeName(text, options));
  // Beside a column of outcomes or of target times, dates in the header name forecasts by the day they were made.
  const isUsual = (column: Column): boolean =>
    column.name === options.time ||
    names.isNamed(column, TIMES) ||
    (!hasOutcomeRows && isOutcomeName(column.name, options));
  if (others.some((column) => column !== origin && isUsual(column))) return [frame, options];
  if (periods.length < 2) {
    if (!hasOutcomeRows) return [frame, options];
    throw frame.problem(
      `the columns ${listNames(undated, 3)} seem to be periods, but have no year that can be read. Write them like 2025-01, 2025-W01 or Jan 2025.`,
      {
        code: "unreadable-periods",
      },
    );
  }
  if (!measure && (hasTruth || leading.length === 0)) return [frame, options];
  if (!measure) {
    throw frame.problem(
      "its columns are periods, but no column names the measures. Give each series a row for the outcome and a row for each forecast, with Actual or the forecast's name in a column called Measure.",
      {
        code: "no-measure-column",
        remedies: [{ setting: "model", choices: leading.map(({ name }) => name), when: "if one does" }],
      },
    );
  }
  const stated = [options.series ?? []]
    .flat()
    .flatMap(
      (name) => findNamed(others, name) ?? name.split(",").flatMap((each) => findNamed(others, each) ?? []),
    );
  const keys =
    options.series === undefined
      ? leading.filter((column) => column !== measure && isKey(column, measure))
      : stated;
  const grouping = leading.filter(
    (column) =>
      column === findNamed(leading, options.groupBy ?? "") && column !== measure && !keys.includes(column),
  );
  const turned = turn(frame, { form, periods }, measure, [...keys, ...grouping], origin);
  turned.note(
    `The ${counted(periods.length, "column")} from ${quote(periods[0].name)} on were read as periods, and each ${quote(measure.name)} as a column.`,
  );
  const left = others.filter((column) => ![measure, origin, ...keys, ...grouping].includes(column));
  if (left.length > 0) turned.note(`Left aside, as neither keys nor periods: ${listNames(left, 6)}.`);
  const { model: _model, ...rest } = options;
  const ignore = options.ignore?.filter((_, at) => !ignored[at]);
  return [
    turned,
    {
      ...rest,
      ignore,
      series: options.series ?? (keys.length > 0 ? keys.map(({ name }) => name) : undefined),
    },
  ];
}
