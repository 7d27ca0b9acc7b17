import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRandom } from "@noregret/core";
import { blendText, statusText } from "@noregret/report";
import { expect, test } from "vitest";
import { csv, rowsOf, submitted, week } from "../../tables/test/hubs.ts";
import { runBlend, runStatus, statusJson } from "../src/index.ts";
import { folder } from "./folder.ts";

const date = (n) => new Date(Date.UTC(2024, 2, 1 + n)).toISOString().slice(0, 10);
const prose = (text) => text.replace(/\s+/g, " ");
const read = (path) => readFileSync(path, "latin1");

/** The file on the morning of a day. `edit` may change the cells of each row: its outcome, and then three experts. */
function morning(today, edit = (cells) => cells) {
  const random = createRandom("mornings");
  const lines = Array.from({ length: today + 1 }, (_, n) => {
    const [y, ...experts] = [0, 0, 0, 2].map((bias) =>
      (10 + 3 * Math.sin(n) + bias + random.normal()).toFixed(1),
    );
    return [date(n), ...edit([n < today ? y : "", ...experts], n)].join();
  });
  return ["date,actual,arima,ets,budget", ...lines].join("\n");
}

function job() {
  const at = folder();
  const feed = (text, settings) => {
    writeFileSync(at("in.csv"), text);
    return runBlend({ inputs: [at("in.csv")], state: at("job.db"), out: at("out.csv"), ...settings });
  };
  return { at, feed };
}

test("a row that was filled in ahead is blended again, and the summary says why", async () => {
  const { feed } = job();
  const ahead = `${morning(5)}\n${date(6)},,,,133`;
  expect(prose(blendText(await feed(ahead)))).toContain("rows filled in ahead lack arima and ets.");
  const tuesday = await feed(morning(6, (cells, n) => (n === 6 ? ["", 11, 11, ""] : cells)));
  expect(prose(blendText(tuesday))).toContain(
    "Blended again: 2024-03-07 from 133.00 to 11.00, as arima and ets arrived and budget withdrew.",
  );
});

test("a corrected typo leaves the scores, and the guarantee says what was replayed", async () => {
  const { feed } = job();
  const typo = (cells, n) => (n === 7 ? cells.with(0, 100) : cells);
  await feed(morning(9, typo), { loss: "absolute" });
  const corrected = await feed(morning(10));
  expect(corrected.summary.meanLoss).toBeLessThan(2);
  expect(prose(blendText(corrected, { details: true }))).toMatch(
    /Corrected outcomes: 2024-03-08 from 100 to .* Guarantee: .*replay/,
  );
});

test("a repeated run writes the same files, and tells again what the first did", async () => {
  const { at, feed } = job();
  const names = ["out.csv", "weights.csv", "report.html", "job.db"];
  for (const today of [30, 31, 60]) {
    const run = () => feed(morning(today), { weights: at(names[1]), report: at(names[2]) });
    const first = await run();
    const written = names.map((name) => read(at(name)));
    for (const name of names.slice(0, 3)) rmSync(at(name));
    const second = await run();
    expect(names.map((name) => read(at(name)))).toEqual(written);
    const news = (outcome) => prose(blendText(outcome)).match(/Saved state: .*?\./)[0];
    expect([news(second), blendText(second).includes("Repeated run")]).toEqual([news(first), true]);
  }
});

test("a dry run writes the outputs of a real one, and no state", async () => {
  const { at, feed } = job();
  expect((await feed(morning(9), { dryRun: true })).written).toEqual([at("out.csv")]);
  expect(existsSync(at("job.db"))).toBe(false);
  await feed(morning(9));
  const state = read(at("job.db"));
  const dry = await feed(morning(10), { dryRun: true });
  const out = read(at("out.csv"));
  expect([read(at("job.db")), blendText(dry).includes("Dry run")]).toEqual([state, true]);
  expect((await feed(morning(10))).summary).toEqual(dry.summary);
  expect(read(at("out.csv"))).toBe(out);
  await expect(runBlend({ inputs: [at("in.csv")], dryRun: true })).rejects.toThrow(/no `state`/);
});

test("an overdue forecast is called so, and comes last", async () => {
  const { at, feed } = job();
  const gap = (cells, n) => (n === 3 ? cells.with(0, "") : cells);
  await feed(morning(8, gap));
  const text = prose(blendText(await feed(morning(9, gap))));
  expect(text).toContain("ALERT: 1 forecast should have had its outcome by now: 2024-03-04.");
  expect(read(at("out.csv")).match(/^[\d-]+/gm)).toEqual([8, 9, 3].map(date));
});

test.each([[undefined], [1]])("a daily run shows all 24 hours of tomorrow (delay %s)", async (delay) => {
  const random = createRandom("hours");
  const hour = (n) => `${date(Math.floor(n / 24))} ${String(n % 24).padStart(2, "0")}:00`;
  const lines = Array.from({ length: 240 }, (_, n) =>
    [
      hour(n),
      n < 216 - 24 * (delay ?? 0) ? random.normal() : "",
      ..."abcdefghij".split("").map(() => random.normal()),
    ].join(),
  );
  const { feed } = job();
  const header = "time,actual,a,b,c,d,e,f,g,h,i,j";
  await feed([header, ...lines.slice(0, 144)].join("\n"), { block: "day", delay });
  const outcome = await feed([header, ...lines].join("\n"));
  const shown = blendText(outcome).split("\n\n")[0];
  for (let n = 216; n < 240; n++) expect(shown).toContain(hour(n));
});

test("status names what needs attention, agrees with the morning's summary, and changes nothing", async () => {
  const { at, feed } = job();
  const trouble = ([y, arima, ets, budget], n) => [
    n === 75 ? "" : y,
    n > 74 ? "" : arima,
    n > 72 ? (ets * 3).toFixed(1) : ets,
    budget,
  ];
  await feed(morning(79, trouble));
  const { summary, significance } = await feed(morning(80, trouble), { report: at("blend.html") });
  const state = read(at("job.db"));
  const outcome = await runStatus({ state: at("job.db"), report: at("status.html") });
  expect(read(at("job.db"))).toBe(state);
  expect(statusJson(outcome)).toMatchObject({
    scored: 79,
    meanLoss: summary.meanLoss,
    significance,
    overdue: 1,
  });
  // The last week holds most of the loss, which is too little for a verdict that is looked at every day.
  expect(significance.mean).toMatchObject({ reason: "too-few-issues", issues: 79 });
  for (const text of [prose(statusText(outcome.targets)), read(at("status.html")), read(at("blend.html"))]) {
    expect(text).toContain("arima has stopped arriving: its last forecast was for 2024-05-14");
    expect(text).toMatch(/ets is much worse lately, with RMSE/);
    expect(text).toMatch(/last week.*last month.*all time/s);
  }
});

test("status refuses a state that is not there, and a report in its place", async () => {
  const { at, feed } = job();
  await expect(runStatus({ state: at("job.db") })).rejects.toThrow(/no state file/);
  await feed(morning(0));
  await expect(runStatus({ state: at("job.db"), report: at("job.db") })).rejects.toThrow(/job\.db/);
  expect(statusText((await runStatus({ state: at("job.db") })).targets)).toContain("No forecast has met");
});

test("a hub's late model changes the open round, and no earlier one", async () => {
  const truth = {
    "target-data/time-series.csv": csv("date,target,location,observation", [`${week(-1)},cases,06,11`]),
  };
  // Horizon -1 is blended, and never scored.
  const past = (line, round) => line.replace(`,0,${week(round)}`, `,-1,${week(round - 1)}`);
  const rows = (round, centre) =>
    rowsOf(round, centre).flatMap((line) => [...new Set([past(line, round), line])]);
  const at = folder({ ...truth, ...submitted([0, 1], rows) });
  const other = folder();
  const run = () =>
    runBlend({
      inputs: [at("")],
      state: other("job.db"),
      out: other("out"),
      modelId: "us-blend",
      rule: "mean",
    });
  const files = () => readdirSync(other("out")).map((name) => read(other(`out/${name}`)));
  const first = await run();
  const before = files();
  const late = Object.entries(submitted([0, 1], (round, centre) => rows(round, centre + 50))).filter(
    ([path]) => path.includes("t-a"),
  );
  for (const [path, text] of late) writeFileSync(at(path), text);
  const second = await run();
  expect(files().map((text, round) => text === before[round])).toEqual([true, false]);
  const ofRound = ({ awaiting }) =>
    awaiting.filter(({ label }) => label.startsWith(week(0))).sort((a, b) => a.label.localeCompare(b.label));
  expect(ofRound(first).length).toBeGreaterThan(0);
  expect(ofRound(second)).toEqual(ofRound(first));
});
