import type { LearnField, LearnResult, Sufficient } from "@noregret/decisions";
import {
  formatCount,
  formatNumber,
  formatTable,
  formatUpperBound,
  paragraphs,
  wrap,
} from "../../format/index.ts";
import {
  boundsOn,
  fieldsOf,
  groundsOf,
  QUANTITIES,
  termsOf,
  whyNoPaperBound,
} from "../../wording/learning.ts";

const UNITS: Record<LearnField, string> = {
  cost: "payoff lost per step",
  meanTV: "total variation per step",
  discountedTV: "total variation per step",
  relativeEntropy: "nats over all steps",
  discountedKL: "nats per step",
};

function setting({ truth, belief, payoff, n, delta }: LearnResult): string {
  const rows = [
    ["Truth", truth],
    ["Belief", belief],
    ...(payoff ? [["Payoff", payoff.name]] : []),
    n === undefined ? ["Discount", String(delta)] : ["Steps", formatNumber(n)],
  ];
  return formatTable(rows, { align: "ll", indent: 0 });
}

/** A row for the value, then its bounds from the sharpest, then what is only near it. */
function quantityRows(result: LearnResult, field: LearnField): string[][] {
  const error = result.standardErrors[field];
  const value = formatNumber(result[field] ?? null, 4);
  return [
    error === undefined
      ? ["exact", value]
      : ["simulated", value, `± ${formatNumber(error, 2)}, one standard error`],
    ...boundsOn(result, field).map((bound) => [
      "at most",
      formatUpperBound(bound.value, 4),
      `${groundsOf(bound)}${bound.source === "paper" ? " *" : ""}`,
    ]),
    ...result.approximations
      .filter(({ of }) => of === field)
      .map(({ value, note }) => ["no guarantee", formatNumber(value, 4), note]),
  ];
}

function quantities(result: LearnResult): string {
  const fields = fieldsOf(result);
  const blocks = fields.map((field) => quantityRows(result, field));
  // One table, cut up again, so that the columns line up from block to block.
  const lines = formatTable(blocks.flat(), { align: "lll" }).split("\n");
  return paragraphs(
    ...fields.map((field, i) =>
      [`${QUANTITIES[field]}, in ${UNITS[field]}`, ...lines.splice(0, blocks[i].length)].join("\n"),
    ),
  );
}

function enough({ epsilon, observations, patience }: Sufficient): string {
  const cell = (value: number | null, digits: number): string =>
    value === null ? "no promise" : formatUpperBound(value, digits);
  // Enough digits to show three of 1 - delta.
  const discount = (delta: number | null): string =>
    cell(delta, 3 - Math.floor(Math.log10(1 - (delta ?? 0)) + 1) || 3);
  return `Enough for a cost of at most ${formatNumber(epsilon)}\n${formatTable([
    ["", "the paper's bounds", "all bounds"],
    ["steps", cell(observations.paper, 16), cell(observations.sharp, 16)],
    ["or discount factor", discount(patience.paper), discount(patience.sharp)],
  ])}`;
}

function remarks(result: LearnResult): string {
  const { bounds, truncation, standardErrors, diagnostics } = result;
  const { decay, established } = diagnostics;
  const power = (name: string, slope: number | null): string[] =>
    slope === null || truncation ? [] : [`${name} went like n^${formatNumber(Number(slope.toFixed(2)))}`];
  const trends = [
    ...power("the prediction error", decay.meanTV),
    ...power("the relative entropy per step", decay.entropyRate),
  ];
  const simulated = Object.keys(standardErrors).some((field) => field !== "cost");
  return [
    bounds.some(({ source }) => source === "paper") && "* The paper's bound: Gossner and Tomala (2008).",
    // The first quantity is the one that was asked about: the cost, or without a payoff the error.
    whyNoPaperBound(result, fieldsOf(result)[0]),
    result.how,
    truncation &&
      `The sums stop after ${formatCount(truncation.steps, "step")}; the rest weigh ${formatUpperBound(truncation.weight, 2)}, which the bounds allow for.`,
    simulated && bounds.length > 0 && "In a bound, a simulated quantity is replaced by its own least bound.",
    (result.relativeEntropy ?? result.discountedKL) === Infinity &&
      "The belief rules out something that can happen.",
    trends.length > 0 &&
      `Over the last tenfold of the number of steps n, ${trends.join(" and ")}. That proves nothing about the limit.`,
    established && `Proved for the long run: ${established.statement}`,
  ]
    .flatMap((remark) => (remark ? [wrap(remark, { hang: 2 })] : []))
    .join("\n");
}

/** The summary of `noregret learn`: each quantity above the bounds on it. */
export function learnText(result: LearnResult): string {
  return paragraphs(
    setting(result),
    quantities(result),
    result.sufficient && enough(result.sufficient),
    remarks(result),
    termsOf(result)
      .map(([term, meaning]) => wrap(`${term}: ${meaning}`, { hang: 2 }))
      .join("\n"),
  );
}
