import type { PredictResult } from "@noregret/decisions";
import { ruleY } from "@observablehq/plot";
import { formatCount, formatNumber, formatPercent, formatUpperBound, safeName } from "../format/index.ts";
import { asWritten } from "../spell.ts";
import { ascending } from "../wording/standings.ts";
import { trackingSentences } from "../wording/tracking.ts";
import { countAxis, logScale, percentTick, trace, valueAxis } from "./charts/axes.ts";
import { figure, type Key, swatch } from "./charts/figure.ts";
import { stackedWeights } from "./charts/stack.ts";
import { extent, under } from "./charts/thin.ts";
import { COLOUR, paletteColour } from "./page/colours.ts";
import { type Content, html } from "./page/markup.ts";
import { note, type PageOptions, page, paragraph, section } from "./page/page.ts";
import { table } from "./page/table.ts";

type ColourOf = (name: string) => string;

const MOST_LETTERS = 10;
/** So many bits behind, a model has about a billionth of the weight. */
const OUT_OF_THE_RACE = 30;

/** The palette goes to the models that held the most weight. */
function modelColours({ curves }: PredictResult): ColourOf {
  const held = (weights: readonly number[]): number => weights.reduce((total, weight) => total + weight, 0);
  const ranked = curves.models.toSorted((a, b) => held(b.weight) - held(a.weight)).map(({ name }) => name);
  return (name) => paletteColour(ranked.indexOf(name));
}

function legend({ models }: PredictResult, colourOf: ColourOf, shape: Key["shape"]): Key[] {
  const keys = models.map(({ name }) => ({ label: safeName(name), colour: colourOf(name), shape }));
  const own = keys.filter(({ colour }) => colour !== COLOUR.other);
  return own.length === keys.length
    ? own
    : [...own, { label: formatCount(keys.length - own.length, "other model"), colour: COLOUR.other, shape }];
}

function letterName({ unit }: PredictResult, name: string): string {
  if (unit !== "byte") return safeName(name);
  const code = Number(name);
  return code >= 32 && code < 127 ? `byte ${name} (“${String.fromCharCode(code)}”)` : `byte ${name}`;
}

function weightsSection(result: PredictResult, colourOf: ColourOf): Content {
  const { n, models } = result.curves;
  if (n.length < 2) return null;
  const slices = n.map((x, i) => ({ x, weights: models.map(({ weight }) => weight[i]) }));
  const layers = models.map(({ name }, k) => ({ members: [k], colour: colourOf(name) }));
  const leader = result.models.reduce((a, b) => (b.weight > a.weight ? b : a));
  const finding = `The models start level, and at the end ${safeName(leader.name)} has ${formatPercent(leader.weight)} of the weight.`;
  return section(
    "Posterior weights",
    paragraph(finding),
    figure({
      id: "weights",
      alternative: `The models' posterior weights, stacked. ${finding}`,
      legend: legend(result, colourOf, "box"),
      draw: (width) => ({
        x: countAxis("Symbols read (log scale)", width, logScale([n[0], n[n.length - 1]], width / 70)),
        y: valueAxis("Weight", { domain: [0, 1], tickFormat: percentTick }),
        marks: stackedWeights(slices, layers),
      }),
    }),
  );
}

/** Good models' code lengths lie on top of each other, so their differences get a chart of their own. */
function excessFigure(result: PredictResult, colourOf: ColourOf): Content {
  const { n, bits, models } = result.curves;
  if (models.length < 2 || n.length < 2) return null;
  const lines = models.map((model) => ({
    name: model.name,
    points: n.map((x, i) => ({ x, y: model.bits[i] - bits[i] })),
  }));
  const [low, high] = extent(lines.flatMap(({ points }) => points.map(({ y }) => y))) ?? [0, 0];
  const ceiling = Math.min(high, OUT_OF_THE_RACE);
  return figure({
    id: "excess",
    alternative: `Each model's code length minus the mixture's. None is ever ahead by more than ${formatUpperBound(-low, 3)} bits.`,
    caption: `Lower is better.${ceiling < high ? ` A model leaves the chart once it is ${OUT_OF_THE_RACE} bits behind.` : ""}`,
    draw: (width) => ({
      x: countAxis("Symbols read (log scale)", width, logScale([n[0], n[n.length - 1]], width / 70)),
      y: valueAxis("Bits more than the mixture", { domain: [low, ceiling] }),
      marks: [
        ruleY([0], { stroke: COLOUR.ink, strokeDasharray: "3 6" }),
        lines.map(({ name, points }) => trace(under(points, ceiling), width, { stroke: colourOf(name) })),
      ],
    }),
  });
}

function codeLengthSection(result: PredictResult, colourOf: ColourOf): Content {
  const { curves, guarantee } = result;
  const points = (bits: readonly number[]): { x: number; y: number }[] => [
    { x: 0, y: 0 },
    ...bits.map((y, i) => ({ x: curves.n[i], y })),
  ];
  const finding = `The mixture needed ${formatNumber(result.bits)} bits in all, ${formatNumber(guarantee.regret, 3)} more than its best model, ${safeName(guarantee.best)}.`;
  return section(
    "Cumulative code length",
    paragraph(
      "A better predictor needs fewer bits to write the sequence down.",
      finding,
      `On any sequence it needs at most ${formatUpperBound(guarantee.bound, 3)} more.`,
    ),
    result.tracking && paragraph(trackingSentences(result)),
    figure({
      id: "code-length",
      alternative: `Cumulative code length of the mixture and of each model. ${finding}`,
      legend: [
        { label: "the mixture", colour: COLOUR.ink, shape: "dashed" },
        ...legend(result, colourOf, "line"),
      ],
      height: 330,
      draw: (width) => ({
        x: countAxis("Symbols read", width),
        y: valueAxis("Bits"),
        marks: [
          ruleY([0], { stroke: COLOUR.muted }),
          curves.models.map(({ name, bits }) => trace(points(bits), width, { stroke: colourOf(name) })),
          trace(points(curves.bits), width, { stroke: COLOUR.ink, strokeWidth: 2, strokeDasharray: "3 6" }),
        ],
      }),
    }),
    excessFigure(result, colourOf),
    table(
      "Models",
      result.models.toSorted((a, b) => ascending(a.bits, b.bits)),
      [
        { heading: "Model", cell: ({ name }) => [swatch(colourOf(name)), name] },
        { heading: "Bits", cell: ({ bits }) => formatNumber(bits, 3) },
        { heading: "Bits a symbol", cell: ({ bitsPerSymbol }) => bitsPerSymbol.toFixed(4) },
        { heading: "Final weight", cell: ({ weight }) => formatPercent(weight) },
      ],
    ),
  );
}

function decisionSection({ decision }: PredictResult): Content {
  if (!decision) return null;
  const { action, actions, earned, bestFixed } = decision;
  return section(
    "What to do",
    paragraph(
      `The best action for the next symbol is ${action}.`,
      `Acting on each forecast earned ${formatNumber(earned)}; the best single action in hindsight, ${bestFixed.action}, would have earned ${formatNumber(bestFixed.earned)}.`,
    ),
    table("Actions", actions, [
      { heading: "Action", cell: ({ name }) => name },
      { heading: "Expected payoff next", cell: ({ expected }) => formatNumber(expected, 4) },
      { heading: "Earned if always taken", cell: (row) => formatNumber(row.earned) },
    ]),
  );
}

/** The report of `predict`: what comes next, the posterior weights and the cumulative code length. */
export function predictPage(result: PredictResult, options: PageOptions = {}): string {
  const { symbols, alphabet, bitsPerSymbol, alphabetCharge, source } = result;
  const notes = result.notes.map(options.spell ?? asWritten);
  const colourOf = modelColours(result);
  const next = alphabet
    .map((name) => ({ name: letterName(result, name), chance: result.next[name] }))
    .sort((a, b) => b.chance - a.chance);
  const rest = next.slice(MOST_LETTERS);
  return page(
    {
      kind: "Sequence prediction",
      verdict: `The likeliest next symbol is ${next[0].name}, with a probability of ${formatPercent(next[0].chance)}.`,
      lead: `${formatCount(result.models.length, "model")}, weighted by Bayes' rule, predicted each symbol of ${source} from those before it${alphabetCharge ? " and the alphabet" : ""}.`,
      figures: [
        { label: "Bits a symbol", value: formatNumber(bitsPerSymbol, 4) },
        ...(alphabetCharge
          ? [
              {
                label: "With the alphabet's charge",
                value: formatNumber(alphabetCharge.totalBitsPerSymbol, 4),
              },
            ]
          : []),
        { label: "Bits a symbol by guessing", value: formatNumber(Math.log2(alphabet.length), 4) },
        { label: "Symbols", value: formatNumber(symbols) },
      ],
      sections: [
        section(
          "What comes next",
          table("What comes next", next.slice(0, MOST_LETTERS), [
            { heading: "Symbol", cell: ({ name }) => name },
            { heading: "Probability", cell: ({ chance }) => formatPercent(chance) },
          ]),
          note(
            rest.length > 0 &&
              `The other ${formatNumber(rest.length)} share ${formatPercent(rest.reduce((total, { chance }) => total + chance, 0))}.`,
          ),
        ),
        decisionSection(result),
        weightsSection(result, colourOf),
        codeLengthSection(result, colourOf),
        notes.length > 0 &&
          section(
            "How the input was read",
            html`<ul>${notes.map((sentence) => html`<li>${sentence}</li>`)}</ul>`,
          ),
      ],
    },
    options,
  );
}
