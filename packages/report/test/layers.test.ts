import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));

/** The folders that each may import from, besides itself. The files at the top, ".", say what a report is made from. */
const MAY_IMPORT = {
  format: [],
  ".": ["format"],
  wording: ["format", "."],
  text: ["format", ".", "wording"],
  html: ["format", ".", "wording"],
};

const folderOf = (file) => (file.includes(sep) ? file.split(sep)[0] : ".");

const IMPORTS = new Map(
  readdirSync(SOURCE, { recursive: true })
    .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts") && file !== "index.ts")
    .map((file) => [
      file,
      Array.from(readFileSync(join(SOURCE, file), "utf8").matchAll(/from "(\.[^"]+)"/g), ([, path]) =>
        relative(SOURCE, join(SOURCE, dirname(file), path)),
      ),
    ]),
);

test("imports between folders run one way", () => {
  const backwards = [...IMPORTS].flatMap(([file, imported]) =>
    imported
      .filter((other) => ![folderOf(file), ...MAY_IMPORT[folderOf(file)]].includes(folderOf(other)))
      .map((other) => `${file} imports ${other}`),
  );
  expect(IMPORTS.size).toBeGreaterThan(50);
  expect(backwards).toEqual([]);
});

test("no files import each other in a circle", () => {
  const left = new Map(IMPORTS);
  // A file can go once all that it imports has gone, so only circles, and what imports them, stay.
  for (let before = Infinity; left.size < before; ) {
    before = left.size;
    for (const [file, imported] of left) if (!imported.some((other) => left.has(other))) left.delete(file);
  }
  expect([...left.keys()]).toEqual([]);
});
