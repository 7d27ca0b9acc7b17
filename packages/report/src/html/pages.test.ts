import { learn, predictSequence } from "@noregret/decisions";
import { regretBounds, regretCurves } from "@noregret/forecasters";
import { expect, test } from "vitest";
import { COIN, LETTERS } from "../../test/samples.ts";
import { boundsPage, learnPage, predictPage } from "./index.ts";

const bounds = (rounds, experts) =>
  boundsPage({ ...regretBounds(rounds, experts), curves: regretCurves(rounds, experts) });
const { n: _, ...ENDLESS } = COIN;

test("the bounds page rounds each bound outwards", () => {
  // sqrt(100 ln 10/2) is 10.7298, and the paired bound 7.833.
  expect(bounds(100, 10)).toMatch(
    /regret can be held to 10\.73, and no forecaster can promise less than 7\.83[23]\./,
  );
});

test("the learn page gives the exact error of a fair coin, and keeps approximations apart from guarantees", () => {
  const html = learnPage(learn({ ...COIN, truth: { type: "iid", p: [0.5, 0.5] }, n: 10_000 }));
  const [guarantees, approximations] = html.split("<h2>Guarantees")[1].split("<h2>Approximations");
  expect(html).toMatch(/off by 0\.00(78|779)\d* on average/);
  expect(guarantees).toContain("from the uniform prior on a coin");
  expect(guarantees).not.toContain("Clarke-Barron");
  expect(approximations).toContain("Clarke-Barron");
});

test.each([
  ["a discounted cost", () => learnPage(learn({ ...ENDLESS, delta: 0.99 })), "discount factor of 0.99"],
  ["a simulation", () => learnPage(learn({ ...COIN, n: 50, method: "simulation" })), "two standard errors"],
  ["one step", () => learnPage(learn({ ...COIN, n: 1 })), "Over 1 step,"],
  [
    "a belief that is the truth",
    () => learnPage(learn({ ...COIN, belief: COIN.truth })),
    "off by 0 on average",
  ],
  [
    "a belief that rules out the truth",
    () => learnPage(learn({ ...COIN, belief: { type: "iid", p: [1, 0] }, payoff: "log" })),
    "Infinity",
  ],
  ["one symbol", () => predictPage(predictSequence([1], { alphabet: ["dry", "wet"] })), "next symbol is wet"],
  [
    "a pattern",
    () => predictPage(predictSequence(LETTERS, { alphabet: ["a", "b", "c"] })),
    "next symbol is a,",
  ],
  ["one round", () => bounds(1, 2), "less than 0.5."],
  ["one expert", () => bounds(100, 1), "held to 0,"],
])("%s gets a page, without NaN", (_name, make, words) => {
  const html = make();
  expect(html).toContain(words);
  expect(html.match(/.{0,60}(NaN|undefined|null|false|\[object|⚠).{0,20}/g)).toBeNull();
});
