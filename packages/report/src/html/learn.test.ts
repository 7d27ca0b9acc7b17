import { learn } from "@noregret/decisions";
import { expect, test } from "vitest";
import { learnText } from "../text/learning/learn.ts";
import { learnPanel } from "./learn.ts";

const COIN = { truth: "coin:0.3", belief: "laplace", payoff: "guess" };
const grain = (other) => ({ type: "mixture", weights: [0.3, 0.7], components: [[0.7, 0.3], other] });
const pageOf = (spec) => learnPanel(learn({ ...COIN, ...spec })).html;

test("with discounting, each chart ends at the headline figure, under its bounds", () => {
  const result = learn({ ...COIN, belief: grain([0.4, 0.6]), delta: 0.95 });
  const { html, stops } = learnPanel(result);
  const { title, values } = stops.cost.at(-1);
  const [cost, paper, sharp] = values.map(({ value }) => Number(value));
  expect(title).toMatch(/^Patience.* = 20$/);
  expect(html).toContain(`costs ${cost} of payoff`);
  expect(cost).toBeLessThanOrEqual(sharp);
  expect(sharp).toBeLessThan(paper);
});

test.each([
  [{ belief: grain([0.7, 0.3]), n: 100 }, "no chart, because it is 0 throughout"],
  [{ belief: "coin:0", n: 5 }, "no chart, because it is infinite throughout"],
  [{ payoff: undefined, n: 5 }, "because no payoff was chosen"],
  [{ payoff: "log", n: 5 }, "need a payoff that is bounded"],
  [{ belief: "kt", n: 5 }, "bounds the relative entropy only for"],
  [{ delta: 0.5 }, "needs a limit on the relative entropy"],
  [{ truth: "dyadic-blocks", n: 5, method: "simulation", runs: 5 }, "it is only simulated"],
])("%j says why something is missing", (spec, reason) => {
  expect(pageOf(spec)).toContain(reason);
});

test.each([
  { n: 20 },
  { n: 20, belief: "switching:kt+laplace", payoff: "log", runs: 5 },
  { n: 20, belief: grain([0.4, 0.6]), payoff: "brier" },
  { delta: 0.5, belief: grain([0.4, 0.6]), payoff: "brier" },
])("%j names each bound in words within 80 columns, and the page explains each symbol", (spec) => {
  const result = learn({ ...COIN, ...spec });
  const text = learnText(result);
  for (const { id } of result.bounds.filter(({ id }) => id.includes("-"))) expect(text).not.toContain(id);
  expect(text).not.toMatch(/undefined|_n\b|.{81}/);
  const explained = learnPanel(result).html.split("In these formulas")[1];
  const symbols = result.bounds.flatMap(
    ({ formula }) => formula.match(/\b[A-Z](_[np])?\b|lambda|delta|k_t/g) ?? [],
  );
  for (const symbol of symbols) expect(explained).toContain(`<code>${symbol}`);
});
