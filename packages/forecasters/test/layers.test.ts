import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));

/** Each folder may import only from itself and from those before it. */
const LAYERS =
  "table losses memory rules learners intervals stages recipes schedule engine oracles evaluate blend state theory".split(
    " ",
  );

const layerOf = (path) => LAYERS.indexOf(relative(SOURCE, path).split(sep)[0]);

test("imports between folders run one way", () => {
  const files = readdirSync(SOURCE, { recursive: true })
    .filter((name) => name.includes(sep) && name.endsWith(".ts") && !name.endsWith(".test.ts"))
    .map((name) => join(SOURCE, name));
  const backwards = files.flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/from "(\.[^"]+)"/g)]
      .map(([, path]) => layerOf(join(dirname(file), path)))
      .filter((layer) => layer < 0 || layer > layerOf(file))
      .map((layer) => `${relative(SOURCE, file)} imports from ${LAYERS[layer]}`),
  );
  expect(files.length).toBeGreaterThan(100);
  expect(backwards).toEqual([]);
});
