import type { Curve, LearnField, LearnResult } from "@noregret/decisions";
import { formatNumber, formatUpperBound } from "../format/index.ts";
import { QUANTITIES, whyNoPaperBound } from "../wording/learning.ts";
import { logLogFigure } from "./charts/log-log.ts";
import { COLOUR, paletteColour } from "./page/colours.ts";
import type { Content } from "./page/markup.ts";
import { note, paragraph, section } from "./page/page.ts";

/** What the charts run along. It ends at the value that was asked for, so each curve ends at a headline figure. */
interface Axis {
  label: string;
  values: readonly number[];
  /** Its last value, as the start of a sentence. */
  end: string;
}

interface Quantity {
  id: string;
  field: LearnField;
  meaning: string;
  unit: string;
  curve: Curve;
}

function chart({ id, field, unit, curve }: Quantity, axis: Axis, finding: string): Content {
  const { value, standardError, paper, sharp } = curve;
  const isSharper = sharp.some((bound, i) => bound !== paper[i]);
  return logLogFigure({
    id,
    alternative: `${QUANTITIES[field]}, on logarithmic axes. ${finding}`,
    caption: standardError
      ? "The band is two standard errors either side, so a simulated curve can stray past a tight bound."
      : undefined,
    x: axis.values,
    labels: [axis.label, unit],
    curves: [
      {
        label: standardError ? "simulated" : "exact",
        colour: COLOUR.accent,
        shape: "line",
        values: value,
        margins: standardError?.map((error) => 2 * error),
      },
      { label: "the paper's bound", colour: paletteColour(0), shape: "dashed", values: paper, isBound: true },
      {
        label: "the sharpest bound",
        colour: paletteColour(1),
        shape: "line",
        values: isSharper ? sharp : [],
        isBound: true,
      },
    ],
  });
}

function curveSection(result: LearnResult, quantity: Quantity, axis: Axis): Content {
  const { field, meaning, curve } = quantity;
  const [value, paper, sharp] = [curve.value, curve.paper, curve.sharp].map((list) => list.at(-1) ?? null);
  const finding = [
    `${axis.end} it is ${formatNumber(value, 4)}.`,
    paper !== null && `The paper's bound is ${formatUpperBound(paper, 4)}.`,
    sharp !== null && sharp !== paper && `The sharpest bound is ${formatUpperBound(sharp, 4)}.`,
  ]
    .filter(Boolean)
    .join(" ");
  const isDrawn = curve.value.some((each) => each > 0 && each < Infinity);
  return section(
    QUANTITIES[field],
    paragraph(meaning, finding),
    isDrawn && chart(quantity, axis, finding),
    note(
      !isDrawn &&
        `There is no chart, because it is ${value === 0 ? "0" : "infinite"} throughout, which logarithmic axes cannot show.`,
      whyNoPaperBound(result, field),
      sharp === null && "No other bound is known.",
      sharp !== null && sharp === paper && "No sharper bound is known.",
    ),
  );
}

/** A section for each quantity, with its curve under its bounds. With a discount factor, all are discounted. */
export function curveSections(result: LearnResult): Content {
  const { discounted, n } = result.curves;
  const { meanTV, cost, relativeEntropy } = discounted ?? result.curves;
  const axis: Axis = discounted
    ? {
        label: "Patience, 1/(1 - delta)",
        values: discounted.delta.map((delta) => 1 / (1 - delta)),
        end: `At a discount factor of ${result.delta}`,
      }
    : { label: "Steps, n", values: n, end: `At n = ${formatNumber(n[n.length - 1])}` };
  const over = discounted ? "discounted over all steps" : "averaged over the first n steps";
  const error: Quantity = {
    id: "error",
    field: discounted ? "discountedTV" : "meanTV",
    meaning: `How far the belief's probabilities for the next outcome, or letter, are from the true ones. It is measured in total variation, and ${over}.`,
    unit: "Total variation",
    curve: meanTV,
  };
  const price: Quantity | null = cost && {
    id: "cost",
    field: "cost",
    meaning: `The payoff lost by acting on the belief instead of the truth, ${over}.`,
    unit: "Payoff lost a step",
    curve: cost,
  };
  const entropy: Quantity = {
    id: "entropy",
    field: discounted ? "discountedKL" : "relativeEntropy",
    meaning: `How much more the letters surprise the belief than the truth, ${discounted ? over : "added up over the first n steps"}. The other bounds are built on it.`,
    unit: discounted ? "Nats a step" : "Nats, in total",
    curve: relativeEntropy,
  };
  return [
    curveSection(result, error, axis),
    price
      ? curveSection(result, price, axis)
      : note("There is no chart of the cost, because no payoff was chosen."),
    curveSection(result, entropy, axis),
  ];
}
