import { getBOMEncoding, labelToName, TextDecoder } from "@exodus/bytes/encoding-browser.js";
import type { InputError } from "@noregret/core";
import { LIMITS, requireWithin } from "../limits.ts";
import { printable } from "../words.ts";
import type { Bytes } from "./bytes.ts";
import { fileError } from "./errors.ts";

async function* decode({ name, head, chunks, encoding = "utf-8" }: Bytes): AsyncGenerator<string> {
  const decoder = new TextDecoder(getBOMEncoding(head) ?? encoding);
  // A legacy encoding accepts any bytes, and would silently garble the accents of a UTF-8 file. So the bytes are also
  // decoded as UTF-8, and the file is refused if that succeeds and finds accents.
  let unicode = decoder.encoding.startsWith("utf") ? undefined : new TextDecoder();
  let accented = false;
  for await (const chunk of chunks) {
    const asUnicode = unicode?.decode(chunk, { stream: true }) ?? "";
    if (asUnicode.includes("\ufffd")) unicode = undefined;
    accented ||= /\P{ASCII}/u.test(asUnicode);
    yield decoder.decode(chunk, { stream: true });
  }
  if (accented && unicode?.decode() === "") {
    const problem = `it reads as UTF-8, and \`encoding\`, given now or kept in a state, says ${labelToName(encoding)}. A file that is saved with a byte-order mark needs no \`encoding\`.`;
    throw fileError(name, "unknown-encoding", problem, [{ setting: "encoding", value: "utf-8" }]);
  }
  yield decoder.decode();
}

function notText({ name, encoding }: Bytes, piece: string): InputError {
  const binary = piece.includes("\0");
  if (encoding === undefined || binary)
    return fileError(
      name,
      "not-text",
      "it holds bytes that are not text. If it is a table, save it as CSV in UTF-8.",
    );
  const problem = `its encoding is not ${labelToName(encoding)}, and nothing in it says which it is. Name it, or save the file again as UTF-8.`;
  const western = {
    setting: "encoding",
    value: "windows-1252",
    when: "if it was saved on Windows in a Western European language",
  };
  const unicode = { setting: "encoding", value: "utf-8", when: "if it is that" };
  return fileError(name, "unknown-encoding", problem, [
    labelToName(encoding) === "UTF-8" ? western : unicode,
  ]);
}

/** The text in blocks of whole lines, each ended by `\n` whatever ended it in the file. */
export async function* lineBlocks(bytes: Bytes, longest: number = LIMITS.lineLength): AsyncGenerator<string> {
  const name = printable(bytes.name);
  let rest = "";
  let afterReturn = false;
  for await (const piece of decode(bytes)) {
    if (piece === "") continue;
    if (piece.includes("\0") || piece.includes("\ufffd")) throw notText(bytes, piece);
    let text: string = afterReturn ? piece.replace(/^\r*\n/, "") : piece;
    afterReturn = text.endsWith("\r");
    if (text.includes("\r")) text = text.replace(/\r{1,2}\n|\r/g, "\n");
    const end = text.lastIndexOf("\n") + 1;
    if (end > 0) {
      // Only the line that began earlier is copied. Joining makes a flat string, which is faster to scan.
      const first = rest === "" ? 0 : text.indexOf("\n") + 1;
      if (first > 0) yield [rest, text.slice(0, first)].join("");
      if (first < end) yield text.slice(first, end);
      rest = "";
    }
    rest += text.slice(end);
    requireWithin(rest.length, longest, "characters in a line", name);
  }
  if (rest !== "") yield `${rest}\n`;
}

/** All of the text at once, with `\n` after every line. */
export async function wholeText(bytes: Bytes): Promise<string> {
  let text = "";
  for await (const block of lineBlocks(bytes, LIMITS.wholeBytes)) {
    requireWithin(text.length + block.length, LIMITS.wholeBytes, "characters", printable(bytes.name));
    text += block;
  }
  return text;
}
