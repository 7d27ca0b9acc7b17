import type { LearnField, LearnResult } from "@noregret/decisions";
import { formatCount, formatNumber, formatUpperBound } from "../format/index.ts";
import { boundsOn, fieldsOf, groundsOf, QUANTITIES, termsOf } from "../wording/learning.ts";
import { curveSections } from "./learn-curves.ts";
import { type Content, html } from "./page/markup.ts";
import {
  facts,
  findingMarkup,
  note,
  type PageOptions,
  type PageParts,
  page,
  paragraph,
  section,
} from "./page/page.ts";
import { type Panel, panel } from "./page/panel.ts";
import { table } from "./page/table.ts";

function formatQuantity(result: LearnResult, field: LearnField): string {
  const error = result.standardErrors[field];
  return formatNumber(result[field] ?? null, 4) + (error ? ` ± ${formatNumber(error, 2)}` : "");
}

function verdict(result: LearnResult): string {
  const { n, delta, cost } = result;
  const horizon = n === undefined ? `With a discount factor of ${delta}` : `Over ${formatCount(n, "step")}`;
  const error = formatQuantity(result, n === undefined ? "discountedTV" : "meanTV");
  const price = cost === null ? "" : `, which costs ${formatQuantity(result, "cost")} of payoff a step`;
  return `${horizon}, the belief's probabilities are off by ${error} on average${price}.`;
}

/** The symbols of the formulas, each with the pattern that finds it in one. */
function symbolsOf({ payoff, letters }: LearnResult): [symbol: string, pattern: RegExp, meaning: string][] {
  const here = (value?: number | null): string => `; here ${formatNumber(value ?? null)}`;
  return [
    ["n", /(?<![a-z_])n\b/, "the number of steps"],
    ["delta", /delta/, "the discount factor"],
    ["k", /\bk\b/, `the number of letters${here(letters)}`],
    ["D_n", /D_[nm]/, "the relative entropy of the first n letters"],
    ["D", /\bD\b/, "a bound on the relative entropy of all letters together"],
    ["K", /\bK\b/, "the discounted relative entropy, or a bound on it"],
    ["k_t", /k_t/, "the expected relative entropy of step t alone"],
    ["E_n", /E_n/, "the prediction error"],
    ["E_delta", /E_delta/, "the discounted prediction error"],
    [
      "H",
      /\bH\b/,
      "the squared Hellinger distance of the believed from the true probabilities, averaged over the steps",
    ],
    ["U(d)", /U\(/, "the largest total variation that is possible at a relative entropy of d"],
    ["U_p(d)", /U_p/, "the largest total variation from the true coin at a relative entropy of d"],
    ["|u|", /\|u\|/, `the largest size of a payoff${here(payoff?.supNorm)}`],
    [
      "L",
      /\bL\b/,
      `the payoff's spread: the most by which one action's lead over another varies with the letter${here(payoff?.L)}`,
    ],
    [
      "M",
      /\bM\b/,
      `the curvature: the largest second derivative of the best expected payoff${here(payoff?.M)}`,
    ],
    ["lambda", /lambda/, "the prior weight that the belief gives to the truth"],
    ["w_j, D_n,j", /D_n,j/, "the prior weight of the mixture's component j, and that component's own D_n"],
    ["C(a, b)", /\bC\(/, "the number of ways to choose b things out of a"],
  ];
}

function boundsSection(result: LearnResult): Content {
  if (result.bounds.length === 0) return null;
  const lists = fieldsOf(result).map((field) => {
    const bounds = boundsOn(result, field);
    if (bounds.length === 0) return null;
    return [
      html`<h3>${QUANTITIES[field]}: ${formatQuantity(result, field)}</h3>`,
      table(`Bounds on ${QUANTITIES[field].toLowerCase()}`, bounds, [
        {
          heading: "Bound",
          cell: (bound) =>
            html`${bound.source === "paper" ? "The paper's bound," : "A further bound,"} ${groundsOf(bound)}<br><code>${bound.formula}</code>`,
        },
        { heading: "At most", cell: ({ value }) => formatUpperBound(value, 4) },
      ]),
    ];
  });
  const symbols = symbolsOf(result)
    .filter(([, pattern]) => result.bounds.some(({ formula }) => pattern.test(formula)))
    .map(([symbol, , meaning]) => html`<li><code>${symbol}</code> is ${meaning}.</li>`);
  return section(
    "Guarantees",
    paragraph(
      "Each is a theorem, and none rests on a simulated value. The paper is Gossner and Tomala (2008), Entropy bounds on Bayesian learning. The manual's page on theory states them all in full.",
    ),
    lists,
    html`<h3>In these formulas</h3><ul>${symbols}</ul>`,
  );
}

function approximationsSection({ approximations }: LearnResult): Content {
  if (approximations.length === 0) return null;
  return section(
    "Approximations, which guarantee nothing",
    table("Approximations", approximations, [
      { heading: "What it is", cell: ({ of, note }) => `${QUANTITIES[of]}: ${note}` },
      { heading: "Value", cell: ({ value }) => formatNumber(value, 4) },
    ]),
  );
}

function sufficientSection({ sufficient }: LearnResult): Content {
  if (!sufficient) return null;
  const rows = [
    { need: "Observations", ...sufficient.observations },
    { need: "Discount factor", ...sufficient.patience },
  ];
  return section(
    `What is enough for a cost of at most ${formatNumber(sufficient.epsilon)}`,
    table("What is enough", rows, [
      { heading: "At least", cell: ({ need }) => need },
      { heading: "By the paper", cell: ({ paper }) => formatUpperBound(paper, 10) },
      { heading: "By the sharper bounds", cell: ({ sharp }) => formatUpperBound(sharp, 10) },
    ]),
    note(
      rows.some(({ paper, sharp }) => paper === null || sharp === null) &&
        "A dash means that the bounds promise nothing.",
    ),
  );
}

function methodSection({
  truth,
  belief,
  payoff,
  how,
  simulation,
  truncation,
  diagnostics,
}: LearnResult): Content {
  const entries: [string, Content][] = [
    ["Truth", truth],
    ["Belief", belief],
    ["Payoff", payoff?.name],
    ["Method", how],
    ["Simulation", simulation && `${formatCount(simulation.runs, "run")} from seed ${simulation.seed}`],
    [
      "Horizon",
      truncation &&
        `The sums stop after ${formatCount(truncation.steps, "step")}; later ones weigh ${formatNumber(truncation.weight, 2)} in all.`,
    ],
    ["In the long run", diagnostics.established?.statement],
  ];
  return section("What was computed", facts(entries.filter(([, text]) => text)));
}

function partsOf(result: LearnResult): PageParts {
  return {
    kind: "Cost of learning",
    verdict: verdict(result),
    lead: `The truth: ${result.truth}. The belief: ${result.belief}. The values are ${result.method === "exact" ? "exact" : "simulated where a standard error follows ±"}.`,
    figures: fieldsOf(result).map((field) => ({
      label: QUANTITIES[field],
      value: formatQuantity(result, field),
    })),
    sections: [
      curveSections(result),
      section("The words on this page", facts(termsOf(result))),
      boundsSection(result),
      approximationsSection(result),
      sufficientSection(result),
      methodSection(result),
    ],
  };
}

/** The report of `learn`: prediction error and cost against n, or against patience, under their bounds. */
export function learnPage(result: LearnResult, options: PageOptions = {}): string {
  return page(partsOf(result), options);
}

/** The same report, as a panel. */
export function learnPanel(result: LearnResult): Panel {
  const parts = partsOf(result);
  return panel([findingMarkup(parts), parts.sections]);
}
