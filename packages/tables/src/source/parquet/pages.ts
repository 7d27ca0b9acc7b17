import type { ColumnMetaData, RowGroup, SchemaTree } from "hyparquet";
import { decompressPage } from "hyparquet/src/datapage.js";
import { getTreePath, isFlatColumn } from "hyparquet/src/schema.js";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";
import { compressors } from "hyparquet-compressors";
import { LIMITS } from "../../limits.ts";
import { checkLevels, checkValues, holdsCounts, readerOf } from "./runs.ts";

const DICTIONARY = 2;

function isCount(value: unknown, most: number): boolean {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most;
}

/** The field numbers are those of `PageHeader` in parquet.thrift. */
type Header = ReturnType<typeof deserializeTCompactProtocol>;

function checkFirstVersion(
  page: Uint8Array,
  header: Header,
  column: ColumnMetaData,
  path: SchemaTree[],
): void {
  const { field_1: count, field_2: encoding } = header.field_5;
  const reader = readerOf(decompressPage(page, header.field_2, column.codec, compressors));
  checkValues(reader, column, encoding, checkLevels(reader, path, count));
}

function checkSecondVersion(
  page: Uint8Array,
  header: Header,
  column: ColumnMetaData,
  path: SchemaTree[],
): void {
  const {
    field_1: count,
    field_2: nulls,
    field_4: encoding,
    field_5: definitions,
    field_6: repetitions,
    field_7: packed,
  } = header.field_8;
  const reader = readerOf(page);
  const present = checkLevels(reader, path, count, [repetitions, definitions]);
  if (isFlatColumn(path) && present !== count - nulls) throw new Error("a page miscounts its missing values");
  const size = header.field_2 - definitions - repetitions;
  if (!holdsCounts(encoding) || size === 0) return;
  const rest = page.subarray(reader.offset);
  const values = packed === false ? rest : decompressPage(rest, size, column.codec, compressors);
  checkValues(readerOf(values), column, encoding, present);
}

/** Checks the sizes and counts in the pages of one column. Some faults throw, and others return false. */
function pagesAreSound(file: ArrayBuffer, column: ColumnMetaData, path: SchemaTree[]): boolean {
  const start = Number(column.dictionary_page_offset || column.data_page_offset);
  const reader = { view: new DataView(file, start, Number(column.total_compressed_size)), offset: 0 };
  let left = Number(column.num_values);
  while (left > 0) {
    const header = deserializeTCompactProtocol(reader);
    const { field_1: type, field_2: size, field_3: packed, field_5: first, field_8: second } = header;
    if (!isCount(size, LIMITS.wholeBytes) || !isCount(packed, reader.view.byteLength - reader.offset))
      return false;
    const page = new Uint8Array(file, start + reader.offset, packed);
    reader.offset += packed;
    if (type === DICTIONARY) {
      if (!isCount(header.field_7?.field_1, 8 * size)) return false;
      continue;
    }
    const values = (type === 0 ? first : second)?.field_1;
    if (!isCount(values, left)) return false;
    const sized =
      type === 0 ||
      (isCount(second.field_2, values) && isCount(second.field_5, packed) && isCount(second.field_6, packed));
    if (!sized) return false;
    (type === 0 ? checkFirstVersion : checkSecondVersion)(page, header, column, path);
    left -= values;
  }
  return true;
}

/**
 * Throws if a row group's sizes contradict each other. The decoder trusts them, and could loop for ever without
 * yielding, so no timer could stop it. This needs its internals, which is why its version is pinned.
 */
export function requireSoundPages(
  file: ArrayBuffer,
  schema: SchemaTree,
  { columns, num_rows: rows }: RowGroup,
): void {
  for (const { meta_data: column } of columns) {
    const counted =
      column && (column.path_in_schema.length > 1 ? column.num_values >= rows : column.num_values === rows);
    if (!counted || !pagesAreSound(file, column, getTreePath(schema, column.path_in_schema)))
      throw new Error("its pages do not match their sizes");
  }
}
