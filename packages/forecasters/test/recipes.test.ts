import { expect, test } from "vitest";
import { blend, forecastTable, mean, mixture, mlPoly, recentLoss, resume, stack } from "../src/index.ts";
import { openState, saveState } from "../src/state/head.ts";
import { JsonStore } from "../src/state/saved-state.ts";
import { day, pick, randomColumns, range } from "./tables.ts";

const columns = { ...randomColumns("recipes", { rows: 40 }), time: range(0, 40).map(day) };
const [first, second] = [range(0, 20), range(20, 40)].map((rows) => forecastTable(pick(columns, rows)));
const own = (members) => ({ rule: { name: "mine", learner: stack(members) } });

test("a state goes on with the recipe that it holds, whatever its rule's name now stands for", () => {
  const { state } = resume(first, undefined, { rule: "ml-poly" });
  const store = new JsonStore(state);
  const { head, log } = openState(store);
  saveState({ ...head, settings: { ...head.settings, rule: "auto" } }, log);
  const renamed = store.state();
  expect(resume(second, renamed).forecasts).toEqual(resume(second, state).forecasts);
});

test("members get their own memory back, and one that has moved or gone is an error", () => {
  const [slow, fast] = [recentLoss(2), mixture(mlPoly)];
  const { state } = resume(first, undefined, own({ slow, fast }));
  const unbroken = blend(forecastTable(columns), own({ slow, fast })).forecasts.values().slice(20);
  expect(resume(second, state, own({ slow, fast })).forecasts.values()).toEqual(unbroken);
  expect(() => resume(second, state, own({ fast, slow }))).toThrow(/has no room for/);
  expect(() => resume(second, state, own({ slow, mean }))).toThrow(/has no room for/);
});

test("a rule may replace a vector of its memory, and learns and resumes as if it had changed it in place", () => {
  const matching = (replaces) => (prior) => {
    const memory = { regret: new Float64Array(prior.length) };
    return {
      memory,
      get scores() {
        return memory.regret.map((total) => Math.max(total, 0));
      },
      update(regrets) {
        const sums = memory.regret.map((total, k) => total + regrets[k]);
        if (replaces) memory.regret = sums;
        else memory.regret.set(sums);
      },
    };
  };
  const [replacing, inPlace] = [true, false].map((replaces) => ({
    rule: { name: "mine", learner: mixture(matching(replaces)) },
  }));
  const panel = forecastTable({ ...columns, series: range(0, 40).map((row) => (row % 2 ? "odd" : "even")) });
  expect(blend(panel, replacing).forecasts).toEqual(blend(panel, inPlace).forecasts);
  const { state } = resume(first, undefined, replacing);
  expect(resume(second, state, replacing).forecasts.values()).toEqual(
    blend(forecastTable(columns), inPlace).forecasts.values().slice(20),
  );
});
