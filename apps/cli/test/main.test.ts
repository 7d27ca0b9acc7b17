import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { version } from "../package.json";
import { commandLine } from "../src/command-line.ts";
import { contents, names, panel, SEATTLE } from "./data.ts";
import { COMMAND, noregret, scratch, start } from "./run.ts";

const COMMANDS = [
  ...noregret(["--help"])
    .stdout.split("Examples:")[0]
    .matchAll(/^ {2}(?!help)([a-z]+) /gm),
].map(([, name]) => name);

test("the help lists every command", () => {
  expect(COMMANDS).toEqual([
    "blend",
    "compare",
    "status",
    "forget",
    "worker",
    "fit",
    "learn",
    "predict",
    "bounds",
    "divergence",
    "page",
    "demo",
  ]);
});

test("--version prints the version", () => {
  expect(noregret(["--version"])).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
});

test.each(["", ...COMMANDS])("the help of noregret %s ends with examples", (command) => {
  const { status, stdout } = noregret([command, "--help"].filter(Boolean));
  expect(status).toBe(0);
  expect(stdout).toMatch(/\nExamples:\n( {2}.*noregret .*\n)+$/);
});

test.each([
  [[]],
  [["blnd"]],
  [["blend"]],
  [["blend", "a.csv", "--rules"]],
  [["blend", "a.csv", "--jobs", "0"]],
])("the wrong call %j gets exit 2, and nothing on standard output", (args) => {
  expect(noregret(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining("help") });
});

test("control characters in names, paths and flags do not reach the terminal", () => {
  const name = "a\u001b[31m\u009b\u0007";
  const cwd = scratch({ "in.csv": `y,${name},b\n1,2,3\n2,3,4\n` });
  for (const args of [
    ["in.csv"],
    ["in.csv", "--json"],
    [name],
    ["in.csv", `--${name}`],
    ["in.csv", "--outcome", "z"],
  ]) {
    const { stdout, stderr } = noregret(["blend", ...args], { cwd });
    expect(stdout + stderr).toContain("[31m");
    expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  }
  expect(JSON.parse(noregret(["blend", "in.csv", "--json"], { cwd }).stdout).experts[0].name).toBe(name);
});

test.each(["--json", "--out=-"])("a closed pipe ends %s quietly", async (flag) => {
  const { child, ended } = start(["blend", SEATTLE, flag]);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
});

test("Ctrl-C ends a long computation, with no trace", async () => {
  const cwd = scratch({ "in.csv": panel(names("s", 400), 1000) });
  const { child, ended } = start(["blend", "-", "--jobs", "1", "--out", "out.csv"], { cwd });
  child.stdin.end(readFileSync(join(cwd, "in.csv")), () => setTimeout(() => child.kill("SIGINT"), 300));
  expect(await ended).toEqual({ status: null, signal: "SIGINT", stdout: "", stderr: "" });
  expect(readdirSync(cwd)).toEqual(["in.csv"]);
});

test.each(["SIGINT", "SIGTERM"])(
  "%s while writing leaves the old output and no temporary file",
  async (signal) => {
    const cwd = scratch({ "in.csv": panel(names("s", 200), 1000), "out.csv": "old" });
    const { child, ended } = start(
      ["blend", "in.csv", "--rule", "mean", "--out", "out.csv", "--weights", "w.csv"],
      { cwd },
    );
    const watcher = watch(cwd, () => {
      watcher.close();
      child.kill(signal);
    });
    expect(await ended).toMatchObject({ signal, stderr: "" });
    expect(contents(cwd)).toEqual({ "in.csv": expect.any(String), "out.csv": "old" });
  },
);

const hasScript = process.platform === "linux" && spawnSync("script", ["--version"]).status === 0;

test.skipIf(!hasScript)("long work shows a bar on a terminal, and nothing in a pipe", () => {
  const cwd = scratch();
  const words = commandLine([...COMMAND, "blend", "-"]).replace("noregret ", "");
  const slow = `(sleep 2; ${commandLine([SEATTLE]).replace("noregret", "cat")}) | ${words} >/dev/null`;
  const run = (...args: string[]) => spawnSync(args[0], args.slice(1), { cwd, encoding: "utf8" });
  expect(run("script", "-qec", slow, "/dev/null").stdout).toMatch(/(Reading|Blending) \[[=-]+\] \d+%/);
  expect(run("sh", "-c", slow)).toMatchObject({ status: 0, stderr: "" });
});

test("the command line in a report gives the shell the same words again", () => {
  const words = ["a b", "it's", "$(date)", "", "*.csv", "~", "line\nbreak", "--loss=pinball:0.9"];
  const { stdout } = spawnSync("sh", ["-c", `noregret() { printf '%s\\0' "$@"; }; ${commandLine(words)}`]);
  expect(String(stdout).split("\0").slice(0, -1)).toEqual(words);
});
