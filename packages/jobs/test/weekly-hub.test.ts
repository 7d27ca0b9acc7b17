import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { advance, readLog, statusIn } from "@noregret/forecasters/internal";
import { readDatasets } from "@noregret/tables";
import { expect, test } from "vitest";
import { csv, HEADER, pathOf, rowsOf, submitted, week } from "../../tables/test/hubs.ts";
import { runBlend } from "../src/index.ts";
import { withExistingState } from "../src/state/state-file.ts";
import { folder } from "./folder.ts";

const upTo = (count) => [...Array(count).keys()];
const moving = (round, centre) => rowsOf(round, centre + (round % 5));

function truth(weeks, { targets = ["cases"], location = "06", revised = {} } = {}) {
  const lines = targets.flatMap((target) =>
    upTo(weeks).map((n) => [week(n), target, location, revised[n] ?? 11 + ((7 * n) % 9)].join()),
  );
  return { "target-data/time-series.csv": csv("date,target,location,observation", lines) };
}

const hubOf = (rounds, rows = moving, outcomes = {}) => ({
  ...submitted(upTo(rounds), rows),
  ...truth(rounds - 1, outcomes),
});

function contentsOf(store) {
  const { table, forecasts, status } = readLog(store);
  return { table, forecasts, status, scores: statusIn(store) };
}

/** A weekly job. Beside it runs a state that is given every round each time, and the two must learn the same. */
function weeklyJob() {
  const at = folder({});
  const whole = new Map();
  return async (files, settings = {}) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(at(`hub/${path}`)), { recursive: true });
      writeFileSync(at(`hub/${path}`), text);
    }
    const outcome = await runBlend({
      inputs: [at("hub")],
      state: at("job.db"),
      out: at("out.csv"),
      ...settings,
    });
    const datasets = await readDatasets([at("hub")], { allOutcomes: true, earlier: {}, ...settings });
    const closedBefore = Math.max(
      ...datasets.flatMap(({ table }) => [...table.origin.values].filter(Number.isFinite)),
    );
    const saved = await withExistingState(
      at("job.db"),
      false,
      ({ tables }, { storeOf }) =>
        new Map(tables.map(({ targetName }, t) => [targetName, contentsOf(storeOf(t))])),
    );
    for (const { table, identify, targetName } of datasets) {
      const store = whole.get(targetName) ?? new Map();
      whole.set(targetName, store);
      advance(table, store, { identify, closedBefore });
      expect(saved.get(targetName)).toEqual(contentsOf(store));
    }
    const notes = outcome.reading.notes.join("\n");
    const skipped = Number(/Not read again: (\d+)/.exec(notes)?.[1] ?? 0);
    const written = ["job.db", "out.csv"].map((name) => readFileSync(at(name), "latin1"));
    return { skipped, notes, written, changes: outcome.summary.state };
  };
}

test("settled rounds are not read again, and a repeated run leaves the same files", async () => {
  const run = weeklyJob();
  const first = await run(hubOf(16));
  expect(await run(hubOf(16))).toMatchObject({ skipped: 0, written: first.written });
  // The first round is read, as are the two that await an outcome and the eight before them.
  const next = await run(hubOf(17));
  expect(next.skipped).toBe(5);
  expect(await run(hubOf(17))).toMatchObject({ skipped: 5, written: next.written });
  expect((await run(hubOf(18))).skipped).toBe(6);
});

test("an old round is read again when a file is changed, added or spoiled", async () => {
  const run = weeklyJob();
  await run(hubOf(16));
  const changed = {
    [pathOf("t-a", 2)]: csv(HEADER, moving(2, 11)),
    [pathOf("t-d", 3)]: csv(HEADER, moving(3, 12)),
    [pathOf("t-b", 4)]: "nothing",
  };
  const faulty = expect.stringMatching(/faulty.*02-03-t-b/);
  expect(await run({ ...hubOf(17), ...changed })).toMatchObject({ skipped: 2, notes: faulty });
  expect(await run({ ...hubOf(18), ...changed })).toMatchObject({ skipped: 5, notes: faulty });
});

test("a revised outcome is learned, also where its rounds are not read", async () => {
  const run = weeklyJob();
  await run(hubOf(16));
  const { skipped, changes } = await run(hubOf(17, moving, { revised: { 3: 40, 12: 30 } }));
  expect(skipped).toBe(5);
  expect(new Set(changes.revisions.map(({ now }) => now))).toEqual(new Set([40, 30]));
});

test("a name keeps its earliest spelling", async () => {
  const rows = (round, centre) => [
    ...moving(round, centre),
    ...(round < 3 ? [] : rowsOf(round, centre, { location: round === 3 ? "El Paso" : "el-paso" })),
  ];
  const hub = (rounds) => {
    const [path, text] = Object.entries(truth(rounds - 1))[0];
    const more = upTo(rounds - 1).map((n) => `${week(n)},cases,el-paso,${n}\n`);
    return { ...hubOf(rounds, rows), [path]: text + more.join("") };
  };
  const run = weeklyJob();
  await run(hub(16));
  expect((await run(hub(17))).skipped).toBe(3);
});

test("a target that gets its first outcomes, or another choice of experts, has every round read", async () => {
  const rows = (round, centre) => [...moving(round, centre), ...rowsOf(round, centre, { target: "deaths" })];
  const both = { targets: ["cases", "deaths"] };
  const run = weeklyJob();
  await run(hubOf(16, rows), { experts: ["t-a", "t-b"] });
  expect((await run(hubOf(17, rows), { experts: ["t-a", "t-b", "t-c"] })).skipped).toBe(0);
  expect((await run(hubOf(18, rows, both), { experts: ["t-a", "t-b", "t-c"] })).skipped).toBe(0);
  expect((await run(hubOf(19, rows, both), { experts: ["t-a", "t-b", "t-c"] })).skipped).toBe(7);
});
