import { expect, test } from "vitest";
import { byName, plain, read, refusal, workbook } from "../../test/files.ts";

const MONTHS = ["2025-01", "2025-02", "2025-03"];
const ROWS = [
  ["P1", "Actual", 10, 11, null],
  ["P1", "Statistical", 9, 12, 13],
  ["P1", "Consensus", 8, 10, 14],
  ["P2", "Actual", 20, 21, null],
  ["P2", "Statistical", 19, 22, 23],
  ["P2", "Consensus", 18, 20, 24],
];
const EXPECTED = {
  time: [0, 1].flatMap(() => MONTHS.map((month) => `${month}-01`)),
  outcomes: [10, 11, null, 20, 21, null],
  experts: { Statistical: [9, 12, 13, 19, 22, 23], Consensus: [8, 10, 14, 18, 20, 24] },
};
const csv = (header, rows = ROWS) => [header, ...rows].map((row) => row.join()).join("\n");
const HEADER = ["SKU", "Measure", ...MONTHS];

test.each([
  ["plain", csv(HEADER)],
  ["with other names", csv(["Material", "Key Figure", "Jan-25", "Feb-25", "Mar-25"])],
  ["with a spreadsheet's numbers for dates", csv(["SKU", "Measure", 45658, 45689, 45717])],
  ["with short years", csv(["SKU", "Measure", "Jan 25", "Feb 25", "Mar'25"])],
  ["with months as numbers", csv(["SKU", "Line", 202501, 202502, 202503])],
  [
    "with merged keys",
    csv(
      HEADER,
      ROWS.map((row, at) => (at % 3 ? row.with(0, "") : row)),
    ),
  ],
  [
    "sorted by measure",
    csv(
      ["Measure", "SKU", ...MONTHS],
      [0, 3, 1, 4, 2, 5].map((at) => [ROWS[at][1], ROWS[at][0], ...ROWS[at].slice(2)]),
    ),
  ],
  [
    "with row numbers and totals",
    csv(
      ["", ...HEADER, "Total"],
      ROWS.map((row, at) => [at, ...row, row[2] + row[3] + row[4]]),
    ),
  ],
  [
    "in a workbook",
    workbook({
      Plan: [["Demand plan"], ["SKU", "Measure", ...MONTHS.map((month) => new Date(month))], ...ROWS],
    }),
  ],
])("months across the columns are read %s", async (_, content) => {
  const dataset = await read(content);
  expect(plain(dataset)).toEqual(EXPECTED);
  expect(dataset.table.series.names).toEqual(["P1", "P2"]);
});

test("measures are named by the options as columns are", async () => {
  const text = csv(HEADER).replaceAll("Actual", "Shipped");
  expect(await refusal(read(text))).toContain('"Shipped", "Statistical", "Consensus"');
  const { table } = await read(text, { outcome: "shipped", compare: ["Consensus"] });
  expect(byName(table)).toEqual({ Statistical: EXPECTED.experts.Statistical });
  expect(table.compared.names).toEqual(["Consensus"]);
});

test("a fault names its cell in the file", async () => {
  expect(await refusal(read(csv(HEADER).replace("22", "2x2")))).toContain('line 6, column "2025-02"');
});

test.each([
  [csv(["SKU", "Measure", "Jan", "Feb", "Mar"]), "have no year"],
  [csv(["SKU", "Measure", "Jan 20", "Jan 27", "Feb 03"]), "have no year"],
  [csv(HEADER, [...ROWS, ROWS[1]]), 'already has "Statistical" in line 3'],
  [
    csv(
      ["SKU", ...MONTHS],
      [
        ["P1", 1, 2, 3],
        ["P2", 4, 5, 6],
      ],
    ),
    "no column names the measures",
  ],
])("what cannot be turned is explained", async (text, words) => {
  expect(await refusal(read(text))).toContain(words);
});

test("forecasts that are named by their dates, beside a column of outcomes, stay columns", async () => {
  const text = "date,actual,2024-11-01,2024-12-01\n2025-01-01,1,2,3\n2025-02-01,2,3,4";
  expect((await read(text)).table.experts.names).toEqual(["2024-11-01", "2024-12-01"]);
});
