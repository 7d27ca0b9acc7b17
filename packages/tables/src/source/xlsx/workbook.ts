import { unzipSync } from "fflate";
import { DAY } from "../../cells/calendar.ts";
import { LIMITS, requirePacking, requireWithin } from "../../limits.ts";
import { fileError } from "../errors.ts";
import { CellText, parseElements, parseXml } from "./xml.ts";

/** How a style shows a number. A `clock` is a time of day, or a duration. */
export type NumberKind = "number" | "date" | "clock";

/** What the sheets of a workbook share. The parts and their names are those of ECMA-376. */
export interface Workbook {
  sheets: { name: string; xml(): Uint8Array }[];
  strings: string[];
  styles: NumberKind[];
  /** The time of day 0. */
  epoch: number;
}

/** Of the built-in formats, 27 to 36 and 50 to 58 are East Asian, and 71 to 81 are Thai. */
function builtInKind(id: number): NumberKind {
  const within = (...ranges: [number, number][]): boolean =>
    ranges.some(([from, to]) => id >= from && id <= to);
  if (within([18, 21], [32, 33], [45, 47], [75, 76], [78, 80])) return "clock";
  return within([14, 22], [27, 36], [50, 58], [71, 81]) ? "date" : "number";
}

function kindOfCode(code: string): NumberKind {
  // Quoted and escaped text, padding, colours and locales are no part of the pattern.
  const pattern = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general/gi, "");
  if (/[#?]|(?<![.,]0*)0/.test(pattern)) return "number";
  return /[dy]|^[^hs]*m[^hs]*$/i.test(pattern) ? "date" : /[hs]/i.test(pattern) ? "clock" : "number";
}

function parseStyles(xml: Uint8Array | undefined): NumberKind[] {
  const elements = parseElements(xml);
  const codes = new Map(elements("numFmts/numFmt").map((format) => [format.numFmtId, format.formatCode]));
  return elements("cellXfs/xf").map(({ numFmtId }) => {
    const code = codes.get(numFmtId);
    return code === undefined ? builtInKind(Number(numFmtId)) : kindOfCode(code);
  });
}

function parseSharedStrings(xml: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  const text = new CellText();
  const close = (name: string): void => {
    text.close(name);
    if (name === "si") strings.push(text.take());
  };
  Array.from(parseXml(xml, { open: (name) => text.open(name), close, text: (piece) => text.add(piece) }));
  return strings;
}

/** Makes the function that unpacks one part of an archive, within the limits. */
function partReader(archive: Uint8Array, file: string): (path?: string) => Uint8Array | undefined {
  const sizes = new Map<string, number>();
  return (path) => {
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      if (name.replaceAll("\\", "/").toLowerCase() !== path?.toLowerCase()) return false;
      sizes.set(name, originalSize);
      requireWithin(originalSize, LIMITS.sheetBytes, "bytes in a sheet, unpacked", file);
      requirePacking(
        [...sizes.values()].reduce((sum, size) => sum + size),
        archive.length,
        file,
      );
      return true;
    };
    return Object.values(unzipSync(archive, { filter }))[0];
  };
}

/** Reads all of a workbook but its sheets, which are unpacked when they are asked for. */
export function openWorkbook(archive: Uint8Array, file: string): Workbook {
  const part = partReader(archive, file);
  const book = part("xl/workbook.xml");
  if (!book) {
    const problem = part("xl/workbook.bin")
      ? "this is a binary workbook (xlsb). Save it as xlsx or CSV."
      : part("content.xml")
        ? "this is an OpenDocument file (ods). Save it as xlsx or CSV."
        : "this is a zip archive, and no workbook. Unpack it, and name its tables.";
    throw fileError(file, "unsupported-format", problem);
  }
  const elements = parseElements(book);
  const links = parseElements(part("xl/_rels/workbook.xml.rels"))("Relationships/Relationship");
  const pathOf = (link?: { Target?: string }): string | undefined =>
    link?.Target?.replace(/^\/|^/, (slash) => (slash ? "" : "xl/"));
  const shared = (type: string): Uint8Array | undefined =>
    part(pathOf(links.find(({ Type }) => Type?.endsWith(`/${type}`))) ?? `xl/${type}.xml`);
  const from1904 = /^(?:1|true|on)$/i.test(elements("workbook/workbookPr")[0]?.date1904?.trim() ?? "");
  return {
    sheets: elements("sheets/sheet").map(({ name = "", id }) => ({
      name,
      xml() {
        const xml = part(pathOf(links.find(({ Id }) => Id === id)));
        if (!xml) throw new Error("a sheet is missing");
        return xml;
      },
    })),
    strings: parseSharedStrings(shared("sharedStrings")),
    styles: parseStyles(shared("styles")),
    epoch: Date.UTC(1899, 11, 30) + (from1904 ? 1462 * DAY : 0),
  };
}
