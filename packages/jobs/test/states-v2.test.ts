import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expectClose } from "@noregret/tooling/testing";
import { expect, onTestFinished, test } from "vitest";
import { runBlend, runStatus, statusJson } from "../src/index.ts";

// Format 2 wrote these states, and they are never edited. Each has the rows that follow, with the forecasts and
// totals that the release which wrote it gave for them.
const FIXTURES = fileURLToPath(new URL("fixtures/states-v2", import.meta.url));

/** The cells of a CSV file, with numbers rounded to the digits that must agree. */
const cellsOf = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) =>
      line.split(",").map((cell) => (/^-?[\d.]+$/.test(cell) ? Number(cell).toPrecision(10) : cell)),
    );

test.each(readdirSync(FIXTURES))(
  "a state of format 2 opens whole, and goes on as it would have: %s",
  async (name) => {
    const folder = mkdtempSync(join(tmpdir(), "noregret-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    cpSync(join(FIXTURES, name), folder, { recursive: true });
    const [input, state, out] = ["next.csv", "state.json", "out.csv"].map((file) => join(folder, file));
    const expected = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));
    const totals = (found) => [found.scored, found.meanLoss, found.mean ?? found.baselines.mean];

    const status = statusJson(await runStatus({ state }));
    expectClose([...totals(status), status.awaiting], [...totals(expected.status), expected.status.awaiting]);
    const { summary } = await runBlend({ inputs: [input], state, out });
    expectClose(totals(summary), totals(expected));
    // The scale of intervals no longer learns from rough rows, and this state still awaits the outcomes of some.
    const isMended = (column) => name === "daily-panel" && /^blend-(lo|hi)-/.test(column);
    const near = (cell) => expect.toSatisfy((got) => Math.abs(got / cell - 1) < 0.002);
    const [header, ...rows] = cellsOf(join(folder, "expected.csv"));
    expect(cellsOf(out)).toEqual([
      header,
      ...rows.map((row) => row.map((cell, k) => (isMended(header[k]) ? near(cell) : cell))),
    ]);
  },
);
