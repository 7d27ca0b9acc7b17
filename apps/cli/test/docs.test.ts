// Runs the manual. In each page, blocks with a title="name" are saved as files, and then, in order, every
// ts block is run as an ES module and every line of an sh block that starts with noregret is run in a shell.
// A page's python or r blocks are run as one script.
import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { commandLine } from "../src/command-line.ts";
import { COMMAND, ROOT, scratch } from "./run.ts";

const within = (folder: string) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);
const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...[...within("docs"), ...within("examples")].filter((path) => path.endsWith(".md")),
  ...[...within("packages"), "apps/cli"].map((folder) => `${folder}/README.md`),
];
const FENCED = /^( *)```(\w*)(?: +title="([^"]+)")?.*\n([\s\S]*?)^\1```/gm;
const read = (page: string) => readFileSync(join(ROOT, page), "utf8");

const PYTHON = process.env.NOREGRET_PYTHON ?? "python3";
const LANGUAGES = [
  {
    language: "python",
    command: PYTHON,
    needs: "Python with statsforecast 2 and pyarrow",
    probe: ["-c", "import pyarrow, statsforecast as s; assert int(s.__version__.split('.')[0]) >= 2"],
  },
  {
    language: "r",
    command: process.env.NOREGRET_RSCRIPT ?? "Rscript",
    needs: "R with jsonlite and fable",
    probe: ["-e", "library(jsonlite); library(fable)"],
  },
];

const blocksOf = (page: string) =>
  [...read(page).matchAll(FENCED)].map(([, indent, language, title, body]) => ({
    language,
    title,
    body: body.replace(new RegExp(`^${indent}`, "gm"), ""),
  }));

/** A folder like a user's project, with the examples, the built packages and `noregret` on the path. */
function project() {
  const cwd = scratch();
  cpSync(join(ROOT, "examples"), join(cwd, "examples"), { recursive: true });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(join(ROOT, "packages"), join(cwd, "node_modules/@noregret"));
  const bin = join(cwd, "node_modules/.bin");
  mkdirSync(bin);
  const shim = `#!/bin/sh\nexec ${commandLine(COMMAND).replace("noregret ", "")} "$@"\n`;
  writeFileSync(join(bin, "noregret"), shim, { mode: 0o755 });
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };
  return {
    save(name: string, content: string) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), content);
    },
    run(source: string, command: string, ...args: string[]) {
      const options = { cwd, env, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
      const { status, stdout, stderr } = spawnSync(command, args, options);
      expect.soft(status, `${source}\n${stderr}`).toBe(0);
      return stdout;
    },
  };
}

test.each(PAGES)("the commands and code of %s run", { timeout: 600_000 }, (page) => {
  const { save, run } = project();
  const blocks = blocksOf(page);
  for (const { title, body } of blocks) if (title) save(title, body);
  for (const { language, body } of blocks) {
    if (language === "ts") run(body, process.execPath, "--input-type=module", "--eval", body);
    if (language !== "sh") continue;
    for (const line of body.replaceAll("\\\n", " ").match(/^noregret\b.*/gm) ?? []) {
      run(line, "bash", "-o", "pipefail", "-c", line);
    }
  }
});

test.for(LANGUAGES)(
  "the function for $language blends, and raises our errors",
  { timeout: 600_000 },
  ({ language, command, needs, probe }, { skip }) => {
    const page = `docs/${language}.md`;
    if (spawnSync(command, probe).status !== 0) {
      console.warn(`${needs} is not installed, so the code of ${page} is skipped.`);
      skip();
    }
    const { save, run } = project();
    const code = blocksOf(page).filter((block) => block.language === language);
    const checks = read(`apps/cli/test/fixtures/round-trip.${language === "r" ? "R" : "py"}`);
    save("script", [...code.map(({ body }) => body), checks].join("\n"));
    const printed = run(page, command, "script");
    expect(printed).toContain("blend-lo-80");
    expect(printed).toContain("--outcome");
  },
);

test.each(PAGES)("the links of %s lead to files", (page) => {
  const links = [
    ...read(page)
      .replace(FENCED, "")
      .replace(/`[^`\n]*`/g, "")
      .matchAll(/\]\((?![a-z]+:|#)([^)#]+)/g),
  ];
  expect(
    links.map(([, path]) => path).filter((path) => !existsSync(join(ROOT, dirname(page), path))),
  ).toEqual([]);
});
