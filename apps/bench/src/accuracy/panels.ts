import { type BlendOptions, type BlendSummary, blend, resolveLoss } from "@noregret/forecasters";
import { autoRecipe, build } from "@noregret/forecasters/internal";
import type { Benchmark, Section } from "../section.ts";
import { type Case, geometricMean } from "./cases.ts";
import { greedySelection } from "./greedy.ts";
import { publicPanels, seededPanels } from "./panel-data.ts";
import { HUB_ENSEMBLE } from "./public-data.ts";
import { atMost, type Target, targets } from "./targets.ts";

const METHOD =
  "Each figure is the typical series: the geometric mean over series of the loss over the plain mean's. " +
  "Greedy selection is refitted at each cutoff. Behind is the share of series that end over 10% behind the mean.";

interface Measured {
  name: string;
  summary: BlendSummary;
  /** The typical series of each way of blending, by name. */
  typical: Record<
    "median" | "ml-poly" | "greedy" | "auto, separate" | "auto, uncorrected" | "the same, no hedge" | "auto",
    number
  >;
}

/** The typical series of forecasts made elsewhere, scored as the only expert beside the others' mean. */
function typicalOfGreedy({ table, loss }: Case, ofMean: BlendSummary): number {
  const values = greedySelection(table, resolveLoss(loss, table.target)).buffer;
  const { series = [] } = blend(
    { ...table, experts: { names: ["greedy"], values } },
    { rule: "mean", loss, hindsight: false },
  ).summary;
  const ratios = series.map(
    ({ meanLoss }, s) => (meanLoss ?? Number.NaN) / (ofMean.series?.[s].baselines.mean ?? Number.NaN),
  );
  return geometricMean(
    ratios.filter((ratio) => ratio >= 0).map((ratio) => Math.min(100, Math.max(0.01, ratio))),
  );
}

function measure(panel: Case): Measured {
  const { name, table, loss } = panel;
  const run = (options: BlendOptions): BlendSummary =>
    blend(table, { loss, hindsight: false, ...options }).summary;
  const typical = (options: BlendOptions): number => run(options).relative.mean ?? Number.NaN;
  const summary = run({});
  const [unhedged] = autoRecipe(resolveLoss(loss, table.target), false).of ?? [];
  return {
    name,
    summary,
    typical: {
      median: typical({ rule: "median" }),
      "ml-poly": typical({ rule: "ml-poly" }),
      greedy: typicalOfGreedy(panel, summary),
      "auto, separate": typical({ separate: true }),
      "auto, uncorrected": typical({ correct: false }),
      "the same, no hedge": typical({ rule: { name: "no hedge", learner: build(unhedged) } }),
      auto: summary.relative.mean ?? Number.NaN,
    },
  };
}

function overall(results: readonly Measured[], way: keyof Measured["typical"]): number {
  return geometricMean(results.map(({ typical }) => typical[way]));
}

function scores(title: string, results: readonly Measured[]): Section {
  const ways = Object.keys(results[0].typical) as (keyof Measured["typical"])[];
  const rows = results.map(({ name, typical, summary: { meanLoss, baselines, series = [] } }) => ({
    panel: name,
    ...typical,
    "auto, in total": (meanLoss ?? Number.NaN) / (baselines.mean ?? Number.NaN),
    behind:
      series.filter((each) => (each.meanLoss ?? 0) > 1.1 * (each.baselines.mean ?? 0)).length / series.length,
  }));
  const all = { panel: "all", ...Object.fromEntries(ways.map((way) => [way, overall(results, way)])) };
  return { title, method: METHOD, rows: [...rows, all], failures: [] };
}

function neverBehind(results: readonly Measured[]): Target {
  return atMost(
    "auto / mean in the typical series, worst panel",
    1,
    Math.max(...results.map(({ typical }) => typical.auto)),
  );
}

function publicTargets(results: readonly Measured[]): Target[] {
  const flu = results.flatMap(({ name, summary }) =>
    summary.compared
      .filter((rival) => rival.name === HUB_ENSEMBLE)
      .map(({ blendMeanLoss, meanLoss }) =>
        atMost(`auto / ${HUB_ENSEMBLE}, ${name}`, 1, (blendMeanLoss ?? Infinity) / (meanLoss ?? 0)),
      ),
  );
  return [
    atMost("auto / mean, the eight panels", 0.83, overall(results, "auto")),
    neverBehind(results),
    atMost(
      "cost of the hedge",
      0.003,
      overall(results, "auto, uncorrected") / overall(results, "the same, no hedge") - 1,
    ),
    ...flu,
  ];
}

/** The default on panels of many short series, beside what people use today. */
export const panels: Benchmark = async ({ data }) => {
  const seeded = seededPanels().map(measure);
  const sections = [
    scores("Accuracy on seeded panels", seeded),
    targets("Targets on seeded panels", "200 series, with 5 windows of 6 steps and 6 experts.", [
      neverBehind(seeded),
    ]),
  ];
  if (data === undefined) return sections;
  const results = (await publicPanels(data)).map(measure);
  return [
    ...sections,
    scores("Accuracy on public panels", results),
    targets("Targets on public panels", "Absolute loss for points, and WIS for flu.", publicTargets(results)),
  ];
};
