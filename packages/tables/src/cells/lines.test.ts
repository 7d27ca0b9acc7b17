import { expect, it } from "vitest";
import { read, refusal } from "../../test/files.ts";
import { Lines } from "./lines.ts";

it("gives back every line, across gaps and new files, and after rows are dropped", () => {
  const given = [2, 3, 4, 7, 8, 2, 2, 3, 10];
  const lines = new Lines();
  for (const line of given) lines.push(line);
  expect(given.map((_, row) => lines.at(row))).toEqual(given);
  const some = lines.select(Int32Array.of(1, 2, 4, 8));
  expect([0, 1, 2, 3].map((row) => some.at(row))).toEqual([3, 4, 8, 10]);
});

it("names the line of a typo far into a file with blank lines", async () => {
  const rows = Array.from({ length: 20_000 }, (_, t) => (t % 997 === 5 ? "" : `${t},1.5,2.25,3`));
  rows[19_000] = "19000,1.5,2.2S,3";
  expect(await refusal(read(`t,y,a,b\n${rows.join("\n")}\n`))).toContain('line 19002, column "a"');
});
