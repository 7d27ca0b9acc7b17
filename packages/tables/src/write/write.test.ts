import { blend, RowStatus, Rows } from "@noregret/forecasters";
import { strFromU8, unzipSync } from "fflate";
import { expect, it } from "vitest";
import { bytesOf, file, read } from "../../test/files.ts";
import { blendTable, encodeTable, readTable, tableOf, weightsTable } from "../index.ts";

const csv = async (table, path = "o.csv") => String(await bytesOf(encodeTable(table, path)));
async function mean(text, options) {
  const dataset = await read(text, options);
  return [dataset, blend(dataset.table, { rule: "mean", weights: true })];
}

it("writes the identifying columns as written, the outcome and the blend, in the input's order", async () => {
  const both = await mean(
    "a,location,date,y,b\n0.1,06,14/1/2024,,0.2\n1,06,13/1/2024,2.50,2\n,06,12/1/2024,1,\n",
  );
  expect(await csv(blendTable(...both))).toBe(
    "location,date,y,blend\n06,14/1/2024,,0.15000000000000002\n06,13/1/2024,2.5,1.5\n06,12/1/2024,1,\n",
  );
  expect(await csv(weightsTable(...both))).toContain("location,date,a,b\n06,14/1/2024,0.5,0.5\n");
});

it.each([
  ["1969-12-31", "2024-02-29"],
  ["1899-12-31 23:59", "2024-01-01T00:00:07"],
  ["2024-03-31T01:05:09.250+01:00", "2024-03-31 03:00Z"],
])("writes the times %s and %s as they were spelled", async (first, second) => {
  const dataset = await read(`time,y,a\n${first},1,2\n${second},3,4\n`);
  const result = blend(dataset.table, { timing: { delay: 0 } });
  expect(await csv(blendTable(dataset, result))).toBe(`time,y,blend\n${first},1,2\n${second},3,4\n`);
});

it("writes vectors as they came: levels as rows or as columns, and classes as columns", async () => {
  const out = async (text) => csv(blendTable(...(await mean(text))));
  expect(await out("t,y,quantile,a\n1,5,0.1,1\n1,5,0.9,9\n")).toBe(
    "t,quantile,y,blend\n1,0.1,5,1\n1,0.9,5,9\n",
  );
  expect(await out("t,y,model,q0.1,q0.9\n1,5,a,1,9\n")).toBe("t,y,blend_q0.1,blend_q0.9\n1,5,1,9\n");
  expect(await out("result,m_H,m_A\nA,0.25,0.75\n")).toBe("result,blend_H,blend_A\nA,0.25,0.75\n");
});

it("writes blended quantiles under Nixtla's names too, and reads them back once", async () => {
  const text = "unique_id,ds,cutoff,y,ETS,ETS-lo-80,ETS-hi-80\nx,3,2,5,4,3,6\n";
  const dataset = await read(text, { loss: "wis" });
  const written = await csv(blendTable(dataset, blend(dataset.table, { rule: "mean" })));
  expect(written).toBe(
    "unique_id,ds,cutoff,y,blend_q0.1,blend_q0.5,blend_q0.9,blend-lo-80,blend,blend-hi-80\nx,3,2,5,3,4,6,3,4,6\n",
  );
  expect([...(await read(written)).table.experts.values]).toEqual([3, 4, 6]);
});

it("leaves out rows that an earlier run settled, and leads with those still pending", async () => {
  const [dataset, result] = await mean("t,y,a\n2,1,2\n3,,4\n");
  result.status[0] = RowStatus.known;
  const carried = [{ cells: { t: "1" }, forecast: [7], outcome: null }];
  expect(await csv(blendTable(dataset, result, carried))).toBe("t,y,blend\n1,,7\n3,,4\n");
});

it("loses nothing where names collide", async () => {
  const [dataset, result] = await mean("t,Blend,y,offset,b\n1,dark,1,2,4\n");
  expect(await csv(blendTable(dataset, result))).toBe("t,Blend_2,y,blend\n1,dark,1,3\n");
  result.offsets = new Rows(Float64Array.of(9), 1);
  expect(await csv(weightsTable(dataset, result))).toBe("t,Blend,offset,b,offset_2\n1,dark,0.5,0.5,9\n");
});

it("keeps text from becoming a formula, and leaves negative numbers alone", async () => {
  const table = tableOf({
    "=1+1": ["+x", "-x", "@x", " =x", 'a,"b"', "-1"],
    n: [-1, -1e-7, 0, 1e21, null, 2],
  });
  expect(await csv(table)).toBe(`'=1+1,n\n'+x,-1\n'-x,-1e-7\n'@x,0\n' =x,1e+21\n"a,""b""",\n-1,2\n`);
});

it("writes times as they came, and quotes a label that only begins like one", async () => {
  const both = await mean('ds,note,y,a\n2024-01-01T09:30:15.5+01:00,"2024-01-01 09:30, late",1,2\n', {
    time: "ds",
    delay: 1,
  });
  expect(await csv(blendTable(...both))).toBe(
    'ds,note,y,blend\n2024-01-01T09:30:15.5+01:00,"2024-01-01 09:30, late",1,2\n',
  );
  const stored = file(await bytesOf(encodeTable(blendTable(...both), "o.parquet")), "o.parquet");
  expect((await readTable(stored)).columns[0].values).toEqual(["2024-01-01 09:30:15.500+01:00"]);
});

it.each(["o.csv", "o.tsv", "o.json", "o.jsonl", "o.parquet", "o.xlsx"])(
  "writes %s so that it reads back",
  async (name) => {
    const both = await mean(
      "__proto__,series,date,hour,y,a\nx,06,2024-01-01,3,,0.1\nz,06,2024-01-02,3,2,1e-300\n",
    );
    const { columns } = await readTable(file(await bytesOf(encodeTable(blendTable(...both), name)), name));
    expect(columns.map(({ name, values }) => [name, ...values])).toEqual([
      ["__proto__", "x", "z"],
      ["series", "06", "06"],
      ["date", "2024-01-01", "2024-01-02"],
      ["hour", 3, 3],
      ["y", null, 2],
      ["blend", 0.1, 1e-300],
    ]);
  },
);

it("writes whether an interval is rough as a boolean, since the text false counts as true", async () => {
  const dataset = await read("t,y,a\n1,1.5,2\n2,2.5,4\n");
  const table = blendTable(dataset, blend(dataset.table, { level: [80] }));
  expect(JSON.parse(await csv(table, "o.json")).map(({ rough }) => rough)).toEqual([true, false]);
  const { "xl/worksheets/sheet1.xml": sheet } = unzipSync(await bytesOf(encodeTable(table, "o.xlsx")));
  expect(strFromU8(sheet).match(/t="b"><v>\d/g)).toEqual(['t="b"><v>1', 't="b"><v>0']);
});

it("refuses an extension that names no format", () => {
  expect(() => encodeTable(tableOf({}), "o.xls")).toThrow(".parquet");
});
