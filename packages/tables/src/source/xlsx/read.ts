import type { Frame } from "../../cells/frame.ts";
import { list, quote } from "../../words.ts";
import { type Bytes, whole } from "../bytes.ts";
import { fileError, unreadable } from "../errors.ts";
import { type GridRow, readGrid } from "../grid.ts";
import { parseRows } from "./sheet.ts";
import { openWorkbook, type Workbook } from "./workbook.ts";

type Sheet = Workbook["sheets"][number];

function sheetsWith(book: Workbook, test: (row: GridRow) => boolean): Sheet[] {
  return book.sheets.filter((sheet) => {
    for (const row of parseRows(sheet.xml(), book)) if (test(row)) return true;
    return false;
  });
}

function chooseSheet(book: Workbook, file: string, wanted: string | undefined): Sheet {
  const choices = book.sheets.map(({ name }) => name);
  const remedies = [{ setting: "sheet", choices, when: "to choose one" }];
  if (wanted !== undefined) {
    const fold = (text: string): string => text.trim().toLowerCase();
    const sheet = book.sheets.find(({ name }) => fold(name) === fold(wanted));
    if (sheet) return sheet;
    throw fileError(
      file,
      "no-such-sheet",
      `no sheet is named ${quote(wanted)}. It has ${list(choices)}.`,
      remedies,
    );
  }
  if (book.sheets.length === 1) return book.sheets[0];
  // A cover or a page of notes has no numbers.
  const tables = sheetsWith(book, ({ cells }) => cells.some((cell) => typeof cell === "number"));
  const found = tables.length > 0 ? tables : sheetsWith(book, () => true);
  if (found.length === 1) return found[0];
  if (found.length === 0) throw fileError(file, "empty-file", "it is empty.");
  throw fileError(file, "ambiguous-sheet", `it has the sheets ${list(choices)}.`, remedies);
}

/** Reads one sheet of a workbook. */
export async function readXlsx(bytes: Bytes, frame: Frame): Promise<void> {
  const archive = await whole(bytes);
  try {
    const book = openWorkbook(archive, bytes.name);
    const sheet = chooseSheet(book, bytes.name, frame.options.sheet);
    if (book.sheets.length > 1) frame.note(`The sheet ${quote(sheet.name)} was read.`);
    frame.open(bytes.name, "row");
    readGrid(parseRows(sheet.xml(), book), frame);
  } catch (error) {
    throw unreadable(bytes.name, error);
  }
}
