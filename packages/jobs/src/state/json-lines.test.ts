import { expect, test } from "vitest";
import { parseInPieces } from "./json-lines.ts";

const series = (count) =>
  Array.from({ length: count }, (_, i) => ({ name: `é\u2028\n{${i}},`, rows: "x".repeat(999) }));
const STATE = {
  format: "noregret-state",
  habits: { series: ["store"], absent: undefined },
  series: series(3),
  otherTargets: [{ series: series(2) }, { series: [] }],
};

function* inPieces(text, size) {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** As earlier releases wrote it, with a series to a line. */
const WRITTEN = JSON.stringify(STATE).replaceAll('{"name"', '\n{"name"').replaceAll('"}]', '"}\n]');

test.each([
  ["as written", WRITTEN],
  ["on one line", JSON.stringify(STATE)],
  ["indented, with a mark and CRLF", `\ufeff${JSON.stringify(STATE, null, 2).replaceAll("\n", "\r\n")}`],
  [
    "with all series on one line",
    JSON.stringify(STATE).replace('[{"name', '[\n{"name').replace('],"other', '\n],"other'),
  ],
])("it is read back %s", (_, text) => {
  for (const size of [1, 7, 1e6]) expect(parseInPieces(inPieces(text, size))).toEqual(STATE);
});

test("one that is cut short at the end of a line is not JSON", () => {
  const lines = WRITTEN.split("\n");
  expect(() => parseInPieces(inPieces(lines.slice(0, 3).join("\n"), 99))).toThrow(SyntaxError);
});
