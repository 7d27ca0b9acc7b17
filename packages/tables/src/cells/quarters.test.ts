import { expect, it } from "vitest";
import { file, plain, read } from "../../test/files.ts";

const table = (times, header = "date,y,a", cells = "5,6") =>
  [header, ...times.map((time) => `${time},${cells}`)].join("\n");

it.each([
  [
    ["2010:03", "2010:04", "2011:01"],
    ["2010-07-01", "2010-10-01", "2011-01-01"],
  ],
  [
    ["2010:4", "2011:1"],
    ["2010-10-01", "2011-01-01"],
  ],
  [
    ["2010:03", "2010:04"],
    ["2010-03-01", "2010-04-01"],
  ],
  [
    ["2010:04", "2010:12", "2011:01"],
    ["2010-04-01", "2010-12-01", "2011-01-01"],
  ],
])("reads %j as %j", async (times, expected) => {
  expect(plain(await read(table(times))).time).toEqual(expected);
});

it("reads a short file as its outcomes, or the files before it, were read", async () => {
  const years = ["2010:04", "2011:01", "2011:02"];
  const truth = file(table(years, "date,y", "7"));
  expect(plain(await read(table(["2011:02"], "date,a", "6"), { truth }))).toMatchObject({
    time: ["2011-04-01"],
    outcomes: [7],
  });
  const { habits } = await read(table(years), { earlier: {} });
  expect(plain(await read(table(["2011:03"]), { earlier: habits })).time).toEqual(["2011-07-01"]);
});
