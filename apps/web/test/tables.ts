/** A small table in rows of cells, whose last outcome is not known yet. */
export function sales(length = 40, header = ["date", "actual", "low", "high"]) {
  const rows = Array.from({ length }, (_, day) => [
    new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10),
    day === length - 1 ? null : 50 + (day % 7),
    48 + (day % 7) + (day % 3),
    51 + (day % 7) + (day % 4),
  ]);
  return [header, ...rows];
}

/** The same rows as a table of forecasts and a table of outcomes. */
export const apart = (rows) => ({
  forecasts: rows.map(([date, , ...forecasts]) => [date, ...forecasts]),
  outcomes: rows.map((cells) => cells.slice(0, 2)),
});

export const csv = (rows, delimiter = ",") => rows.map((cells) => cells.join(delimiter)).join("\n");
