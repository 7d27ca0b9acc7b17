import { expect, it } from "vitest";
import { plain, read, refusal, workbook } from "../../test/files.ts";

const TABLE = "date,y,a\n2024-01-01,1,2\n2024-01-02,3,4\n2024-01-03,5,6\n";
const EXPECTED = {
  time: ["2024-01-01", "2024-01-02", "2024-01-03"],
  outcomes: [1, 3, 5],
  experts: { a: [2, 4, 6] },
};

it.each([
  "latitude,longitude,elevation\n10.5,20.25,43\n\n",
  "latitude,longitude,elevation,utc_offset_seconds,timezone,timezone_abbreviation\n52.5,13.4,38,0,GMT,GMT\n\n",
  "site,latitude,longitude,elevation\n0,10.5,20.25,43\n1,11.5,21.25,44\n\n",
  "source,latitude,longitude,elevation,version\nNSRDB,10.5,20.25,43,3.2\n",
  "model,arima\nhorizon,1\nstart,2024-01-01\nend,2024-01-03\nseed,7\n",
  "made,2024-02-01,\nwindow,30,days\n,,\n",
])("passes over the settings %j", async (settings) => {
  const dataset = await read(settings + TABLE);
  expect(plain(dataset)).toEqual(EXPECTED);
  expect(dataset.reading.notes.join()).toContain("above the header were skipped");
  const rows = (settings + TABLE).split("\n").map((line) => line.split(",").map((cell) => cell || null));
  expect(plain(await read(workbook({ S: rows }), {}, "f.xlsx"))).toEqual(EXPECTED);
});

it.each([
  ["a second copy of the header", `date,y,a\n2023-12-31,0,1\n\n${TABLE}`],
  ["a summary", "date,y,a\n2024-01-01,1,2\n\nmodel,actual,mae\na,1,2\nb,2,3\n"],
  ["another table", `${TABLE}\nday,actual,b\n${"2024-02-01,1,2\n".repeat(5)}`],
])("never drops the rows above %s", async (_, text) => expect(await refusal(read(text))).toMatch(/line \d/));

it.each([
  "# exported 2024-02-01, from the planning system, by hand, in MW\n",
  '# note: 5" gauges\n#\n# date,y,a\n\n',
  "// units; MW; hourly\n% 1,2,3\n",
  "# a long story, told at length\n".repeat(300),
])("skips the comment lines above the header, case %#", async (comments) => {
  expect(plain(await read(comments + TABLE))).toEqual(EXPECTED);
  const line = comments.split("\n").length + 2;
  expect(await refusal(read(comments + TABLE.replace(",4", ",x")))).toContain(`line ${line},`);
});

it("keeps a header that begins with a comment sign", async () => {
  expect(plain(await read(`# saved by NumPy\n# ${TABLE}`))).toEqual(EXPECTED);
  expect(plain(await read(`#,${TABLE.replace(/\n(?=2024-01-0(.))/g, "\n$1,")}`))).toEqual(EXPECTED);
});
