import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import type { OutputTable } from "../output/output-table.ts";
import { arrowSchema, chooseStorage } from "./parquet-types.ts";

const GROUP_CELLS = 1_000_000;

/** A table as a Parquet file, built a row group at a time. */
export function parquetBytes({ length, columns }: OutputTable): Uint8Array {
  const storage = columns.map((column) => chooseStorage(column, length));
  const fields = columns.map(
    ({ name }, at): SchemaElement => ({ name, repetition_type: "OPTIONAL", ...storage[at].element }),
  );
  const writer = new ByteWriter();
  const file = new ParquetWriter({
    writer,
    schema: [{ name: "root", num_children: columns.length }, ...fields],
    kvMetadata: [
      {
        key: "ARROW:schema",
        value: arrowSchema(
          columns.map(({ name }) => name),
          storage,
        ),
      },
    ],
  });
  const rowGroupSize = Math.ceil(GROUP_CELLS / columns.length);
  for (let start = 0; start < length; start += rowGroupSize) {
    const columnData = columns.map(({ name, at }, position) => ({
      name,
      data: Array.from({ length: Math.min(rowGroupSize, length - start) }, (_, row) => {
        const cell = at(start + row);
        return cell === null ? null : storage[position].convert(cell);
      }),
    }));
    file.write({ columnData, rowGroupSize });
  }
  file.finish();
  return new Uint8Array(writer.getBuffer());
}
