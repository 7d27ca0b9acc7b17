// Runs the manual. In each page, blocks with a title="name" are saved as files, and then, in order, every
// ts block is run as an ES module and every line of an sh block that starts with noregret is run in a shell.
// A text block right below an sh block must be what that prints, with a line of three dots for each part left out.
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

const within = (folder: string, recursive = false) =>
  readdirSync(join(ROOT, folder), { recursive }).map((name) => `${folder}/${name}`);
const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...[...within("docs", true), ...within("examples")].filter((path) => /^(?!docs\/api).*\.md$/.test(path)),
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
  [...read(page).matchAll(FENCED)].map(
    ({ 0: whole, 1: indent, 2: language, 3: title, 4: body, index, input }) => ({
      language,
      title,
      body: body.replace(new RegExp(`^${indent}`, "gm"), ""),
      hasOutput: /^\s*```text\n/.test(input.slice(index + whole.length)),
    }),
  );

/** The first part of what a page shows that was not printed, in that order and as whole lines. */
function notPrinted(shown: string, printed: string): string | undefined {
  let rest = `\n${printed}`;
  return shown.split(/^ *\.\.\.\n/m).find((part) => {
    const at = rest.indexOf(`\n${part}`);
    rest = rest.slice(at + part.length);
    return at < 0;
  });
}

test("output that a page shows must be printed, in that order", () => {
  expect(notPrinted("a\n...\nc\n", "a\nb\nc\nd\n")).toBeUndefined();
  expect(notPrinted("c\n...\na\n", "a\nb\nc\n")).toBe("a\n");
  expect(notPrinted("6.2\n", "16.2\n6.21\n")).toBe("6.2\n");
});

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
  for (const [at, { language, body, hasOutput }] of blocks.entries()) {
    const commands = language === "sh" ? (body.replaceAll("\\\n", " ").match(/^noregret\b.*/gm) ?? []) : [];
    const printed =
      language === "ts"
        ? run(body, process.execPath, "--input-type=module", "--eval", body)
        : commands.map((line) => run(line, "bash", "-o", "pipefail", "-c", line)).join("");
    if (hasOutput && ["sh", "ts"].includes(language))
      expect.soft(notPrinted(blocks[at + 1].body, printed), `${body}\nprints\n${printed}`).toBeUndefined();
  }
});

test.for(LANGUAGES)(
  "the function for $language blends, and raises our errors",
  { timeout: 600_000 },
  ({ language, command, needs, probe }, { skip }) => {
    const page = `docs/guides/${language}.md`;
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

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = (page: string) =>
  Array.from(
    read(page)
      .replace(FENCED, "")
      .matchAll(/^#+ (.*)/gm),
    ([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, "")
        .replaceAll(" ", "-"),
  );

test.each(PAGES)("the links of %s lead to files and headings", (page) => {
  const prose = read(page)
    .replace(FENCED, "")
    .replace(/`[^`\n]*`/g, "");
  const broken = [...prose.matchAll(/\]\((?![a-z]+:)([^)#]*)(?:#([^)]+))?/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return (
      !existsSync(join(ROOT, target)) ||
      (anchor && target.endsWith(".md") && !anchorsOf(target).includes(anchor))
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
