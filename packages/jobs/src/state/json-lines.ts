// A JSON state of many series is longer than any string may be. So earlier releases wrote it with one series to a
// line, and it is read a line at a time. It is one JSON document all the same.

const NEWLINE = 10;
/** Stands in the rest of the document for a line that has been parsed. */
const LINE = "$line";

function* linesOf(pieces: Iterable<Buffer>): Generator<string> {
  let begun: Buffer[] = [];
  for (const piece of pieces) {
    let start = 0;
    for (let end = piece.indexOf(NEWLINE); end >= 0; start = end + 1, end = piece.indexOf(NEWLINE, start)) {
      yield Buffer.concat([...begun, piece.subarray(start, end)]).toString();
      begun = [];
    }
    begun.push(piece.subarray(start));
  }
  yield Buffer.concat(begun).toString();
}

function wholeObject(text: string): object | undefined {
  try {
    return text.startsWith("{") && text.endsWith("}") ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Parses any JSON, however it is laid out. A line that holds a whole object is parsed by itself. Undefined if blank. */
export function parseInPieces(pieces: Iterable<Buffer>): unknown {
  const objects: object[] = [];
  const rest: string[] = [];
  for (const line of linesOf(pieces)) {
    // `trim` also takes off the byte-order mark that an editor may have added.
    const text = line.trim();
    const comma = text.endsWith(",") ? "," : "";
    const object = wholeObject(comma ? text.slice(0, -1) : text);
    rest.push(object ? `{"${LINE}":${objects.push(object) - 1}}${comma}` : text);
  }
  const frame = rest.join("\n").trim();
  return frame === "" ? undefined : JSON.parse(frame, (_, value) => objects[value?.[LINE]] ?? value);
}
