import { copyFileSync, readFileSync, rmSync, statSync } from "node:fs";
import { noregret, rounded } from "../measure.ts";
import type { Shape } from "./retail-data.ts";
import type { Blended, Figure, Work, Workshop } from "./workshop.ts";

export const rowsOf = ({ series, cutoffs, steps }: Shape): number => series * cutoffs * steps;

export function retailShape({ options }: Workshop): Shape {
  return { series: options.short ? 200 : 30_000, cutoffs: 3, steps: 28, experts: 5 };
}

const csv = (shop: Workshop): Promise<string> => shop.panel("retail.csv", retailShape(shop));

async function blended(shop: Workshop, ...flags: string[]): Promise<Blended> {
  return shop.blend(await csv(shop), rowsOf(retailShape(shop)), ...flags);
}

function besideParsing(work: string, times: number, megabytes: number, ...flags: string[]): Work {
  return async (shop) => [
    {
      work,
      run: await blended(shop, ...flags),
      beside: shop.parsing(await csv(shop)),
      times,
      megabytes,
    },
  ];
}

const intervals: Work = async (shop) => [
  {
    work: "with --level 80,95",
    run: await blended(shop, "--level", "80,95"),
    beside: ["the default", await blended(shop)],
    times: 2,
    megabytes: 1500,
  },
];

const parquet: Work = async (shop) => {
  const shape = retailShape(shop);
  const run = shop.blend(await shop.panel("retail.parquet", shape), rowsOf(shape));
  const fromCsv = await blended(shop);
  shop.check(run.digest === fromCsv.digest, "Parquet and CSV give different blends.");
  return [{ work: "as Parquet", run, beside: ["the CSV", fromCsv], times: 1 }];
};

const state: Work = async (shop) => {
  const shape = retailShape(shop);
  const longer = { ...shape, cutoffs: shape.cutoffs + 1 };
  const [path, next] = [await csv(shop), await shop.panel("retail-next.csv", longer)];
  const [saved, resumed, out, whole] = ["job.db", "next.db", "next.csv", "whole.csv"].map((name) =>
    shop.output(name),
  );
  const first = shop.fastest(() => {
    rmSync(saved, { force: true });
    return noregret(["blend", path, "--state", saved, "--out", out]);
  });
  const second = shop.fastest(() => {
    copyFileSync(saved, resumed);
    return noregret(["blend", next, "--state", resumed, "--out", out]);
  });
  noregret(["blend", next, "--latest", "--out", whole]);
  const [resumedRows, wholeRows] = [out, whole].map((file) => readFileSync(file, "utf8"));
  shop.check(resumedRows === wholeRows, "The state gives other blends than one run.");
  const beside: Figure["beside"] = ["the default", await blended(shop)];
  return [
    { work: "with --state", run: first, file: saved },
    { work: "then with one more cutoff", run: second, file: resumed },
  ].map(({ work, run, file }) => {
    const size = statSync(file).size / 1000 / shape.series;
    return {
      work,
      run,
      beside,
      times: 2,
      megabytes: 2000,
      remark: `${rounded(size)} kB a series`,
    };
  });
};

function threads(...flags: string[]): Work {
  return async (shop) => {
    const one = await blended(shop, ...flags, "--jobs", "1");
    const run = await blended(shop, ...flags, "--jobs", "2");
    const work = ["with", ...flags, "--jobs 2"].join(" ");
    shop.check(one.digest === run.digest && one.output === run.output, `The output differs ${work}.`);
    return [{ work, run, beside: ["--jobs 1", one], times: 1 / 1.4 }];
  };
}

/** The work on a retail panel, by name. */
export const RETAIL: Record<string, Work> = {
  retail: besideParsing("retail panel", 8, 800),
  mean: besideParsing("with --rule mean", 3.5, 700, "--rule", "mean"),
  intervals,
  state,
  parquet,
  jobs: threads(),
  separate: threads("--separate"),
};
