import { readdirSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { bundledLibraries, cli, libraries, ROOT, readPackage } from "../scripts/workspace.js";

const MAY_IMPORT = {
  core: [],
  kernels: ["core"],
  processes: ["core"],
  decisions: ["core", "processes"],
  forecasters: ["core", "kernels"],
  tables: ["core", "kernels", "forecasters"],
  report: ["core", "processes", "decisions", "forecasters"],
  jobs: ["core", "processes", "decisions", "forecasters", "tables", "report"],
  queue: ["core", "forecasters", "jobs"],
};
const BROWSER_SAFE = ["core", "kernels", "processes", "decisions", "forecasters"];

const isOurs = (name: string) => name.startsWith("@noregret/");
const short = (name: string) => name.replace("@noregret/", "");
const thirdParty = ({ dependencies = {} }) => Object.entries(dependencies).filter(([name]) => !isOurs(name));

function sourceFiles(folder: string): string[] {
  return readdirSync(join(folder, "src"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !/\.test\.ts$|(^|[\\/])testing[\\/.]/.test(file))
    .map((file) => join(folder, "src", file));
}

/** What a file imports, types included: packages by their specifier, and files by their absolute path. */
function importsIn(file: string): string[] {
  return ts
    .preProcessFile(readFileSync(file, "utf8"), true, true)
    .importedFiles.map(({ fileName }) =>
      fileName.startsWith(".") ? resolve(dirname(file), fileName) : fileName,
    );
}

/** The packages that a folder's source imports. A relative path that leaves the folder counts as one. */
function importsOf(folder: string): string[] {
  const names = sourceFiles(folder)
    .flatMap(importsIn)
    .flatMap((name) => {
      if (!isAbsolute(name)) return name.split("/", name.startsWith("@") ? 2 : 1).join("/");
      return relative(folder, name).startsWith("..") ? name : [];
    });
  return [...new Set(names)];
}

/** The pieces of text in a file's strings and templates. */
function stringsIn(file: string): string[] {
  const texts: string[] = [];
  function visit(node: ts.Node): void {
    if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) texts.push(node.text);
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest));
  return texts;
}

describe.each(libraries())("$name", ({ name, folder, dependencies = {} }) => {
  const imports = importsOf(folder);

  test("depends only on the layers below it", () => {
    const ours = [...imports, ...Object.keys(dependencies)].filter(isOurs).map(short);
    expect(ours.filter((other) => !MAY_IMPORT[short(name)].includes(other))).toEqual([]);
  });

  test("imports only what it declares, and Node only outside the mathematics", () => {
    const allowsNode = !BROWSER_SAFE.includes(short(name));
    const undeclared = imports.filter(
      (other) => !(other.startsWith("node:") ? allowsNode : other in dependencies),
    );
    expect(undeclared).toEqual([]);
  });

  test("spells no flag, which is for the command line to do", () => {
    // A variable of a style sheet looks like a flag, but follows `var(`, comes before a colon, or is the numbered `--c`.
    const flag = /(?<![\w-]|var\()--(?:[a-z][a-z-]+(?![\w:-])|$)/;
    const spelled = sourceFiles(folder).flatMap((file) =>
      stringsIn(file)
        .filter((text) => flag.test(text))
        .map((text) => `${relative(folder, file)}: ${text}`),
    );
    expect(spelled).toEqual([]);
  });
});

/** The folders and top files of a package, each of which may import only from itself and from those before it. */
const LAYERS = {
  tables:
    "words.ts limits.ts reading.ts conventions.ts options.ts known-options.ts cells source read-text.ts roles output " +
    "hub-config.ts dataset.ts layouts hub write read-table.ts read-column.ts read-excerpt.ts read-forecasts.ts " +
    "portable.ts node internal.ts index.ts",
};

test.each(Object.entries(LAYERS))("imports within %s run one way", (name, order) => {
  const folder = join(ROOT, "packages", name);
  const layerOf = (file) => order.split(" ").indexOf(relative(join(folder, "src"), file).split(sep)[0]);
  const backwards = sourceFiles(folder).flatMap((file) =>
    importsIn(file)
      .filter((other) => isAbsolute(other) && !(layerOf(other) >= 0 && layerOf(other) <= layerOf(file)))
      .map((other) => `${relative(folder, file)} imports ${relative(folder, other)}`),
  );
  expect(backwards).toEqual([]);
});

test.each([...libraries(), cli()])("no files of $name import each other in a circle", ({ folder }) => {
  const left = new Map(sourceFiles(folder).map((file) => [file, importsIn(file)]));
  // A file can go once all that it imports has gone, so only circles, and what imports them, stay.
  for (let before = Infinity; left.size < before; ) {
    before = left.size;
    for (const [file, imported] of left) if (!imported.some((other) => left.has(other))) left.delete(file);
  }
  expect([...left.keys()].map((file) => relative(folder, file))).toEqual([]);
});

test("the CLI lists what its bundled libraries need, in their ranges, and what it imports itself", () => {
  const needed = bundledLibraries().flatMap(thirdParty);
  expect(Object.entries(cli().dependencies)).toEqual(expect.arrayContaining(needed));
  const own = importsOf(cli().folder).filter((name) => !isOurs(name) && !name.startsWith("node:"));
  const names = new Set([...needed.map(([name]) => name), ...own]);
  expect(Object.keys(cli().dependencies).sort()).toEqual([...names].sort());
});

test("the root, which an install from git gets, lists the same as the CLI", () => {
  expect(readPackage(ROOT).dependencies).toEqual(cli().dependencies);
  expect(readFileSync(join(ROOT, "package.json"), "utf8")).not.toContain("workspace:");
});

test("the lockfile holds no registry address", () => {
  const lines = readFileSync(join(ROOT, "pnpm-lock.yaml"), "utf8").split("\n");
  expect(lines.filter((line) => /tarball:|:\/\//.test(line) && !/^\s*deprecated:/.test(line))).toEqual([]);
});
