import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { METHODS, mapExperts, problemsFor, randomColumns, range } from "../../test/tables.ts";
import { createBlender, mixture, mlPoly, restoreBlender } from "../index.ts";

const throughJson = (value) => JSON.parse(JSON.stringify(value));

test.each(METHODS)("a blender that restarts at every step equals one that does not: %s", (_, method) => {
  const [{ kind, loss }] = problemsFor(method);
  const columns = randomColumns("restart", { kind, rows: 20 });
  columns.experts.e3.fill(null, 0, 10);
  const run = (restart) => {
    let blender = createBlender({ ...method, loss, experts: ["e0", "e1", "e2"], prior: { e0: 2, e1: 1 } });
    const tickets = [];
    const forecasts = range(0, 20).map((row) => {
      if (restart) blender = restoreBlender(throughJson(blender.save()));
      if (row >= 3) blender.learn(tickets[row - 3], columns.outcomes[row - 3]);
      const { e3, ...others } = mapExperts(columns, (list) => list[row]).experts;
      const { vector, ticket } = blender.predict(e3 === null ? others : { ...others, e3 }, { step: row % 2 });
      tickets.push(throughJson(ticket));
      return vector;
    });
    return [forecasts, blender.certificate()];
  };
  expect(run(true)).toEqual(run(false));
});

test("a ticket is refused by another blender, once changed, and once used or discarded", () => {
  const [one, other] = [0, 1].map(() => createBlender({ experts: ["a", "b"] }));
  const [first, second] = [0, 1].map(() => one.predict({ a: 1, b: 2 }).ticket);
  other.predict({ a: 1, b: 2 });
  const refused = expect.objectContaining({ code: "unknown-ticket" });
  expect(() => other.learn(first, 1)).toThrow(refused);
  expect(() => one.learn({ ...first, step: 5 }, 1)).toThrow(refused);
  one.learn(first, 1);
  one.discard(second);
  for (const ticket of [first, second]) expect(() => one.learn(ticket, 1)).toThrow(refused);
});

test("a ticket that was issued after the last save is not mistaken for a later one", () => {
  const blender = createBlender({ experts: ["a", "b"] });
  const restarted = restoreBlender(blender.save());
  const lost = blender.predict({ a: 1, b: 2 }).ticket;
  restarted.predict({ a: 5, b: 6 });
  expect(() => restarted.learn(lost, 1)).toThrow(/not issued by this blender/);
});

test("class outcomes go by name", () => {
  const after = (outcome) => {
    const blender = createBlender({
      experts: ["a", "b"],
      target: { kind: "classes", classes: ["home", "away"] },
    });
    const forecasts = { a: [0.9, 0.1], b: [0.2, 0.8] };
    blender.learn(blender.predict(forecasts).ticket, outcome);
    return blender.predict(forecasts).vector;
  };
  expect(after("away")).toEqual(after(1));
  expect(after("away")).not.toEqual(after("home"));
  expect(() => after("draw")).toThrow(/"draw" is none of home, away/);
});

test("a rule of your own must be given again", () => {
  const rule = { name: "mine", learner: mixture(mlPoly) };
  const saved = createBlender({ experts: ["a"], rule }).save();
  expect(() => restoreBlender(saved)).toThrow(/saved with the rule mine/);
  expect(restoreBlender(saved, { rule }).save()).toEqual(saved);
});

test("a blender that an earlier release saved goes on with its open ticket", () => {
  const fixture = new URL("../../test/fixtures/blender-v2.json", import.meta.url);
  const { saved, ticket, outcome, next, expected } = JSON.parse(readFileSync(fixture, "utf8"));
  const blender = restoreBlender(saved);
  blender.learn(ticket, outcome);
  expect(blender.predict(next).forecast).toBeCloseTo(expected, 9);
});
