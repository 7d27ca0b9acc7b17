import { blend } from "@noregret/forecasters";
import type { Benchmark, Section } from "../section.ts";
import { type Case, geometricMean } from "./cases.ts";
import { seededIntervalCases } from "./interval-data.ts";
import { type IntervalRow, intervalRows, meanOf } from "./interval-scores.ts";
import { publicPanels, seededPanels } from "./panel-data.ts";
import { longPointCases } from "./public-data.ts";
import { atMost, type Target, targets } from "./targets.ts";

const METHOD =
  "Pinball loss is the mean over the nine deciles, on rows whose series and step had 10 outcomes. Split conformal is " +
  "the uncorrected blend plus or minus an order statistic of the last 56 absolute errors of that series and step. Coverage " +
  "is of the 90% interval, in percent of all scored rows. Below is the share of outcomes under the blend of pinball:0.9.";

const CRISIS = "electricity-price/DE-2019-2023";

interface Measured {
  name: string;
  rows: IntervalRow[];
  /** Those on which split conformal has something to go by. */
  settled: IntervalRow[];
  below: number;
}

function measure(each: Case): Measured {
  const rows = intervalRows(each);
  const { belowBlend } = blend(each.table, { loss: "pinball:0.9", hindsight: false }).summary;
  const settled = rows.filter(({ known }) => known >= 10);
  return { name: each.name, rows, settled, below: 100 * (belowBlend?.observed ?? Number.NaN) };
}

const coverage = (rows: readonly IntervalRow[]): number => 100 * meanOf(rows, "covered");
const ratio = ({ settled }: Measured): number => meanOf(settled, "loss") / meanOf(settled, "conformalLoss");

function scores(title: string, results: readonly Measured[]): Section {
  const rows = results.map((each) => ({
    data: each.name,
    "split conformal": meanOf(each.settled, "conformalLoss"),
    "the same, corrected": meanOf(each.settled, "correctedConformalLoss"),
    calibrated: meanOf(each.settled, "loss"),
    ratio: ratio(each),
    "conformal coverage": 100 * meanOf(each.rows, "conformalCovered"),
    coverage: coverage(each.rows),
    below: each.below,
  }));
  return { title, method: METHOD, rows, failures: [] };
}

/** The largest distance from 90, in points. */
function near90(what: string, limit: number, percents: readonly number[]): Target {
  return atMost(`points from 90%, ${what}`, limit, Math.max(...percents.map((each) => Math.abs(each - 90))));
}

function hourly({ rows }: Measured): number[] {
  return [...new Set(rows.map(({ step }) => step))].map((hour) =>
    coverage(rows.filter(({ step }) => step === hour)),
  );
}

function publicTargets(results: readonly Measured[]): Target[] {
  const named = (pattern: RegExp): Measured[] => results.filter(({ name }) => pattern.test(name));
  const overall = (some: Measured[]): number[] => some.map(({ rows }) => coverage(rows));
  const lastYear = results
    .flatMap(({ name, rows }) => (name === CRISIS ? rows : []))
    .filter(({ time }) => time >= Date.UTC(2023, 0));
  return [
    atMost("CRPS of 2023, DE-2019-2023", 9.1, 2 * meanOf(lastYear, "loss")),
    atMost("pinball loss / split conformal's, all sets", 0.96, geometricMean(results.map(ratio))),
    near90("coverage of the worst price file", 1, overall(named(/price/))),
    near90("coverage of the worst hour of any", 2, named(/price/).flatMap(hourly)),
    near90("coverage of load and Seattle", 4, overall(named(/load|Seattle/))),
    near90(
      "outcomes below pinball:0.9, prices and Seattle",
      3,
      named(/price|Seattle/).map(({ below }) => below),
    ),
  ];
}

function panelSection(title: string, cases: readonly Case[]): Section {
  const later = (each: Case, rule?: string): IntervalRow[] =>
    intervalRows(each, { rule }).filter(({ isFirst }) => !isFirst);
  const rows = cases.map((each) => {
    const shared = later(each);
    return {
      panel: each.name,
      "conformal coverage": 100 * meanOf(shared, "conformalCovered"),
      coverage: coverage(shared),
      "coverage, rule mean": coverage(later(each, "mean")),
    };
  });
  return {
    title,
    method:
      "Of the 90% interval after each series' first window, which must be from 84% to 97% by default. Under the rule mean, series do not learn from each other.",
    rows,
    failures: rows
      .filter((row) => !(row.coverage >= 84 && row.coverage <= 97))
      .map((row) => `${row.panel}: coverage ${row.coverage}.`),
  };
}

/** What ordering the decision at 4:1 costs, over what ordering the blend does. */
function decisions(cases: readonly Case[]): Section {
  const list = cases.map(({ name, table, loss }) => {
    const { decision } = blend(table, { loss, cost: [4, 1], hindsight: false }).summary;
    return atMost(name, 1, (decision?.meanCost ?? Infinity) / (decision?.pointMeanCost ?? 0));
  });
  return targets(
    "Decisions on public panels",
    "The cost of the decisions at 4:1, over that of ordering the blend.",
    list,
  );
}

/** Calibrated quantiles beside split conformal prediction, with one setting for all data. */
export const intervals: Benchmark = async ({ data }) => {
  const seeded = seededIntervalCases().map(measure);
  const sections = [
    scores("Intervals on seeded series", seeded),
    targets("Targets for intervals on seeded series", "2,000 days, with 3 experts who forecast the mean.", [
      atMost("pinball loss / split conformal's, all sets", 0.96, geometricMean(seeded.map(ratio))),
      atMost("pinball loss / split conformal's, worst set", 1.02, Math.max(...seeded.map(ratio))),
      near90(
        "coverage of the worst set",
        2,
        seeded.map(({ rows }) => coverage(rows)),
      ),
      near90(
        "outcomes below pinball:0.9",
        3,
        seeded.map(({ below }) => below),
      ),
    ]),
    panelSection("Coverage on seeded panels", seededPanels()),
  ];
  if (data === undefined) return sections;
  const results = (await longPointCases(data)).map(measure);
  const points = (await publicPanels(data)).filter(({ loss }) => loss !== "wis");
  return [
    ...sections,
    scores("Intervals on public data", results),
    targets(
      "Targets for intervals on public data",
      "CRPS is twice the pinball loss.",
      publicTargets(results),
    ),
    panelSection("Coverage on public panels", points),
    decisions(points),
  ];
};
