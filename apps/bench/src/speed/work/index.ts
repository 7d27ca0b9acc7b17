import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI } from "../../paths.ts";
import type { Benchmark, Section } from "../../section.ts";
import { inScratch, node, noregret, rounded, verdict } from "../measure.ts";
import { daily, largeDaily } from "./daily.ts";
import { growth } from "./growth.ts";
import { hub } from "./hub.ts";
import { RETAIL, rowsOf } from "./retail.ts";
import { retailTable } from "./retail-data.ts";
import { workbookBytes } from "./workbook-data.ts";
import { type Figure, type Work, Workshop } from "./workshop.ts";

const prices: Work = async (shop) => {
  if (!shop.options.data) return [];
  const path = join(shop.options.data, "electricity-price/DE-2019-2023.csv");
  const run = shop.fastest(() => noregret(["blend", path, "--loss", "absolute"]));
  const beside = shop.parsing(path);
  shop.check(JSON.parse(run.output).rounds === Number(beside[1].output), `Rows of ${path} were lost.`);
  return [{ work: "DE-2019-2023.csv --loss absolute", run, beside, times: 6 }];
};

const million: Work = async (shop) => {
  const series = shop.options.short ? 10_000 : 1_000_000;
  const path = await shop.panel("million.csv", { series, cutoffs: 1, steps: 1, experts: 5 });
  const out = shop.output("million.csv");
  // With a scorecard for each series, the JSON would take gigabytes.
  const run = shop.fastest(() => node([CLI, "blend", path, "--out", out]));
  shop.check(Number(shop.parsing(out)[1].output) === series, `Rows of ${path} were lost.`);
  const work = `${series.toLocaleString("en")} series of one row, without --json`;
  return [{ work, run, beside: shop.parsing(path), megabytes: 2000 }];
};

const workbook: Work = async (shop) => {
  const shape = { series: shop.options.short ? 100 : 10_000, cutoffs: 4, steps: 25, experts: 3 };
  const book = await shop.input("sheet.xlsx", (path) =>
    writeFileSync(path, workbookBytes(retailTable(shape))),
  );
  const [run, fromCsv] = [book, await shop.panel("sheet.csv", shape)].map((path) =>
    shop.blend(path, rowsOf(shape)),
  );
  shop.check(run.digest === fromCsv.digest, "A workbook and CSV give different blends.");
  const work = `workbook of ${rowsOf(shape).toLocaleString("en")} rows`;
  return [{ work, run, beside: ["the CSV", fromCsv], megabytes: 1500 }];
};

const WORK: Record<string, Work> = { ...RETAIL, hub, prices, million, workbook };

/** The work that has a table of its own. */
const TABLES: Record<string, (shop: Workshop) => Promise<Section>> = {
  growth,
  daily,
  "daily-large": largeDaily,
};

export const WORK_NAMES: string[] = [...Object.keys(WORK), ...Object.keys(TABLES)];

function rowOf(
  { work, run, beside, times, megabytes, remark }: Figure,
  short: boolean,
): Section["rows"][number] {
  const ratio = run.seconds / beside[1].seconds;
  const against = (measured: number, most?: number): string | null =>
    most === undefined || short ? null : `${rounded(most)}: ${verdict(measured <= most)}`;
  return {
    work,
    s: rounded(run.seconds),
    "CPU s": rounded(run.cpuSeconds),
    beside: beside[0],
    "its s": rounded(beside[1].seconds),
    ratio: rounded(ratio),
    target: against(ratio, times),
    "peak MB": rounded(run.megabytes),
    "MB target": against(run.megabytes, megabytes),
    ...(remark && { remark }),
  };
}

const METHOD =
  "Whole runs of noregret blend with --out and --json, on seeded files. The retail panel has 3 cutoffs of 28 days and 5 experts. " +
  "Papa Parse only streams the same CSV, and leaves its cells as text. Best time of as many runs as fit in 20 s, up to 9. " +
  "Formats, numbers of threads and resumed runs are checked to give identical blends.";

/** Panels, hubs and saved state, from file to file. */
export const work: Benchmark = (options) =>
  inScratch(async (folder) => {
    const { only = WORK_NAMES.filter((name) => name !== "daily-large"), short } = options;
    const shop = new Workshop(options, folder);
    const figures: Figure[] = [];
    for (const name of only) if (name in WORK) figures.push(...(await WORK[name](shop)));
    const rows = figures.map((figure) => rowOf(figure, short));
    const table = {
      title: "The work that people run",
      method: METHOD,
      rows,
      failures: shop.failures.splice(0),
    };
    const tables: Section[] = rows.length > 0 ? [table] : [];
    for (const name of only) if (name in TABLES) tables.push(await TABLES[name](shop));
    return tables;
  });
