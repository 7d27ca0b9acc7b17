import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import writeXlsxFile, { type Row } from "write-excel-file/universal";
import type { OutputTable } from "../output/output-table.ts";
import { sheetColumn, textCell } from "./xlsx-cells.ts";

const WIDEST = 40;

/** The library defines no default style, which makes openpyxl, and so pandas, warn at every read. */
function withDefaultStyle(styles: string): string {
  return styles
    .replace(
      "<cellXfs",
      '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>$&',
    )
    .replace(
      "</cellXfs>",
      '$&<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>',
    );
}

/** A table as a workbook of one sheet, whose header stays in view. */
export async function xlsxBytes({ length, columns }: OutputTable): Promise<Uint8Array> {
  const cells = columns.map((column) => sheetColumn(column, length));
  const rows: Row[] = [columns.map(({ name }) => ({ ...textCell(name), fontWeight: "bold" }))];
  for (let row = 0; row < length; row++) rows.push(cells.map(({ at }) => at(row)));
  const workbook = await writeXlsxFile(rows, {
    stickyRowsCount: 1,
    columns: cells.map(({ width }, at) => ({
      width: Math.min(Math.max(width, columns[at].name.length), WIDEST) + 2,
    })),
  }).toBlob();
  const parts = unzipSync(new Uint8Array(await workbook.arrayBuffer()));
  parts["xl/styles.xml"] = strToU8(withDefaultStyle(strFromU8(parts["xl/styles.xml"])));
  // The library stamps the archive with the time of day. With a fixed time, the same table gives the same bytes.
  return zipSync(parts, { level: 1, mtime: new Date(2000, 0, 1) });
}
