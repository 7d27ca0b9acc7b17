import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { createBlender, forecastTable, resume } from "@noregret/forecasters";
import { blendText } from "@noregret/report";
import { expectClose } from "@noregret/tooling/testing";
import Database from "libsql";
import { describe, expect, test } from "vitest";
import { csv, rowsOf, submitted, week } from "../../tables/test/hubs.ts";
import { runBlend, runForget, runPanel, runStatus } from "../src/index.ts";
import { withExistingState } from "../src/state/state-file.ts";
import { folder } from "./folder.ts";

const date = (n) => new Date(Date.UTC(2024, 0, 1 + n)).toISOString().slice(0, 10);
const upTo = (count) => [...Array(count).keys()];
const sales = (series, n) => 10 + series.length + ((7 * n) % 5);
const HEADER = "unique_id,ds,cutoff,y,arima,ets";

/** The rows that some series forecast after a day, two steps ahead, with the outcomes up to the day `known`. */
function issue(cutoff, names, known = cutoff) {
  return names.flatMap((series) =>
    [cutoff + 1, cutoff + 2].map((n) =>
      [
        series,
        date(n),
        date(cutoff),
        n <= known ? sales(series, n) : "",
        sales(series, n) + Math.sin(n),
        20,
      ].join(),
    ),
  );
}

/** A morning's file: today's issue, and the two before it with their outcomes. */
const morning = (today, names) =>
  [today - 2, today - 1, today].flatMap((cutoff) => (cutoff < 0 ? [] : issue(cutoff, names, today)));
const history = (today, names) => upTo(today + 1).flatMap((cutoff) => issue(cutoff, names, today));

function job(files) {
  const at = folder(files);
  const feed = (lines, settings, header = HEADER) => {
    writeFileSync(at("in.csv"), csv(header, lines));
    return runBlend({ inputs: [at("in.csv")], state: at("job.db"), out: at("out.csv"), ...settings });
  };
  const rows = (name = "out.csv") =>
    readFileSync(at(name), "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split(","));
  const all = () => readdirSync(at("")).map((name) => [name, readFileSync(at(name), "latin1")]);
  return { at, feed, rows, all };
}

describe("latest", () => {
  const latest = { latest: true };
  const keys = (rows) => rows.slice(1).map(([series, ds]) => `${series} ${ds}`);
  const expected = (today) => [1, 2].map((step) => `a ${date(today + step)}`);

  test("writes today's issue, although an earlier file had a mistyped cutoff", async () => {
    const { feed, rows } = job();
    const typo = `a,${date(6)},${date(25)},,11,20`;
    await feed([...history(5, ["a"]), typo]);
    for (const lines of [morning(6, ["a"]), [...history(7, ["a"]), typo]]) {
      await feed(lines, latest);
      expect(keys(rows())).toEqual(expected(lines.includes(typo) ? 7 : 6));
    }
  });

  test.each([[{}], [{ state: undefined }]])("gives a discontinued item no order (%j)", async (settings) => {
    const { feed, rows } = job();
    for (const today of [5, 205])
      await feed([...history(5, ["gone"]), ...history(today, ["a"])], { ...latest, ...settings });
    expect(keys(rows())).toEqual(expected(205));
  });

  test("without cutoffs, leaves out a series that has ended, and keeps a month that has not", async () => {
    const { feed, rows } = job();
    const line = (series, n, isKnown) =>
      [series, date(n), isKnown ? sales(series, n) : "", sales(series, n) + Math.sin(n), 20].join();
    const lines = [
      ...upTo(76).map((n) => line("a", n, n < 75)),
      ...upTo(9).map((n) => line("gone", n, n < 8)),
      ...[0, 31, 60].map((n) => line("month", n, n < 60)),
    ];
    await feed(lines, { ...latest, state: undefined }, "unique_id,ds,y,arima,ets");
    expect(keys(rows())).toEqual([`a ${date(75)}`, `month ${date(60)}`]);
  });
});

test("the export has every row with what was issued and its outcome, and blends as the log does", async () => {
  const { at, feed, rows } = job();
  const issued = new Map();
  for (const today of upTo(8)) {
    await feed(morning(today, ["a", "bb"]), { level: [80], latest: true });
    for (const [series, ds, cutoff, _, ...made] of rows().slice(1))
      issued.set([series, ds, cutoff].join(), made.slice(0, 3));
  }
  await runStatus({ state: at("job.db"), out: at("log.csv") });
  const [header, ...logged] = rows("log.csv");
  expect(header.join()).toBe(`${HEADER},blend,blend-lo-80,blend-hi-80`);
  expect(logged.map((row) => row.slice(0, 6).join()).sort()).toEqual(history(7, ["a", "bb"]).sort());
  expect(new Map(logged.map((row) => [row.slice(0, 3).join(), row.slice(6)]))).toEqual(issued);
});

test("forget takes rows out, unless it is a dry run or names no series of the state", async () => {
  const { at, feed, all } = job();
  await feed(history(9, ["a", "bb"]));
  const [state, before] = [at("job.db"), all()];
  expect(await runForget({ state, series: ["bb"], dryRun: true })).toMatchObject({
    rows: 20,
    series: ["bb"],
    written: [],
  });
  await expect(runForget({ state, series: ["b"] })).rejects.toThrow('no series "b". It has "a", "bb".');
  await expect(runForget({ state })).rejects.toThrow(/Say which rows/);
  expect(await runForget({ state, since: 2030 })).toMatchObject({ rows: 0, written: [] });
  expect(all()).toEqual(before);
  await runForget({ state, series: ["bb"] });
  const next = await feed(morning(10, ["a"]), { latest: true });
  const alone = await feed(history(10, ["a"]), { state: undefined });
  expect(next.awaiting.slice(-2)).toEqual(alone.awaiting.slice(-2));
  expect(next.summary.series.map(({ name }) => name)).toEqual(["a"]);
});

test("keep is remembered, and stops the file from growing", async () => {
  const { at, feed } = job();
  const sizes = [];
  await feed(history(100, ["a", "bb"]), { keep: 5, rule: "ml-poly" });
  for (const today of upTo(8).map((n) => 160 + 60 * n)) {
    for (const lines of [history(today, ["a", "bb"]), morning(today + 1, ["a", "bb"])]) await feed(lines);
    sizes.push(statSync(at("job.db")).size);
  }
  expect(Math.max(...sizes.slice(4))).toBeLessThan(1.1 * Math.max(...sizes.slice(0, 4)));
});

test("an hourly job without offsets keeps both of the hours that October repeats", async () => {
  const { feed } = job();
  const hours = ["00", "01", "02", "02", "03", "04"];
  const line = (n, now) => [`2024-10-27 ${hours[n]}:00`, n < now ? 10 + n : "", 10.5 + n, 12 + n].join();
  for (const now of upTo(6).slice(1)) {
    const { summary } = await feed(
      [line(now - 1, now), line(now, now)],
      { delay: 0 },
      "time,actual,arima,ets",
    );
    expect([summary.scored, summary.state.revisions]).toEqual([now, []]);
  }
});

test("a file that is no state is named as what it is, and left alone", async () => {
  const { at, feed, all } = job();
  await feed(history(3, ["a"]));
  const good = readFileSync(at("job.db"));
  const other = folder()("other.db");
  new Database(other).exec("CREATE TABLE notes (text)");
  const flipped = Buffer.from(good);
  flipped[good.indexOf('"settings"')] ^= 1;
  for (const [bytes, message] of [
    ["", /is empty/],
    ["\n", /is empty/],
    ["{}", /not a noregret state/],
    [good.subarray(0, 200), /damaged or cut short/],
    [good.subarray(0, good.length - 4096), /damaged/],
    [flipped, /does not match its checksum/],
    [Buffer.from(good).fill(9, 63, 64), /Upgrade noregret/],
    [readFileSync(other), /a database, but not a noregret state/],
    [JSON.stringify(createBlender({ experts: ["a"] }).save()), /is a saved blender/],
  ]) {
    writeFileSync(at("job.db"), bytes);
    const before = all();
    await expect(feed(history(3, ["a"]))).rejects.toThrow(
      new RegExp(`Cannot use the state file .*job.db.*${message.source}`),
    );
    expect(all()).toEqual(before);
  }
});

test("a run that had to wait for another does not replace that run's forecasts", async () => {
  const { at, feed } = job();
  await feed(history(3, ["a"]));
  let waiting: Promise<unknown>;
  await withExistingState(at("job.db"), true, async (saved, { commit }) => {
    waiting = feed(morning(4, ["a"])).catch((error) => error);
    await setTimeout(300);
    return commit(saved, [{ path: at("out.csv"), chunks: "theirs" }]);
  });
  expect([(await waiting).code, readFileSync(at("out.csv"), "utf8")]).toEqual(["concurrent-run", "theirs"]);
});

test("the JSON that resume gives goes on as a file", async () => {
  const table = forecastTable({
    time: [date(0), date(1)],
    outcomes: [10, null],
    experts: { arima: [9, 9], ets: [12, 12] },
  });
  const { feed } = job({ "job.db": JSON.stringify(resume(table, undefined).state) });
  expect((await feed([`${date(1)},11,9,12`], {}, "date,y,arima,ets")).summary.scored).toBe(2);
});

// This file was written by format 3 from `history(12, ["a", "bb"])` under ml-poly, with `level` 80 and `keep` 6.
test("a state of the present format opens whole, and goes on as one run would", async () => {
  const { feed } = job({ "job.db": readFileSync(new URL("fixtures/states-v3/job.db", import.meta.url)) });
  const lines = history(14, ["a", "bb"]);
  const resumed = await feed(lines, { latest: true });
  const unbroken = await feed(lines, { state: undefined, rule: "ml-poly", level: [80] });
  const numbers = ({ summary, awaiting }) => [
    summary.scored,
    summary.meanLoss,
    ...awaiting.slice(-4).flatMap(({ quantiles }) => quantiles),
  ];
  expectClose(numbers(resumed), numbers(unbroken));
});

describe("migrating", () => {
  function earlier() {
    const made = job();
    cpSync(fileURLToPath(new URL("fixtures/states-v2/daily-panel", import.meta.url)), made.at(""), {
      recursive: true,
    });
    const run = (settings) =>
      runBlend({
        inputs: [made.at("next.csv")],
        state: made.at("state.json"),
        out: made.at("out.csv"),
        ...settings,
      });
    return { ...made, run };
  }

  test("keeps the old file beside the new one, as private as it was", async () => {
    const { at, run } = earlier();
    chmodSync(at("state.json"), 0o600);
    const old = readFileSync(at("state.json"));
    expect((await run()).written).toContain(at("state.json.format-2.json"));
    expect(readFileSync(at("state.json.format-2.json"))).toEqual(old);
    expect(readFileSync(at("state.json"), "latin1")).toMatch(/^SQLite/);
    expect(["state.json", "state.json.format-2.json"].map((name) => statSync(at(name)).mode & 0o777)).toEqual(
      [0o600, 0o600],
    );
  });

  test("changes nothing if it fails, or is only a look or a dry run", async () => {
    const { at, run, all } = earlier();
    const before = all();
    await expect(run({ loss: "pinball:0.9" })).rejects.toThrow(/saved state was made with/);
    await runStatus({ state: at("state.json") });
    await run({ dryRun: true, out: undefined });
    expect(all()).toEqual(before);
  });

  test("gives an export under the user's headings, also of rows that were kept without their cells", async () => {
    const { at, rows } = earlier();
    await runStatus({ state: at("state.json"), out: at("log.csv") });
    const [header, ...logged] = rows("log.csv");
    expect(header.slice(0, 4)).toEqual(["unique_id", "ds", "cutoff", "y"]);
    expect(logged.filter((row) => row.slice(0, 3).includes(""))).toEqual([]);
  });
});

describe("a hub", () => {
  const hub = (rounds, targets) => ({
    ...submitted(rounds, (round, centre) => targets.flatMap((target) => rowsOf(round, centre, { target }))),
    "target-data/time-series.csv": csv(
      "date,target,location,observation",
      targets.map((target) => `${week(0)},${target},06,11`),
    ),
  });

  test("may pause for a summer", async () => {
    const state = folder()("job.db");
    await runBlend({ inputs: [folder(hub([0, 1, 2], ["cases"]))("")], state });
    expect(
      (await runBlend({ inputs: [folder(hub([60], ["cases"]))("")], state })).summary.state.newRows,
    ).toBeGreaterThan(0);
  });

  test("is asked for its target once it has two, if its state does not name it", async () => {
    const state = folder()("job.db");
    await runBlend({ inputs: [folder(hub([0], ["cases"]))("")], state });
    await withExistingState(state, true, (saved, { commit }) =>
      commit({ ...saved, tables: [{ habits: saved.tables[0].habits }] }),
    );
    const inputs = [folder(hub([0, 1], ["cases", "deaths"]))("")];
    await expect(runBlend({ inputs, state })).rejects.toThrow(/does not say which/);
    expect((await runBlend({ inputs, state, target: "cases" })).summary.state.resumed).toBe(true);
  });
});

test("with a folder of outputs, each input has a state of its own", async () => {
  const at = folder();
  const parts = { "north.csv": ["a", "bb"], "south.csv": ["ccc"] };
  const alone = Object.values(parts).map(() => job());
  let [outcome, apart] = [];
  for (const today of [50, 51, 51]) {
    const lines = (names) => (today === 50 ? history : morning)(today, names);
    for (const [name, names] of Object.entries(parts)) writeFileSync(at(name), csv(HEADER, lines(names)));
    outcome = await runPanel({
      inputs: Object.keys(parts).map(at),
      out: at("out"),
      state: at("states"),
      jobs: 1,
    });
    apart = await Promise.all(Object.values(parts).map((names, p) => alone[p].feed(lines(names))));
    for (const [p, name] of Object.keys(parts).entries())
      expect(readFileSync(at(`out/${name}`))).toEqual(readFileSync(alone[p].at("out.csv")));
  }
  expect(Object.keys(parts).every((name) => existsSync(at(`states/${name}.db`)))).toBe(true);
  const { scored, state } = outcome.summary;
  expect([scored, outcome.significance.mean.rounds, state.repeats.newRows]).toEqual([303, 303, 6]);
  const weeks = apart.map(({ summary }) => summary.state.week);
  expectClose(state.week.meanLoss, (2 * weeks[0].meanLoss + weeks[1].meanLoss) / 3);
  expect(blendText(outcome)).toContain("Repeated run");
});
