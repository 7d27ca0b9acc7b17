import { expect, it } from "vitest";
import { byName, file, plain, read, rolesOf } from "../../test/files.ts";

it("takes a number for the series if both files have it and it tells apart the rows of a date", async () => {
  const rows = (value) => ["1,11,5", "1,12,6", "2,11,7", "2,12,8"].map((keys, at) => `${keys},${value + at}`);
  const truth = file(["t,artigo,preco,y", ...rows(100)].join("\n"));
  const dataset = await read(["t,artigo,preco,a", ...rows(200)].join("\n"), { truth, experts: ["a"] });
  expect([dataset.table.series.names, plain(dataset).outcomes]).toEqual([
    ["11", "12"],
    [100, 101, 102, 103],
  ]);
});

it("keeps long ids apart in JSON", async () => {
  const records = ["9007199254740992", "9007199254740993"].map(
    (id) => `{"item_id":${id},"t":1,"y":0.12345678901234568,"a":2}`,
  );
  const { table } = await read(`[${records}]`, {}, "f.json");
  expect([table.series.names, table.outcomes[0]]).toEqual([
    ["9007199254740992", "9007199254740993"],
    0.12345678901234568,
  ]);
});

const RACES = [
  ["1,north", 1, [0.9, 0.6, 0.8]],
  ["1,south", 0, [0.2, 0.4, 0.3]],
  ["2,north", 0, [0.6, 0.1, 0.4]],
];
const races = (header, cells) =>
  [
    `t,race,model,y,value,${header}`,
    ...RACES.flatMap(([race, y, chances], row) =>
      chances.map((chance, model) => [race, "abc"[model], y, chance, cells(chance, 3 * row + model)]),
    ),
  ].join("\n");

it.each([
  ["rating", (chance) => (chance > 0.7 || chance < 0.3 ? "safe" : "close")],
  ["rating,call", (chance) => (chance > 0.7 ? "safe,yes" : "close,no")],
  ["run", (_, at) => `run ${at}`],
  ["family", (_, at) => (at % 3 ? "trees" : "polls")],
])("lets no label of a model's own split an event: %s", async (header, cells) => {
  const dataset = await read(races(header, cells));
  expect(byName(dataset.table)).toEqual({ a: [0.9, 0.2, 0.6], b: [0.6, 0.4, 0.1], c: [0.8, 0.3, 0.4] });
  expect(rolesOf(dataset)).toMatchObject({ race: "label", [header.split(",")[0]]: "ignored" });
});

it("keeps events apart that different models forecast, as their outcomes differ", async () => {
  const text = "t,race,model,y,value\n1,north,a,1,0.9\n1,north,b,1,0.8\n1,south,c,0,0.2\n";
  expect(plain(await read(text)).outcomes).toEqual([1, 0]);
});

it("keeps each series' keys as columns, also for a series that only the outcomes have", async () => {
  const truth = file("region,item,t,y\nnorth,tea,1,5\nsouth,tea / rum,1,6\n");
  const { table } = await read("region,item,t,a\nnorth,tea,1,4\n", { truth, allOutcomes: true });
  expect(table.series.keys).toEqual([
    { name: "region", values: ["north", "south"] },
    { name: "item", values: ["tea", "tea / rum"] },
  ]);
});

it("offers a number as the series where it alone tells apart the rows of a time", async () => {
  const text = "t,dept,y,a\n1,1,5,4.5\n1,2,9,8.5\n2,1,6,5.5\n2,2,8,9.5\n";
  const { remedies } = await read(text).catch((error) => error);
  expect(remedies[0]).toEqual({ setting: "series", value: ["dept"] });
});
