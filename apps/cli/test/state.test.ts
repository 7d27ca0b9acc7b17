import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, watch, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { blendJson, contents, panel, refusal, rowsOf, SEATTLE } from "./data.ts";
import { COMMAND, noregret, ROOT, scratch, start } from "./run.ts";

const [HEADER, ...DAYS] = readFileSync(SEATTLE, "utf8").trim().split("\n");
const RUN = ["in.csv", "--state", "job.db", "--out", "out.csv"];

/** The file on the morning of day `today`, from day `first` on: today's outcome is not known. */
function morning(first: number, today: number): string {
  return [HEADER, ...DAYS.slice(first, today), DAYS[today].replace(/,[^,]*/, ",")].join("\n");
}

function feed(cwd: string, text: string, ...flags: string[]) {
  writeFileSync(join(cwd, "in.csv"), text);
  return blendJson(cwd, ...RUN, ...flags);
}

const blends = (cwd: string) =>
  Object.fromEntries(rowsOf(cwd, "out.csv").map(({ date, blend }) => [date, blend]));

test.each([
  ["the new rows", (today: number) => today - 1],
  ["the whole growing file", () => 0],
])("feeding %s each morning gives the forecasts of one unbroken run", (_, first) => {
  const cwd = scratch({ "whole.csv": morning(0, 104) });
  const whole = blendJson(cwd, "whole.csv", "--out", "out.csv");
  const expected = blends(cwd);
  let last = feed(cwd, morning(0, 100));
  const issued = blends(cwd);
  for (let today = 101; today <= 104; today++) {
    last = feed(cwd, morning(first(today), today));
    expect(Object.keys(blends(cwd)).length).toBeLessThanOrEqual(2);
    Object.assign(issued, blends(cwd));
  }
  expect(issued).toEqual(expected);
  expect(last).toMatchObject({ scored: 104, awaiting: whole.awaiting, baselines: { bestConvex: null } });
  expect(last.meanLoss).toBeCloseTo(whole.meanLoss, 10);
});

test("running again learns nothing twice, and a row that awaits its outcome is blended again", () => {
  const cwd = scratch();
  const first = feed(cwd, morning(0, 50));
  const again = feed(cwd, morning(0, 50).replace(/[\d.]+$/, "12"));
  expect(again).toMatchObject({ scored: 50, meanLoss: first.meanLoss, state: { reblended: 1 } });
  expect(rowsOf(cwd, "out.csv")).toHaveLength(1);
  expect(again.awaiting).toEqual(blendJson(cwd, "in.csv").awaiting);
});

test("a pending forecast is in --out, last if it is overdue, also when today's file lacks its row", () => {
  const cwd = scratch();
  const [pending] = feed(cwd, morning(0, 50)).awaiting;
  const { awaiting } = feed(cwd, morning(51, 51));
  expect(awaiting).toEqual([expect.anything(), { ...pending, overdue: true }]);
  expect(awaiting).toMatchObject(
    rowsOf(cwd, "out.csv").map(({ date, blend }) => ({ label: date, forecast: Number(blend) })),
  );
});

test("an outcome may arrive in the truth file alone", () => {
  const cwd = scratch({ "truth.csv": "date,y\n2024-01-01,10\n" });
  feed(cwd, "date,a,b\n2024-01-01,9,12\n2024-01-02,9,12\n", "--truth", "truth.csv");
  writeFileSync(join(cwd, "truth.csv"), "date,y\n2024-01-02,11\n");
  expect(feed(cwd, "date,a,b\n2024-01-03,9,12\n", "--truth", "truth.csv").scored).toBe(2);
});

test("flags that are left out come from the state, and those that contradict it are refused", () => {
  const cwd = scratch();
  const flags = "--rule boa --loss absolute --delay 1 --outcome temp --ignore smoothed --missing -999".split(
    " ",
  );
  feed(cwd, morning(0, 50).replace("observed", "temp"), ...flags);
  const later = feed(
    cwd,
    morning(50, 52)
      .replace("observed", "temp")
      .replace(/[\d.]+$/, "-999"),
  );
  expect(later).toMatchObject({
    rule: "boa",
    loss: "absolute",
    scored: 52,
    state: { absent: ["reverting"] },
  });
  expect(later.experts.map(({ name }) => name)).not.toContain("smoothed");
  const before = contents(cwd);
  for (const flag of ["--rule eg", "--loss square", "--delay 2", "--outcome yesterday"]) {
    expect(refusal(cwd, ...RUN, ...flag.split(" "))).toMatch(/state/);
  }
  expect(contents(cwd)).toEqual(before);
});

test.each([[[]], [["--experts", "a,b,c"]]])(
  "experts are matched by name, and may leave (first run with %j)",
  (flags) => {
    const cwd = scratch();
    feed(cwd, "date,y,a,b,c\n2024-01-01,10,10,20,30\n", "--rule", "ml-poly", ...flags);
    expect(feed(cwd, "date,y,b,a\n2024-01-02,,20,10\n")).toMatchObject({
      awaiting: [{ forecast: 10 }],
      state: { absent: ["c"] },
    });
  },
);

test("a hub blended week by week gives the submissions of one run, each whole", () => {
  const cwd = scratch();
  const week = (n: number) => new Date(Date.UTC(2024, 0, 6 + 7 * n)).toISOString().slice(0, 10);
  const put = (path: string, lines: string[]) => {
    mkdirSync(dirname(join(cwd, "hub", path)), { recursive: true });
    writeFileSync(join(cwd, "hub", path), lines.join("\n"));
  };
  const flags = ["hub", "--model-id", "us-blend", "--rule", "ml-poly"];
  for (let round = 0; round < 5; round++) {
    for (const [model, bias] of Object.entries({ "a-near": 1, "b-far": 9 })) {
      const rows = [0, 1, 2].flatMap((h) =>
        [0.25, 0.5, 0.75].map((q) =>
          [week(round), h, week(round + h), "06", "quantile", q, 8 * q + round + h + bias].join(),
        ),
      );
      const header = "reference_date,horizon,target_end_date,location,output_type,output_type_id,value";
      put(`model-output/${model}/${week(round)}-${model}.csv`, [header, ...rows]);
    }
    const outcomes = Array.from({ length: round + 1 }, (_, n) => `${week(n - 1)},06,${n + 3}`);
    put("target-data/time-series.csv", ["target_end_date,location,observation", ...outcomes]);
    blendJson(cwd, ...flags, "--state", "job.db", "--out", "weekly");
  }
  blendJson(cwd, ...flags, "--out", "once");
  expect(readdirSync(join(cwd, "once"))).toHaveLength(5);
  expect(contents(cwd, "weekly")).toEqual(contents(cwd, "once"));
});

test("state needs a time column", () => {
  const cwd = scratch({ "in.csv": "y,a,b\n1,2,3\n" });
  expect(refusal(cwd, ...RUN)).toMatch(/time/);
  expect(readdirSync(cwd)).toEqual(["in.csv"]);
});

test("a damaged state is an error that names the file, and is left as it is", () => {
  const cwd = scratch();
  feed(cwd, morning(0, 50));
  const good = readFileSync(join(cwd, "job.db"));
  for (const bytes of ["", good.subarray(0, good.length / 2)]) {
    writeFileSync(join(cwd, "job.db"), bytes);
    const before = contents(cwd);
    expect(refusal(cwd, ...RUN)).toContain("Cannot use the state file job.db");
    expect(contents(cwd)).toEqual(before);
  }
});

test("a jump in time stops the run, and forget takes out rows that were let in", () => {
  const cwd = scratch();
  feed(cwd, morning(0, 50));
  const status = () => JSON.parse(noregret(["status", "job.db", "--json"], { cwd }).stdout);
  const { scored, lastOutcomeTime } = status();
  writeFileSync(join(cwd, "in.csv"), morning(51, 52).replaceAll(/^\d{4}/gm, "2204"));
  const before = contents(cwd);
  expect(refusal(cwd, ...RUN)).toMatch(/in\.csv.*mistyped.*--accept-gap/s);
  expect(contents(cwd)).toEqual(before);
  blendJson(cwd, ...RUN, "--accept-gap");
  expect(noregret(["forget", "job.db", "--since", "2204"], { cwd }).stdout).toContain(
    "Forgot 2 rows, 1 of them scored.",
  );
  expect(status()).toMatchObject({ scored, lastOutcomeTime, bytes: statSync(join(cwd, "job.db")).size });
});

// The larger limit leaves room for the journal, so the failure comes once the output is in place.
test.each([0, 1])(
  "a disk with room for the output and none for the state changes neither (%i)",
  (isLarge) => {
    const cwd = scratch();
    feed(cwd, morning(0, 50));
    writeFileSync(join(cwd, "in.csv"), morning(50, 900));
    const before = contents(cwd);
    const blocks = isLarge ? statSync(join(cwd, "job.db")).size / 512 + 16 : 128;
    const limited = ["-c", `ulimit -f ${blocks}; exec "$@"`, "sh", ...COMMAND, "blend", ...RUN];
    const { status, stderr } = spawnSync("sh", limited, { cwd, encoding: "utf8" });
    expect({ status, stderr }).toEqual({
      status: 1,
      stderr: expect.stringMatching(/^noregret: Cannot write job\.db: .*\n$/),
    });
    expect(contents(cwd)).toEqual(before);
  },
);

test("after a kill at any step of the writing, the next run ends with the same files", async () => {
  const cwd = scratch();
  feed(cwd, morning(0, 50));
  writeFileSync(join(cwd, "in.csv"), morning(0, 60));
  const before = contents(cwd);
  blendJson(cwd, ...RUN);
  const after = contents(cwd);
  let killed = 0;
  for (let step = 1; step <= 200; step *= 2) {
    for (const [name, text] of Object.entries(before)) writeFileSync(join(cwd, name), text, "latin1");
    const { child, ended } = start(["blend", ...RUN], { cwd });
    let events = 0;
    const watcher = watch(cwd, () => ++events === step && child.kill("SIGKILL"));
    if ((await ended).signal) killed++;
    watcher.close();
    expect([before["out.csv"], after["out.csv"]]).toContain(contents(cwd)["out.csv"]);
    blendJson(cwd, ...RUN);
    expect(contents(cwd)).toEqual(after);
  }
  expect(killed).toBeGreaterThan(0);
});

test.each([0, 50])(
  "a kill between the output and the state blocks nothing and loses nothing (from day %i)",
  (first) => {
    // The process kills itself as soon as the output is in place.
    const trap = `const fs = require("node:fs"), rename = fs.renameSync;
    fs.renameSync = (from, to) => { rename(from, to); process.kill(process.pid, "SIGKILL"); };
    require("node:module").syncBuiltinESMExports();`;
    const cwd = scratch({ "trap.cjs": trap });
    if (first > 0) feed(cwd, morning(0, first));
    writeFileSync(join(cwd, "in.csv"), morning(first, 60));
    expect(
      noregret(["blend", ...RUN], { cwd, env: { NODE_OPTIONS: "--require ./trap.cjs" } }).status,
    ).toBeNull();
    expect(readdirSync(cwd)).toContain(first > 0 ? "job.db-journal" : "job.db.lock");
    const issued = blends(cwd);
    rmSync(join(cwd, "out.csv"));
    expect(blendJson(cwd, ...RUN)).toMatchObject({ scored: 60, state: { newRows: first > 0 ? 10 : 61 } });
    expect(blends(cwd)).toEqual(issued);
    expect(readdirSync(cwd).sort()).toEqual(["in.csv", "job.db", "out.csv", "trap.cjs"]);
  },
);

test("runs at once on different series all end up in the state", async () => {
  const series = ["p", "q", "r", "s"];
  const cwd = scratch(Object.fromEntries(series.map((name) => [`${name}.csv`, panel([name], 500)])));
  const runs = series.map((name) =>
    start(["blend", `${name}.csv`, "--state", "job.db", "--out", `${name}-out.csv`], { cwd }),
  );
  for (const { ended } of runs) expect(await ended).toMatchObject({ status: 0, stderr: "" });
  for (const name of series) expect(rowsOf(cwd, `${name}-out.csv`)).toHaveLength(500);
  expect(blendJson(cwd, "p.csv", "--state", "job.db")).toMatchObject({
    scored: 2000,
    state: { newRows: 0 },
  });
});

test("a run that another overtakes does not replace that run's forecasts", async () => {
  const cwd = scratch();
  const text = panel(["s"], 20_000);
  const { child, ended } = start(["blend", "-", ...RUN.slice(1)], { cwd });
  // The text is larger than a pipe holds, so once it is taken the run has loaded the state and is reading.
  await new Promise((resolve) => child.stdin.write(text, resolve));
  feed(cwd, text);
  const first = contents(cwd);
  child.stdin.end();
  expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining("Another run") });
  expect(contents(cwd)).toEqual(first);
});

test.each([
  [
    "the classes",
    "date,result,m_H,m_A\n2024-01-02,A,0.5,0.5\n2024-01-03,,0.6,0.4\n",
    "date,result\n2024-01-03,H\n",
    { scored: 2 },
  ],
  [
    "the levels",
    "date,y,m_q0.1,m_q0.9\n2024-01-02,2,1,3\n2024-01-03,,1,3\n",
    "date,y\n2024-01-03,2\n",
    { scored: 2 },
  ],
  [
    "the order of day and month",
    "date,y,a\n31/01/2024,1,2\n01/02/2024,,2\n",
    "date,y,a\n01/02/2024,1,2\n",
    { scored: 2, awaiting: [] },
  ],
  [
    "a decimal comma",
    "date\ty\ta\n2024-01-01\t1,5\t2,5\n",
    "date\ty\ta\n2024-01-02\t\t1,250\n",
    { awaiting: [{ forecast: 1.25 }] },
  ],
  [
    "a decimal point",
    "date;y;a\n2024-01-01;1.5;2.5\n",
    "date;y;a\n2024-01-02;;1.250\n",
    { awaiting: [{ forecast: 1.25 }] },
  ],
  [
    "the series",
    "store,date,y,a\n06,2024-01-01,10,9\n06,2024-01-02,10,12\n",
    "store,date,y,a\n06,2024-01-02,10,12\n06,2024-01-03,,10\n6b,2024-01-03,,10\n",
    { awaiting: [{ label: "06, 2024-01-03" }, { label: "6b, 2024-01-03" }] },
  ],
  [
    "the row index",
    "X,date,y,a\n3,2024-01-01,1,2\n7,2024-01-02,1,2\n",
    "X,date,y,a\n9,2024-01-03,,2\n",
    { awaiting: [{ forecast: 2 }] },
  ],
])("the state remembers %s of the first file", (_, first, later, expected) => {
  const cwd = scratch();
  feed(cwd, first);
  expect(feed(cwd, later)).toMatchObject(expected);
});

// Written by format version 1, and never edited. Alone, next.csv could not be read: its outcome has an unusual
// name, -999 marks a missing one, and its dates could be either way round.
test("a version 1 file opens with its flags, and with what its first input settled", () => {
  const fixture = join(ROOT, "apps/cli/test/fixtures/state-v1");
  const cwd = scratch(contents(fixture));
  expect(blendJson(cwd, "next.csv", "--state", "state.json", "--out", "out.csv").scored).toBe(26);
  const [actual, expected] = ["out.csv", "expected.csv"].map((name) => rowsOf(cwd, name));
  expect(actual.map((row) => ({ ...row, blend: Number(row.blend) }))).toEqual(
    // Its first two rows are overdue, and so come last now.
    [...expected.slice(2), ...expected.slice(0, 2)].map((row) => ({
      ...row,
      blend: expect.closeTo(Number(row.blend), 10),
    })),
  );
});
