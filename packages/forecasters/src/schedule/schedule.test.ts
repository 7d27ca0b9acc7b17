import { createRandom } from "@noregret/core";
import { describe, expect, test } from "vitest";
import { day, LAYOUTS, laidOut, pick, randomColumns, range } from "../../test/tables.ts";
import { blend, forecastTable, RowStatus } from "../index.ts";
import { settleTiming } from "../internal.ts";

const dates = (...texts) => texts.map((text) => new Date(text.length > 10 ? `${text}Z` : text));
const hours = (count) => range(0, count).map((hour) => new Date(Date.UTC(2024, 0, 1, hour)));

/** For each row, the rows whose outcome reaches its forecast: found by moving each outcome in turn. */
function knowledge(columns, options = {}, change = (table) => table) {
  const rows = (columns.time ?? columns.outcomes).length;
  const experts = { low: Array(rows).fill(0), high: Array(rows).fill(1) };
  const run = (outcomes) =>
    blend(change(forecastTable({ ...columns, target: undefined, experts, outcomes })), {
      rule: "eg",
      eta: 0.01,
      ...options,
    }).forecasts.values();
  const base = run(Array(rows).fill(0.5));
  const moved = range(0, rows).map((j) => run(Array(rows).fill(0.5).with(j, 2)));
  return range(0, rows).map((i) => range(0, rows).filter((j) => moved[j][i] !== base[i]));
}

test.each(Object.entries(LAYOUTS))("a forecast uses all that was known and nothing else: %s", (_, layout) => {
  const known = knowledge(laidOut({ outcomes: Array(24).fill(0) }, layout), {
    timing: layout.timing,
    pool: layout.pool,
  });
  expect(known).toEqual(range(0, 24).map((i) => range(0, 24).filter((j) => layout.knows(i, j))));
});

test("rows out of order are put in order, and the output keeps the input's order", () => {
  const columns = { ...randomColumns("order", { rows: 30 }), time: range(0, 30) };
  const shuffled = range(0, 30).map((i) => (7 * i) % 30);
  const forward = blend(forecastTable(columns)).forecasts.values();
  expect(blend(forecastTable(pick(columns, shuffled))).forecasts.values()).toEqual(
    shuffled.map((row) => forward[row]),
  );
});

describe("an outcome is known only once its period has ended", () => {
  const months = dates("2024-01-01", "2024-02-01", "2024-03-01");

  test("a January total dated 1 January is not known on the 15th, nor on the 31st, but is on 1 February", () => {
    expect(knowledge({ time: months, issued: dates("2023-12-15", "2024-01-15", "2024-01-31") })).toEqual([
      [],
      [],
      [],
    ]);
    expect(knowledge({ time: months, issued: dates("2023-12-15", "2024-02-01", "2024-02-15") })).toEqual([
      [],
      [0],
      [0],
    ]);
  });

  test("a cutoff names the last period seen, unless it falls inside that period", () => {
    expect(knowledge({ time: months, cutoff: dates("2023-12-01", "2024-01-01", "2024-02-01") })).toEqual([
      [],
      [0],
      [0, 1],
    ]);
    expect(knowledge({ time: months, cutoff: dates("2023-12-15", "2024-01-15", "2024-01-31") })).toEqual([
      [],
      [],
      [0],
    ]);
  });

  test("a month dated by its last day is known the next day", () => {
    const time = dates("2024-01-31", "2024-02-29", "2024-03-31");
    expect(knowledge({ time, issued: dates("2024-01-01", "2024-01-31", "2024-03-01") })).toEqual([
      [],
      [],
      [0, 1],
    ]);
  });

  test("a week is taken to begin on its date, unless the column says that it ends there", () => {
    const columns = { time: dates("2024-01-06", "2024-01-13"), issued: dates("2024-01-01", "2024-01-08") };
    expect(knowledge(columns)).toEqual([[], []]);
    expect(
      knowledge(columns, {}, (table) => ({ ...table, time: { ...table.time, endsPeriod: true } })),
    ).toEqual([[], [0]]);
  });

  test("a cutoff inside a quarter has not seen it, and one on a series' own date has", () => {
    const quarters = dates("2024-01-01", "2024-04-01");
    expect(knowledge({ time: quarters, cutoff: dates("2023-10-01", "2024-02-01") })).toEqual([[], []]);
    const mid = dates("2023-12-15", "2024-01-15", "2024-02-15");
    expect(knowledge({ time: mid.slice(1), cutoff: mid.slice(0, 2) })).toEqual([[], [0]]);
  });

  test("months dated by their first working day are still months", () => {
    const time = dates("2024-01-02", "2024-02-01", "2024-03-01");
    expect(knowledge({ time, issued: dates("2023-12-31", "2024-01-31", "2024-02-29") })).toEqual([
      [],
      [],
      [0],
    ]);
  });

  test("a daily series does not shorten a monthly one's period, apart or pooled", () => {
    const columns = {
      series: ["m", "m", "d"],
      time: dates("2024-01-01", "2024-02-01", "2024-01-02"),
      issued: dates("2023-12-15", "2024-01-15", "2024-01-01"),
    };
    for (const pool of [false, true]) expect(knowledge(columns, { pool })[1]).toEqual([]);
  });

  test("a day ends at midnight on its own clock, whatever offsets are written", () => {
    const withOffsets = (times, hours) => ({
      ...times,
      local: times.values,
      values: times.values.map((t, row) => t - hours[row] * 3_600_000),
    });
    const time = dates("2024-03-30", "2024-03-31", "2024-04-01");
    const known = (issued, originOffsets, timeOffsets) =>
      knowledge({ time, issued }, {}, (table) => ({
        ...table,
        origin: withOffsets(table.origin, originOffsets),
        time: timeOffsets ? withOffsets(table.time, timeOffsets) : table.time,
      }));
    const evenings = dates("2024-03-29T23:00", "2024-03-30T23:00", "2024-03-31T23:00");
    expect(known(evenings, [-8, -8, -8])).toEqual([[], [], [0]]);
    expect(known(evenings, [1, 1, 2], [1, 1, 2])).toEqual([[], [], [0]]);
    expect(known(time, [1, 1, 2], [1, 1, 2])).toEqual([[], [0], [0, 1]]);
  });

  test("an hour is known when it is over", () => {
    const time = dates("2024-01-01T10:00", "2024-01-01T11:00", "2024-01-01T12:00");
    expect(
      knowledge({ time, issued: dates("2024-01-01T09:00", "2024-01-01T10:30", "2024-01-01T11:30") }),
    ).toEqual([[], [], [0]]);
  });
});

test("a forecast of a period already over is blended, but neither scored nor learned from", () => {
  const columns = { time: [1, 2, 1, 3], issued: [1, 2, 2, 3] };
  expect(knowledge(columns)).toEqual([[], [0], [], [0, 1]]);
  const { status, summary, forecasts } = blend(
    forecastTable({ ...columns, outcomes: [1, 1, 1, 1], experts: { a: [1, 2, 3, 4] } }),
  );
  expect([status[2], forecasts.value(2), summary.scored, summary.exceptions.late]).toEqual([
    RowStatus.late,
    3,
    3,
    1,
  ]);
});

test("calendar days are those of the clock as written", () => {
  const time = dates("2024-01-01T21:00", "2024-01-01T22:00", "2024-01-01T23:00");
  const paris = (table) => ({
    ...table,
    time: { ...table.time, local: table.time.values.map((t) => t + 3_600_000) },
  });
  expect(knowledge({ time }, { timing: { block: "day" } }, paris)).toEqual([[], [], [0, 1]]);
});

test("each version of an outcome is learned as it was known at issue, and the latest is scored", () => {
  const table = forecastTable({
    time: [1, 2, 3],
    issued: [1, 2, 3],
    outcomes: [20, null, null],
    experts: { a: [10, 10, 10], b: [20, 20, 20] },
  });
  const run = (...versions) => blend({ ...table, vintages: [versions, [], []] }, { rule: "ml-poly" });
  const revised = run({ asOf: 2, value: 10 }, { asOf: 3, value: 20 });
  expect(revised.forecasts.values()).toEqual([15, 10, 10]);
  expect(revised.summary).toMatchObject({ meanLoss: 25, certificate: { regret: 25, linearised: 50 } });
  expect(revised.summary.certificate.measured).toBeGreaterThan(0);
  expect(run({ asOf: 3, value: 20 }).forecasts.values()).toEqual([15, 15, 20]);
});

test("without origins, a row learns the versions that were published when its period began", () => {
  const time = ["2024-01-01", "2024-02-01", "2024-03-01"];
  const table = forecastTable({
    time,
    outcomes: [20, null, null],
    experts: { a: [10, 10, 10], b: [20, 20, 20] },
  });
  const run = (date) =>
    blend({ ...table, vintages: [[{ asOf: Date.parse(date), value: 20 }], [], []] }, { rule: "ml-poly" });
  expect(run("2024-02-01").forecasts.values()).toEqual([15, 20, 20]);
  expect(run("2024-02-02").forecasts.values()).toEqual([15, 15, 20]);
  expect(run("2024-02-02").summary.timing).toContain("as they were reported then");
});

describe("defaults", () => {
  const table = (time, more = {}) =>
    forecastTable({ time, outcomes: time.map(() => 1), experts: { a: time.map(() => 1) }, ...more });

  test("times finer than a day are forecast a day at once", () => {
    expect(settleTiming(table(hours(168)))).toMatchObject({
      block: "day",
      assumption: "Each forecast used only outcomes of earlier days.",
    });
    expect(settleTiming(table(hours(168)), { delay: 0 }).block).toBeUndefined();
  });

  test("under a week of them is refused, naming the settings", () => {
    expect(() => blend(table(hours(100)))).toThrow(/under a week.*block: "day".*delay: 0/);
  });

  test("blocks of rows need even times, in which months count as even", () => {
    expect(() => blend(table([1, 2, 4]), { timing: { block: 2 } })).toThrow(/Row 3: the times are uneven/);
    expect(() => blend(table([1, 1, 2]), { timing: { block: 2 } })).toThrow(/Row 2: the times are uneven/);
    const time = dates("2024-01-01", "2024-02-01", "2024-03-01", "2024-04-01");
    expect(knowledge({ time }, { timing: { block: 2 } })).toEqual([[], [], [0, 1], [0, 1]]);
  });

  test("calendar blocks need dates, and a delay is a whole number", () => {
    expect(() => blend(table([1, 2]), { timing: { block: "day" } })).toThrow(/needs a column of dates/);
    expect(() => blend(table([1, 2]), { timing: { delay: -1 } })).toThrow(/`delay` must be a whole number/);
  });

  test("the overlap counts the issues made before an outcome was known", () => {
    const overlap = (name) =>
      blend(forecastTable(laidOut(randomColumns(1), LAYOUTS[name])), { timing: LAYOUTS[name].timing })
        .overlap;
    expect(["rows", "days of hours", "delay 3", "cutoffs", "issue dates"].map(overlap)).toEqual([
      0, 0, 3, 3, 3,
    ]);
  });
});

test("under a delay, the first rows are issues of their own", () => {
  const { issued } = blend(
    forecastTable({ ...randomColumns(1, { rows: 40 }), time: range(0, 40).map(day) }),
    { timing: { delay: 20 } },
  );
  expect(new Set(issued).size).toBe(40);
});

describe("uneven dates and mixed periods", () => {
  test("one short week shortens no other", () => {
    const starts = [0, 7, 14, 21, 22, 29, 36];
    const known = knowledge({
      time: starts.map(day),
      issued: starts.map((start, i) => day(i === 4 ? 21.5 : start - 3)),
    });
    expect(known.map(({ length }) => length)).toEqual([0, 0, 1, 2, 3, 4, 5]);
  });

  test("a series that changes from days to weeks has weekly periods from its first week", () => {
    const starts = [0, 1, 2, 3, 4, 5, 12, 19, 26];
    const known = knowledge({ time: starts.map(day), issued: starts.map((start) => day(start - 0.5)) });
    expect(known.slice(6).map(({ length }) => length)).toEqual([5, 6, 7]);
  });

  test("a month that is dated by its last day is forecast before any day of it is known", () => {
    const time = dates(
      "2024-01-31",
      "2024-02-29",
      "2024-03-31",
      "2024-01-30",
      "2024-01-31",
      "2024-02-01",
      "2024-02-02",
    );
    const known = knowledge({ time, series: [..."mmmdddd"] }, { pool: true });
    expect([known[0], known[1], known[4], known[5]]).toEqual([[], [0, 3, 4], [3], [0, 3, 4]]);
  });

  test.each(["none", "issued", "cutoff"])(
    "no outcome is used before its period ends, with origins: %s",
    (origin) => {
      const random = createRandom(origin);
      for (const _ of range(0, 12)) {
        const rows = [1, 7, 28].flatMap((length, s) => {
          const starts = [random.integer(10)];
          // One period in six is cut short, as where a year ends, but never two running.
          for (const i of range(0, s === 0 ? 16 : 8 - 2 * s))
            starts.push(starts[i] + (i % 6 === 3 ? 1 + random.integer(length) : length));
          return starts.slice(1, -1).map((start, i) => {
            const issued = origin === "issued" ? start - random.integer(2 * length) : start;
            return { series: `s${s}`, start, end: starts[i + 2], cutoff: starts[i], issued };
          });
        });
        const column = (name) => rows.map((row) => day(row[name]));
        const columns = {
          series: rows.map(({ series }) => series),
          time: column("start"),
          ...(origin !== "none" && { [origin]: column(origin) }),
        };
        for (const options of [{ pool: true }, { pool: false }, { rule: "auto", eta: undefined }]) {
          const used = knowledge(columns, options).flatMap((known, i) =>
            known.map((j) => rows[i].issued - rows[j].end),
          );
          expect(Math.min(...used)).toBeGreaterThanOrEqual(0);
          expect(used.length).toBeGreaterThan(rows.length);
        }
      }
    },
  );
});
