import { createRandom } from "@noregret/core";
import { forecastTable } from "@noregret/forecasters";
import { blendText } from "@noregret/report";
import { sourceOf } from "@noregret/tables/portable";
import { expectClose } from "@noregret/tooling/testing";
import { expect, test } from "vitest";
import { blendSources } from "./blend-sources.ts";
import { withinPeriod } from "./period.ts";

const TIMES = [
  "2023-12-31T23:30-08:00",
  "2024-01-01T00:30-08:00",
  "2024-03-31T23:00-07:00",
  "2024-04-01T00:00-07:00",
];

test.each([
  [{ since: "2024" }, [1, 2, 3]],
  [{ since: 2024, until: "2024-Q1" }, [1, 2]],
  [{ until: "2024-03" }, [0, 1, 2]],
  [{ until: "20240331" }, [0, 1, 2]],
  [{ since: "2024-01-01 00:30", until: "2024-01-01T00:30" }, [1]],
  [{ since: "2024-01-01T07:00Z", until: "2024-04-01T08:00+02:00" }, [0, 1, 2]],
])("%j holds the rows %j", (period, rows) => {
  const table = forecastTable({ time: TIMES, outcomes: [1, 2, 3, 4], experts: { a: [1, 2, 3, 4] } });
  expect([0, 1, 2, 3].filter(withinPeriod(table, period))).toEqual(rows);
});

const random = createRandom("period");
const ROWS = Array.from({ length: 300 }, (_, row) => {
  const y = 20 + 5 * random.normal();
  // The better expert changes at time 100, so the blend does worst just after.
  const noises = row >> 1 < 100 ? [0.3, 4] : [4, 0.3];
  return [row % 2 ? "north" : "south", row >> 1, y, ...noises.map((noise) => y + noise * random.normal())];
});
const run = async (request) => {
  const source = sourceOf("rows.csv", ["series,time,y,a,b", ...ROWS].join("\n"));
  const { outcome, tables } = await blendSources([source], request);
  return { ...outcome, result: tables[0].result };
};

test.each([{}, { pool: true }, { rule: "ridge" }])(
  "a period narrows the scores, the verdict and the certificate, and not the learning: %j",
  async (settings) => {
    const [whole, part] = await Promise.all([run(settings), run({ ...settings, since: 100, until: "119" })]);
    expect(part.result.forecasts.values()).toEqual(whole.result.forecasts.values());
    const lossOf = (forecast) =>
      ROWS.reduce((sum, [, t, y], row) => sum + (t >= 100 && t < 120 ? (forecast(row) - y) ** 2 / 40 : 0), 0);
    const { scored, outsidePeriod, meanLoss, baselines, certificate } = part.summary;
    expect([scored, outsidePeriod, part.significance.mean.rounds]).toEqual([40, 260, 40]);
    expectClose(
      meanLoss,
      lossOf((row) => whole.result.forecasts.value(row)),
    );
    expectClose(
      baselines.bestExpert,
      lossOf((row) => ROWS[row][4]),
    );
    expectClose(certificate.regret, 40 * (meanLoss - baselines.bestConvex));
    expect(certificate.linearised).toBeGreaterThanOrEqual(certificate.regret);
    expect(certificate.bound).toBeNull();
    expect(blendText(part).replace(/\s+/g, " ")).toContain(
      "40 rounds scored across 2 series in the period asked for",
    );
  },
);

test("the coverage of intervals and the cost of decisions are those of the period", async () => {
  const settings = { level: [80], quantiles: [0.3], cost: [3, 1] };
  const [whole, early, late] = await Promise.all(
    [{}, { until: 99 }, { since: 100 }].map((period) => run({ ...settings, ...period })),
  );
  for (const [scoreOf, field] of [
    [({ coverage }) => coverage[0], "observed"],
    [({ below }) => below[0], "observed"],
    [({ decision }) => decision, "meanCost"],
    [({ decision }) => decision, "pointMeanCost"],
  ]) {
    const [all, ...parts] = [whole, early, late].map(({ summary }) => scoreOf(summary));
    expect(parts[1].rounds).toBe(100);
    expectClose(
      parts[0].rounds * parts[0][field] + parts[1].rounds * parts[1][field],
      all.rounds * all[field],
    );
  }
  expect(late.summary.coverage[0].atLeast).toBeUndefined();
});
