import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expectClose } from "@noregret/tooling/testing";
import { expect, test } from "vitest";
import { blendJson, contents, names, panel, refusal, rowsOf } from "./data.ts";
import { scratch } from "./run.ts";

const FILES = ["a.csv", "b.csv", "c.csv"];
const parts = () => scratch(Object.fromEntries(FILES.map((file) => [file, panel(names(file[0], 3), 60)])));
const visible = (cwd: string) => readdirSync(join(cwd, "out")).filter((name) => !name.startsWith("."));

test("each file is a panel of its own", () => {
  const cwd = parts();
  blendJson(cwd, ...FILES, "--out", "out");
  blendJson(cwd, "b.csv", "--out", "alone.csv");
  expect(rowsOf(cwd, "out", "b.csv")).toEqual(rowsOf(cwd, "alone.csv"));
});

test("with separate series, a file at a time gives the forecasts and the summary of one table", () => {
  const cwd = parts();
  const whole = blendJson(cwd, ...FILES, "--separate", "--out", "whole.csv");
  const merged = blendJson(cwd, ...FILES, "--separate", "--out", "out", "--weights", "weights");
  // A file in which no forecast was set aside has no column for that.
  const rows = FILES.flatMap((file) => rowsOf(cwd, "out", file)).map((row) => ({
    set_aside: "false",
    ...row,
  }));
  expect(rows).toEqual(rowsOf(cwd, "whole.csv"));
  expect(rowsOf(cwd, "weights", "c.csv")).toHaveLength(180);
  expect(merged.series).toEqual(whole.series);
  const figures = (result) => [
    result.scored,
    result.meanLoss,
    result.certificate.regret,
    result.significance.mean.interval,
  ];
  expectClose(figures(merged), figures(whole));
});

test("threads write the same bytes", () => {
  const cwd = parts();
  for (const jobs of ["1", "3"]) blendJson(cwd, ...FILES, "--jobs", jobs, "--out", jobs);
  expect(contents(cwd, "3")).toEqual(contents(cwd, "1"));
});

test("running again does only what is missing, changed or asked for differently", () => {
  const cwd = parts();
  const redone = (...flags: string[]) => {
    for (const file of visible(cwd)) utimesSync(join(cwd, "out", file), 0, 0);
    blendJson(cwd, ...FILES, "--out", "out", ...flags);
    return FILES.filter((file) => statSync(join(cwd, "out", file)).mtimeMs > 0);
  };
  const first = blendJson(cwd, ...FILES, "--out", "out");
  expect(redone()).toEqual([]);
  expect(blendJson(cwd, ...FILES, "--out", "out")).toEqual(first);
  rmSync(join(cwd, "out/a.csv"));
  writeFileSync(join(cwd, "out/b.csv"), "edited");
  expect(redone()).toEqual(["a.csv", "b.csv"]);
  writeFileSync(join(cwd, "c.csv"), panel(names("d", 3), 60));
  expect(redone()).toEqual(["c.csv"]);
  writeFileSync(join(cwd, "out/.a.csv.done"), "{");
  expect(redone()).toEqual(["a.csv"]);
  expect(redone("--rule", "eg")).toEqual(FILES);
});

test("a bad file and a missing one fail alone, by name", () => {
  const cwd = parts();
  writeFileSync(join(cwd, "b.csv"), `${panel(["b"], 60)}b,2001-01-01,1,2x,3,4\n`);
  const message = refusal(cwd, ...FILES, "d.csv", "--out", "out");
  expect(message).toMatch(/2 of 4 files failed:\n {2}b\.csv.*line 62.*\n {2}d\.csv.*no such file/);
  expect(visible(cwd)).toEqual(["a.csv", "c.csv"]);
});

test("a series that is split across files is an error, and leaves no output of theirs", () => {
  const cwd = parts();
  writeFileSync(join(cwd, "c.csv"), panel(["c0", "a1"], 60));
  expect(refusal(cwd, ...FILES, "--out", "out")).toMatch(
    /a\.csv: The series "a1" is split: it is also in c\.csv/,
  );
  expect(visible(cwd)).toEqual(["b.csv"]);
});

test("what needs one table is refused, and so is a folder that holds the inputs", () => {
  const cwd = parts();
  for (const flags of [["--pool"], ["--state", "state.json"], ["--report", "a.html"]]) {
    expect(refusal(cwd, ...FILES, "--out", "out", ...flags)).toContain(flags[0]);
  }
  expect(refusal(cwd, ...FILES, "--out", ".")).toContain("would overwrite the input");
  expect(readdirSync(cwd)).toEqual(FILES);
});

test("files without a series column are a series each, and outputs keep their folders", () => {
  const cwd = scratch();
  const files = ["north/part.csv.gz", "south/part.csv.gz"];
  for (const file of files) {
    mkdirSync(join(cwd, file, ".."));
    writeFileSync(join(cwd, file), gzipSync("y,a,b\n1,0,0.5\n"));
  }
  const { series, experts } = blendJson(cwd, ...files, "--loss", "log", "--out", "out");
  expect(series.map(({ name }) => name)).toEqual(files);
  expect(experts[0].meanLoss).toBe("Infinity");
  expect(rowsOf(cwd, "out/south/part.csv")).toEqual([{ y: "1", blend: "0.25" }]);
});
