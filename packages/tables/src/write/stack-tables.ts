import type { OutputColumn, OutputTable } from "../output/output-table.ts";

/** Tables one below the other, joined by column name. A table that lacks a column leaves it blank. */
export function stackTables(tables: readonly OutputTable[]): OutputTable {
  if (tables.length === 1) return tables[0];
  const ends: number[] = [];
  for (const { length } of tables) ends.push(length + (ends.at(-1) ?? 0));
  const names = new Set(tables.flatMap(({ columns }) => columns.map(({ name }) => name)));
  const columns = Array.from(names, (name): OutputColumn => {
    const pieces = tables.map((table) => table.columns.find((column) => column.name === name));
    const [first, ...others] = pieces.filter((piece) => piece !== undefined);
    return {
      ...(others.every(({ type }) => type === first.type) ? first : { name, type: "text" }),
      spell: undefined,
      at(row) {
        const piece = ends.findIndex((end) => row < end);
        return pieces[piece]?.at(row - ends[piece] + tables[piece].length) ?? null;
      },
    };
  });
  return { length: ends[ends.length - 1], columns };
}
