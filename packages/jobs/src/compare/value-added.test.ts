import { compareText } from "@noregret/report";
import { sourceOf } from "@noregret/tables/portable";
import { expect, test } from "vitest";
import { compareSources } from "./compare-sources.ts";

// The only expert says 100, and so does the blend. The planner changes four rows of ten.
const ROWS = [[140, 1, 130], [150, 1, 160], [100, 0, 110], [90, 0, 95], ...Array(6).fill([104, 0, ""])];
const TEXT = ["t,actual,promo,planner,ets", ...ROWS.map((row, t) => [t, ...row, 100].join())].join("\n");
const REQUEST = { compare: ["planner"], by: "promo", loss: "absolute", metrics: ["wape"] };
const compare = async (more) =>
  (await compareSources([sourceOf("f.csv", TEXT)], { ...REQUEST, ...more })).outcome;
const plannerOf = ({ forecasters }) => forecasters.find(({ name }) => name === "planner");

test.each([{}, { rules: ["none"] }])(
  "a compared column is set against the blend on its own rows, given %j",
  async (more) => {
    const [table] = (await compare(more)).tables;
    expect(plannerOf(table).valueAdded).toBeCloseTo(1 - 35 / 100, 12);
    expect(plannerOf(table).overrides).toMatchObject({
      rounds: 4,
      helped: 3,
      up: { rounds: 3, helped: 2, valueAdded: expect.closeTo(1 - 30 / 90, 12) },
      down: { rounds: 1, helped: 1, valueAdded: 0.5 },
      blend: { name: "auto", meanLoss: 25, metrics: { wape: 100 / 480 } },
    });
    expect(table.groups.map((group) => plannerOf(group).valueAdded)).toEqual([-0.5, 1 - 20 / 90]);
  },
);

test("every table shows it, however few its rows", async () => {
  const text = compareText(await compare());
  expect(text).toMatch(/planner \(compared\).* 7\.3% \(20\.8%\)/);
  expect(text).toMatch(/^ +0 +7\.9% \(5\.3%\)/m);
  expect(text).toMatch(/planner +4 +\+65% +75% +\+67% in 3 +\+50% in 1/);
  expect(text).toMatch(/planner, promo 0 +2 +-50%/);
});
