import { gzipSync } from "node:zlib";
import { InputError } from "@noregret/core";
import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, it } from "vitest";
import { bytesOf, file, plain, read, workbook } from "../test/files.ts";
import { encodeTable, readJson, tableOf } from "./index.ts";

const NAMES = ["arima", "Prévision", "a,b", 'the "best"', "m;2", "__proto__", "Größe 2", "ets"];
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const DATES = [
  (y, m, d) => `${y}-${m}-${d}`,
  (y, m, d) => `${y}-${m}-${d}T00:00:00Z`,
  (y, m, d) => `${d}.${m}.${y}`,
  (y, m, d) => `${d}/${m}/${y}`,
  (y, m, d) => `${+m}/${+d}/${y}`,
  (y, m, d) => `${MONTHS[m - 1]} ${+d}, ${y}`,
];

const value = fc.oneof(
  fc.integer({ min: -1e9, max: 1e9 }).map((n) => n / 100),
  fc.integer({ min: 1e6, max: 1e7 }).map((n) => n / 1000),
  fc.double({ min: 1e-3, max: 1e9, noNaN: true }),
);
const cell = fc.option(value, { freq: 6 });
const tables = fc
  .record({
    names: fc.shuffledSubarray(NAMES, { minLength: 1 }),
    length: fc.integer({ min: 1, max: 25 }),
    start: fc.nat(300),
  })
  .chain(({ names, length, start }) => {
    // Each column opens with a number that shows its decimal mark, and the first date shows its day.
    const column = fc
      .array(cell, { minLength: length, maxLength: length })
      .map((cells) => [1234.5, ...cells]);
    return fc.tuple(column, ...names.map(() => column)).map(([outcomes, ...experts]) => ({
      time: outcomes.map((_, row) => new Date(Date.UTC(2000, start, 20 + row)).toISOString().slice(0, 10)),
      outcomes,
      experts: Object.fromEntries(names.map((name, at) => [name, experts[at]])),
    }));
  });
const dialects = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t"),
  marks: fc.constantFrom([".", ""], [".", ","], [",", ""], [",", "."], [",", "\u00a0"]),
  currency: fc.constantFrom("", "", "€"),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  encoding: fc.constantFrom(
    ["utf8", false],
    ["utf8", true],
    ["utf16le", true],
    ["utf16be", true],
    ["win1252", false],
  ),
  missing: fc.constantFrom("", "NA", "NaN", "null", "#N/A"),
  date: fc.constantFrom(...DATES),
  quoteAll: fc.boolean(),
  title: fc.boolean(),
  index: fc.boolean(),
  gaps: fc.boolean(),
  gzip: fc.boolean(),
});

function write({ time, outcomes, experts }, dialect) {
  const { delimiter, marks, lineEnd, encoding } = dialect;
  const number = (n) => {
    if (n === null) return dialect.missing;
    const [whole, fraction] = String(n).split(".");
    return (
      whole.replace(/\B(?=(\d{3})+$)/g, marks[1]) + (fraction ? marks[0] + fraction : "") + dialect.currency
    );
  };
  const quoted = (text) =>
    dialect.quoteAll || text.includes(delimiter) || text.includes('"')
      ? `"${text.replaceAll('"', '""')}"`
      : text;
  const rows = [
    ["Date", "Actual", ...Object.keys(experts)],
    ...time.map((day, row) => [
      dialect.date(...day.split("-")),
      ...[outcomes, ...Object.values(experts)].map((column) => number(column[row])),
    ]),
  ].map((cells, row) =>
    [...(dialect.index ? [row ? String(row) : ""] : []), ...cells].map(quoted).join(delimiter),
  );
  const text = [...(dialect.title ? ["Our forecasts", ""] : []), ...rows].join(
    dialect.gaps ? lineEnd + lineEnd : lineEnd,
  );
  const bytes = iconv.encode(text, encoding[0], { addBOM: encoding[1] });
  return dialect.gzip ? gzipSync(bytes) : bytes;
}

/** Random numbers show no sign of being forecasts, or of being made one step ahead. */
const asForecasts = ({ experts }) => ({ experts: Object.keys(experts), delay: 0 });

const encoded = ({ time, outcomes, experts }, name) =>
  bytesOf(encodeTable(tableOf({ date: time, y: outcomes, ...experts }), name));

it("reads back a random table from a random dialect", async () => {
  await fc.assert(
    fc.asyncProperty(tables, dialects, async (table, dialect) => {
      // Thousands far above a column's fractions are rightly questioned, so the mark is stated for those.
      const options = dialect.marks[1] === "" ? {} : { decimal: dialect.marks[0] };
      const stated = {
        ...asForecasts(table),
        ...(dialect.encoding[0] === "win1252" && { encoding: "windows-1252" }),
      };
      const dataset = await read(write(table, dialect), stated).catch((error) => {
        expect(error.message).toContain("--decimal");
        return read(write(table, dialect), { ...stated, ...options });
      });
      expect(plain(dataset)).toEqual(table);
    }),
    { seed: 4, numRuns: 250 },
  );
});

it("reads back a random table from each format that it writes", async () => {
  await fc.assert(
    fc.asyncProperty(
      tables,
      fc.constantFrom("o.csv", "o.tsv", "o.json", "o.jsonl", "o.parquet"),
      async (table, name) => {
        expect(plain(await read(await encoded(table, name), asForecasts(table), name))).toEqual(table);
      },
    ),
    { seed: 5, numRuns: 150 },
  );
});

const SMALL = {
  time: ["2024-01-01", "2024-01-02"],
  outcomes: [1, 2],
  experts: { a: [1.5, null], b: [3, 4] },
};
const SAMPLES = {
  "wide.csv": "date,y,a,b\n2024-01-01,1,1.5,2\n2024-01-02,2,2.5,3\n",
  "long.csv":
    'location;reference_date;horizon;target;model;quantile;value;y\n06;1.1.2024;1;wk x;"a";0,1;1;2\n06;1.1.2024;1;wk x;"a";0,9;3;2\n',
  "classes.csv": "t,result,m_H,m_A\n1,H,0.5,0.5\n2,A,0.25,0.75\n",
  "nixtla.csv.gz": gzipSync("unique_id,ds,cutoff,y,a\nx,2,1,1,2\nx,3,1,1,2\n"),
  "f.json": await encoded(SMALL, "f.json"),
  "f.jsonl": await encoded(SMALL, "f.jsonl"),
  "f.parquet": await encoded(SMALL, "f.parquet"),
  "f.xlsx": workbook({
    S: [
      ["date", "y", "a"],
      [new Date(0), 1, 2],
    ],
  }),
};
const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('",;\n\r.-0e9{}[]: ')));
const damage = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.array(byte, { maxLength: 3 })), {
  minLength: 1,
  maxLength: 3,
});

function damaged(content, edits) {
  const bytes = [...Buffer.from(content)];
  for (const [at, remove, insert] of edits)
    bytes.splice(at % bytes.length, remove || insert.length, ...insert);
  return Uint8Array.from(bytes);
}

function typed(error) {
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).not.toMatch(/\p{Cc}/u);
}

it.each(Object.entries(SAMPLES))("gives a table or a typed error for a damaged %s", async (name, content) => {
  expect((await read(content, {}, name)).table.outcomes.length).toBeGreaterThan(0);
  const finite = ({ table }) => {
    expect([...table.experts.values, ...table.outcomes].filter((n) => Math.abs(n) === Infinity)).toEqual([]);
    expect([...(table.time?.values ?? [])].every(Number.isFinite)).toBe(true);
  };
  await fc.assert(
    fc.asyncProperty(damage, (edits) => read(damaged(content, edits), {}, name).then(finite, typed)),
    { seed: 6, numRuns: 300 },
  );
});

it("gives a value or a typed error for a damaged spec", async () => {
  const spec = '{"truth": {"kind": "iid", "p": [0.5, 0.5]},\n"n": 10}';
  await fc.assert(
    fc.asyncProperty(damage, (edits) =>
      readJson(file(damaged(spec, edits))).then((json) => void expect(json).toBeDefined(), typed),
    ),
    { seed: 7, numRuns: 200 },
  );
});
