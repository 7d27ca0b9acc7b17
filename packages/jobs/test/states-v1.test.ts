import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expectClose } from "@noregret/tooling/testing";
import { expect, onTestFinished, test } from "vitest";
import { runBlend } from "../src/index.ts";

// Format 1 wrote these states, and they are never edited. Each has the rows that follow, with the forecasts and
// totals that the release which wrote it gave for them.
const FIXTURES = fileURLToPath(new URL("fixtures/states-v1", import.meta.url));

const cellsOf = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
const near = (cell) =>
  cell === "" || Number.isNaN(Number(cell))
    ? cell
    : expect.toSatisfy((got) => Math.abs(got - cell) <= 1e-9 * Math.abs(cell));

function jobFor(name) {
  const folder = mkdtempSync(join(tmpdir(), "noregret-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(FIXTURES, name), folder, { recursive: true });
  return {
    inputs: [join(folder, "next.csv")],
    state: join(folder, "state.json"),
    out: join(folder, "out.csv"),
  };
}

const UNGUARDED = readdirSync(FIXTURES).filter((name) => name !== "guard");

test.each(UNGUARDED)("a state of format 1 goes on as it would have: %s", async (name) => {
  const [job, folder] = [jobFor(name), join(FIXTURES, name)];
  const { summary } = await runBlend(job);
  const { scored, meanLoss, mean } = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));
  const totals = (found) => [found.scored, found.meanLoss, found.baselines.mean];
  expectClose(totals(summary), [scored, meanLoss, mean]);
  expect(cellsOf(job.out).sort()).toEqual(
    cellsOf(join(folder, "expected.csv"))
      .sort()
      .map((row) => row.map(near)),
  );
  expect(readFileSync(`${job.state}.format-1.json`)).toEqual(readFileSync(join(folder, "state.json")));
  expectClose(totals((await runBlend(job)).summary), [scored, meanLoss, mean]);
});

test("a state of format 1 keeps its members, and its guard goes on as the new one", async () => {
  const job = jobFor("guard");
  const { summary } = await runBlend(job);
  expect(summary.state.earlierDefault).toBe(true);
  const [ours, theirs] = [job.out, join(FIXTURES, "guard/expected.csv")].map((path) =>
    cellsOf(path)
      .map((row, _, [header]) => Number(row[header.indexOf("blend")]))
      .slice(1),
  );
  // The pending row has a gross forecast too, which the old guard replaced and the new one does not learn from.
  expect(summary.exceptions.guarded).toEqual([4]);
  expect(ours[0]).toBe(theirs[0]);
  expectClose(ours, theirs, 0.02);
});

test.each(["block-delay", "block-day-delay", "block-week", "hourly", "rule-eg"])(
  "a row that awaited its outcome in format 1 is blended again, and keeps its place: %s",
  async (name) => {
    const folder = mkdtempSync(join(tmpdir(), "noregret-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    cpSync(join(FIXTURES, name), folder, { recursive: true });
    const [input, state, out] = ["next.csv", "state.json", "out.csv"].map((file) => join(folder, file));
    const feed = async (rows) => {
      writeFileSync(input, rows.join("\n"));
      return (await runBlend({ inputs: [input], state, out })).summary.state;
    };
    const [header, ...rows] = cellsOf(input);
    const [{ pending }] = JSON.parse(readFileSync(state, "utf8")).streams;
    const last = rows[pending.filter(({ outcome }) => outcome === null).length - 1].with(1, "");
    expect(await feed([header, last.with(2, Number(last[2]) + 3)])).toMatchObject({ reblended: 1 });
    expect(await feed([header, last])).toMatchObject({ reblended: 1 });
    await feed([header, ...rows]);
    expect(cellsOf(out)).toEqual(cellsOf(join(folder, "expected.csv")).map((row) => row.map(near)));
  },
);
