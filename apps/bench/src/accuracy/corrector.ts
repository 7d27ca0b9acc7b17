import { join } from "node:path";
import { type BlendOptions, blend } from "@noregret/forecasters";
import { readForecasts } from "@noregret/tables";
import type { Benchmark } from "../section.ts";
import { type Case, figure, geometricMean } from "./cases.ts";
import { longPointCases } from "./public-data.ts";
import { atMost, targets } from "./targets.ts";

/** The default's RMSE or MAE in release 0.2.0, which had no corrector. */
const RELEASED: Record<string, number> = {
  Seattle: 2.68756,
  "electricity-load/three-experts": 1403.46,
  "electricity-load/eight-experts": 1353.77,
  "uk-electricity-supply": 951.919,
  "electricity-price/NP": 1.58979,
  "electricity-price/BE": 5.77162,
  "electricity-price/DE": 3.2641,
  "electricity-price/DE-2019-2023": 11.8184,
  "spf/unemp": 0.636613,
};

function score({ table, loss }: Case, options: BlendOptions = {}): number {
  return figure(loss, blend(table, { loss, hindsight: false, ...options }).summary.meanLoss);
}

async function victoria(folder: string): Promise<Case> {
  const { table } = await readForecasts([join(folder, "electricity-load/victoria.csv.gz")], {
    given: ["holiday"],
    ignore: ["temperature", "heat"],
  });
  return { name: "victoria", loss: "absolute", table };
}

/** What the corrector is worth on long series of points. */
export const corrector: Benchmark = async ({ data }) => {
  if (data === undefined) return [];
  const cases = await longPointCases(data);
  const rows = cases.map((each) => ({
    data: each.name,
    "release 0.2.0": RELEASED[each.name],
    uncorrected: score(each, { correct: false }),
    auto: score(each),
  }));
  const ratios = rows.map((row) => row.auto / row["release 0.2.0"]);
  const load = await victoria(data);
  const [without, given] = [score(load), score(load, { given: ["holiday"] })];
  return [
    {
      title: "The corrector on public data",
      method: "RMSE, or MAE for prices and Victoria. Only SPF states its timing.",
      rows: [
        ...rows,
        {
          data: load.name,
          uncorrected: score(load, { correct: false }),
          auto: without,
          "with holiday": given,
        },
      ],
      failures: [],
    },
    targets("Targets for the corrector", "On the sets above.", [
      atMost("auto / release 0.2.0, geometric mean", 0.988, geometricMean(ratios)),
      atMost("auto / release 0.2.0, worst set", 1.01, Math.max(...ratios)),
      atMost("MAE of Victoria's load, given the holidays", 136, given),
    ]),
  ];
};
