import { createRandom } from "@noregret/core";
import { expect, test } from "vitest";
import { proposeSums } from "./labelling.ts";
import { Projection } from "./projection.ts";

/** Random crossed groups of up to three keys, with some leaves and some totals left out. */
function randomProblem(random) {
  const pick = (count) => Math.floor(count * random.uniform());
  let cells = [[]];
  for (let keys = 1 + pick(3); keys > 0; keys--) {
    const values = ["Total", ..."abcd".slice(0, 2 + pick(3))];
    cells = cells.flatMap((cell) => values.map((value) => [...cell, value]));
  }
  cells = cells.filter(() => random.uniform() < 0.85);
  const keys = (cells[0] ?? []).map((_, key) => ({
    name: `key ${key}`,
    values: cells.map((cell) => cell[key]),
  }));
  const proposal = proposeSums({ names: cells.map(String), keys }, {});
  const projection = new Projection(proposal);
  for (const s of cells.keys()) {
    projection.forecast[s] = (0.7 + random.normal()) * Math.exp(2 * random.normal());
    projection.variance[s] = Math.exp(3 * random.normal());
    projection.floor[s] = random.uniform() < 0.8 ? 0 : -Infinity;
  }
  return { ...proposal, projection, count: cells.length };
}

test("the projection adds up, keeps to its floors, and is nearer to every outcome that does, by at least its own move", () => {
  const random = createRandom("projection");
  for (let trial = 0; trial < 300; trial++) {
    const { leaves, sums, projection, count } = randomProblem(random);
    const { forecast: f, variance, floor } = projection;
    const z = projection.solve();
    const distance = (a, b) =>
      variance.subarray(0, count).reduce((total, v, s) => total + (a[s] - b[s]) ** 2 / v, 0);
    expect(leaves.every((s) => z[s] >= floor[s])).toBe(true);
    expect(sums.map(({ series }) => z[series])).toEqual(
      sums.map(({ parts }) => parts.reduce((total, s) => total + z[s], 0)),
    );
    // Outcomes near z leave the least room, and the inequality holds for all of those only at the true projection.
    for (const spread of [0.01, 0.01, 1, 1, 100]) {
      const y = z.map((value, s) => Math.max(floor[s], value + spread * random.normal()));
      projection.addUp(y);
      expect(distance(y, z)).toBeLessThanOrEqual(distance(y, f) * (1 + 1e-7) - distance(z, f));
    }
  }
});
