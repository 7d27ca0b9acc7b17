import { expectClose } from "@noregret/tooling/testing";
import { inArena, plainVector } from "../src/kernels/index.ts";
import { createRandom } from "../src/random.ts";
import { sum } from "../src/sum.ts";

export const random = createRandom("kernels");

/** Ordinary values of either sign, with zeros and subnormals among them. */
export const signed = (n) =>
  Array.from({ length: n }, () => [0, 5e-324, -1e-310][random.integer(9)] ?? random.normal());
export const positive = (n) => Array.from({ length: n }, () => 0.1 + random.uniform());
export const dot = (a, b) => sum(a.map((x, k) => x * b[k]));
export const close = (actual, expected) => expectClose(actual, expected, 1e-13, 1e-14);

export const SCOPES = [
  ["copied in", (work) => work(plainVector)],
  ["in place", inArena],
];

/** Makes tests that run a check on odd and even lengths, with the vectors of a scope. */
export const onLengths = (scope) => (check) => () => {
  for (const n of [1, 2, 3, 7, 32, 33, 101])
    scope((vector) => check(n, (values) => Object.assign(vector(values.length), values)));
};
