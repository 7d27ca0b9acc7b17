import { createRandom } from "@noregret/core";
import { expect, test } from "vitest";
import { addLine, blankTable, lineOf, merge, tableOf, totalOf } from "./score-table.ts";

const cell = (name, count, sum, reference = 0) => ({ name, count, sum, reference });

test("a merge matches lines by key and cells by name, and keeps every section", () => {
  const merged = merge(
    [
      tableOf("monday", { experts: [cell("a", 1, 2, 3), cell("b", 1, 5, 3)] }),
      tableOf("tuesday", { experts: [cell("a", 2, 7, 1)] }),
      tableOf("monday", { experts: [cell("c", 1, 9, 4), cell("a", 1, 1, 4)], coverage: [cell(0.8, 1, 1)] }),
    ],
    ["monday", "tuesday"],
  );
  expect(lineOf(merged, 0)).toEqual({
    experts: [cell("a", 2, 3, 7), cell("b", 1, 5, 3), cell("c", 1, 9, 4)],
    coverage: [cell(0.8, 1, 1)],
  });
  expect(lineOf(merged, 1)).toEqual({
    experts: [cell("a", 2, 7, 1), cell("b", 0, 0), cell("c", 0, 0)],
    coverage: [cell(0.8, 0, 0)],
  });
});

test("a window and a group are merges too", () => {
  const days = [1, 2, 3, 4].map((day) => tableOf(day, { experts: [cell("a", 1, 10 ** day)] }));
  expect(totalOf(days, (day) => day > 2).experts).toEqual([cell("a", 2, 11_000)]);
  const parity = merge(days, ["even", "odd"], (day) => (day % 2 ? "odd" : "even"));
  expect([0, 1].map((line) => lineOf(parity, line).experts[0].sum)).toEqual([10_100, 1010]);
});

test("a total has the same bits however its lines are divided among tables", () => {
  const random = createRandom("divided");
  const lines = Array.from({ length: 200 }, () => ({
    experts: [cell("a", 1, Math.exp(9 * random.normal()))],
  }));
  const tableWith = (some) => {
    const table = blankTable([...some.keys()], { experts: ["a"] });
    for (const [line, cells] of some.entries()) addLine(table, line, cells);
    return table;
  };
  const parts = [lines.slice(0, 7), lines.slice(7, 120), lines.slice(120)];
  expect(totalOf(parts.map(tableWith))).toEqual(totalOf([tableWith(lines)]));
});
