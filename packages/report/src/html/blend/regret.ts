import { dot, ruleY } from "@observablehq/plot";
import { formatCount, formatNumber, formatUpperBound } from "../../format/index.ts";
import { guaranteeSentences } from "../../wording/guarantee.ts";
import { hasIndependentSeries } from "../../wording/standings.ts";
import { countAxis, trace, valueAxis } from "../charts/axes.ts";
import { figure, type Key } from "../charts/figure.ts";
import { readouts } from "../charts/hover.ts";
import { COLOUR } from "../page/colours.ts";
import type { Content } from "../page/markup.ts";
import { note, paragraph, section } from "../page/page.ts";
import { totalTrace } from "./regret-trace.ts";
import type { View } from "./view.ts";

function chart(view: View): Content {
  const { result, summary } = view;
  // After a resume, a series without a new outcome has no trace, and the total would lack its part.
  if (summary.state?.resumed && hasIndependentSeries(summary)) return null;
  const totals = totalTrace(view);
  const [linearised, bound, expert] = (["linearised", "bound", "expert"] as const).map((field) =>
    totals.map((at) => ({ x: at.rounds, y: at[field] })),
  );
  if (linearised.filter(({ y }) => !Number.isNaN(y)).length < 2) return null;
  const { certificate, scored } = summary;
  const theorem = certificate.boundKind === "theorem";
  const plus = certificate.measured === undefined ? "" : ", plus measured rows";
  const actual = Number.isFinite(certificate.regret) ? [{ x: scored, y: certificate.regret }] : [];
  const legend: (Key | false)[] = [
    bound.some(({ y }) => !Number.isNaN(y)) && {
      label: theorem ? `limit by the theorem${plus}` : "limit by the rule's analysis",
      colour: COLOUR.ink,
      shape: "dashed",
    },
    { label: "limit by the check of this run", colour: COLOUR.muted, shape: "line" },
    expert.some(({ y }) => !Number.isNaN(y)) && {
      label: "regret to the best expert so far",
      colour: COLOUR.accent,
      shape: "line",
    },
    actual.length > 0 && {
      label: `regret ${certificate.comparator === "best-convex" ? "to the best fixed weights " : ""}at the end`,
      colour: COLOUR.accent,
      shape: "dot",
    },
  ];
  const ends = [
    certificate.bound !== null &&
      `the ${theorem ? "theorem" : "rule"}'s limit is ${formatUpperBound(certificate.bound, 4)}${plus && " with the measured rows"}`,
    `the run's own limit is ${formatUpperBound(certificate.linearised, 4)}`,
    certificate.regret !== null && `the regret is ${formatNumber(certificate.regret, 4)}`,
  ];
  const parts = result.trace?.length ?? 0;
  return figure({
    id: "regret",
    alternative: `Regret under its bound. After ${formatCount(scored, "round")} ${ends.filter(Boolean).join(", ")}.`,
    caption: `Each limit holds on its own, so the lower one counts. The check is the linearised regret, which needs no hindsight.${parts > 1 ? ` Totals are added over ${formatNumber(parts)} series.` : ""}`,
    legend: legend.filter((key) => key !== false),
    readouts: readouts(
      totals.map((at) => ({ ...at, x: at.rounds })),
      (at) => ({
        title: `After ${formatCount(at.rounds, "round")}`,
        values: [
          {
            label: theorem ? `the theorem's limit${plus}` : "the rule's limit",
            colour: COLOUR.ink,
            y: at.bound,
            format: formatUpperBound,
          },
          { label: "the run's own limit", colour: COLOUR.muted, y: at.linearised, format: formatUpperBound },
          { label: "regret to the best expert", colour: COLOUR.accent, y: at.expert, format: formatNumber },
        ].flatMap(({ y, format, ...key }) => (Number.isNaN(y) ? [] : { ...key, value: format(y, 4) })),
      }),
    ),
    draw: (width) => ({
      x: countAxis("Rounds learned from", width),
      y: valueAxis("Total loss above hindsight"),
      marks: [
        ruleY([0], { stroke: COLOUR.muted }),
        trace(bound, width / 2, { stroke: COLOUR.ink, strokeDasharray: "5 4" }),
        trace(linearised, width / 2, { stroke: COLOUR.muted }),
        trace(expert, width / 2, { stroke: COLOUR.accent, strokeWidth: 2.2 }),
        dot(actual, { x: "x", y: "y", r: 5, fill: COLOUR.accent, stroke: COLOUR.paper }),
      ],
    }),
  });
}

export function regretSection(view: View): Content {
  if (view.summary.scored === 0) return null;
  return section(
    "The guarantee: regret under its bound",
    paragraph(...guaranteeSentences(view.summary)),
    chart(view),
    note(
      "The guarantee is about the rounds so far, relative to these experts. It promises nothing of the next forecast.",
    ),
  );
}
