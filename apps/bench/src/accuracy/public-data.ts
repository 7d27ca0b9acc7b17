import { join } from "node:path";
import { type ReadOptions, readForecasts, readTable } from "@noregret/tables";
import { inRepository } from "../paths.ts";
import type { Case } from "./cases.ts";

export const MARKETS = ["NP", "BE", "DE"];
export const LOCATIONS = ["US", "06", "25", "50"];
export const HUB_ENSEMBLE = "FluSight-ensemble";
export const TENNIS = "odds/tennis-2004-2007";

export async function readCase(
  folder: string,
  name: string,
  loss: string,
  options: ReadOptions = {},
): Promise<Case> {
  return { name, loss, table: (await readForecasts([join(folder, `${name}.csv`)], options)).table };
}

/** The hub's own ensembles are made of the other models, so they are rivals and not experts. */
async function fluCase(folder: string, location: string): Promise<Case> {
  const name = `flusight/forecasts-${location}`;
  const truth = join(folder, "flusight/truth.csv");
  const { columns } = await readTable(join(folder, "flusight/models.csv"));
  const column = (wanted: string): unknown[] =>
    Array.from<unknown>(columns.find((c) => c.name === wanted)?.values ?? []);
  const marks = column("ensemble_of_hub_models");
  const ensembles = column("model_id").filter((_, row) => String(marks[row]) === "true");
  const { names } = (await readCase(folder, name, "wis", { truth })).table.experts;
  const compare = names.filter((model) => ensembles.includes(model));
  return { ...(await readCase(folder, name, "wis", { truth, compare })), scoredOn: HUB_ENSEMBLE };
}

/** The public sets that docs/methods/benchmarks.md describes, read as the command line would read them. */
export async function* publicCases(folder: string): AsyncGenerator<Case> {
  yield readCase(folder, "electricity-load/three-experts", "square");
  yield readCase(folder, "electricity-load/eight-experts", "square");
  yield readCase(folder, "uk-electricity-supply", "square");
  for (const market of MARKETS) {
    yield readCase(folder, `electricity-price/${market}`, "absolute", {
      compare: ["DNN Ensemble", "LEAR Ensemble"],
    });
  }
  yield readCase(folder, "electricity-price/DE-2019-2023", "absolute");
  yield readCase(folder, "statsforecast-cv", "absolute");
  yield readCase(folder, "spf/unemp", "square", { issued: "survey" });
  for (const location of LOCATIONS) yield fluCase(folder, location);
  yield readCase(folder, TENNIS, "brier");
  yield readCase(folder, "odds/football-2005-2009", "brier");
}

/** The long single series of points, with the bundled example. */
export async function longPointCases(folder: string): Promise<Case[]> {
  const { table } = await readForecasts([inRepository("examples/seattle.csv")]);
  const compare = ["DNN Ensemble", "LEAR Ensemble"];
  return Promise.all([
    { name: "Seattle", loss: "square", table },
    ...["electricity-load/three-experts", "electricity-load/eight-experts", "uk-electricity-supply"].map(
      (name) => readCase(folder, name, "square"),
    ),
    ...MARKETS.map((market) => readCase(folder, `electricity-price/${market}`, "absolute", { compare })),
    readCase(folder, "electricity-price/DE-2019-2023", "absolute"),
    readCase(folder, "spf/unemp", "square", { issued: "survey" }),
  ]);
}
