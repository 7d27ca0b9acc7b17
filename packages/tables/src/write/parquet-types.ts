import * as arrow from "@uwdata/flechette";
import type { SchemaElement } from "hyparquet-writer";
import { DAY } from "../cells/calendar.ts";
import { countPeriod } from "../cells/pandas-periods.ts";
import type { StoredType } from "../cells/stored-type.ts";
import { parseTime } from "../cells/time-text.ts";
import type { OutputColumn } from "../output/output-table.ts";

type Of<Kind> = Extract<StoredType, { kind: Kind }>;

/** How a column is written: its type in Parquet and in Arrow, and its values. */
export interface Storage {
  element: Omit<SchemaElement, "name">;
  type: arrow.DataType;
  metadata?: Map<string, string>;
  /** Undefined for a cell that the type cannot hold. */
  convert(cell: string | number): unknown;
}

const UNITS = {
  MILLIS: [arrow.TimeUnit.MILLISECOND, 1],
  MICROS: [arrow.TimeUnit.MICROSECOND, 1000],
  NANOS: [arrow.TimeUnit.NANOSECOND, 1_000_000],
} as const;
const BOOLEANS = new Map(Object.entries({ true: true, false: false, 1: true, 0: false }));

function integers({ bits, signed }: Of<"integer">): Storage {
  const wrap = signed ? BigInt.asIntN : BigInt.asUintN;
  const plain = signed && bits >= 32;
  return {
    element: {
      type: bits === 64 ? "INT64" : "INT32",
      ...(!plain && { converted_type: `${signed ? "" : "U"}INT_${bits}` }),
    },
    type: arrow.int(bits, signed),
    convert(cell) {
      const value = /^(?:0|-?[1-9]\d*)$/.test(String(cell)) ? BigInt(cell) : undefined;
      if (value === undefined || wrap(bits, value) !== value) return undefined;
      return bits === 64 ? value : Number(value);
    },
  };
}

function timestamps({ unit, zone, exact }: Of<"timestamp">): Storage {
  const [arrowUnit, perMillisecond] = UNITS[unit];
  return {
    element: {
      type: "INT64",
      logical_type: { type: "TIMESTAMP", isAdjustedToUTC: zone !== undefined, unit },
    },
    type: arrow.timestamp(arrowUnit, zone),
    convert(cell) {
      const time = parseTime(String(cell));
      if (!time || time.dayFirst !== time.monthFirst) return undefined;
      if (zone !== "UTC" && (zone === undefined) !== (time.offset === undefined)) return undefined;
      const instant = time.dayFirst - (time.offset ?? 0);
      const whole = Math.floor(instant);
      const count =
        BigInt(whole) * BigInt(perMillisecond) + BigInt(Math.round((instant - whole) * perMillisecond));
      return BigInt.asIntN(64, count) === count ? (exact?.get(instant) ?? count) : undefined;
    },
  };
}

function periods({ frequency }: Of<"period">): Storage {
  return {
    element: { type: "INT64" },
    type: arrow.int64(),
    metadata: new Map([
      ["ARROW:extension:name", "pandas.period"],
      ["ARROW:extension:metadata", JSON.stringify({ freq: frequency })],
    ]),
    convert(cell) {
      const count = countPeriod(String(cell), frequency);
      return count === undefined ? undefined : BigInt(count);
    },
  };
}

function storage(stored: StoredType): Storage {
  switch (stored.kind) {
    case "integer":
      return integers(stored);
    case "timestamp":
      return timestamps(stored);
    case "period":
      return periods(stored);
    case "boolean":
      return {
        element: { type: "BOOLEAN" },
        type: arrow.bool(),
        convert: (cell) => BOOLEANS.get(String(cell)),
      };
    case "float": {
      const round = stored.bits === 32 ? Math.fround : Number;
      return {
        element: { type: stored.bits === 32 ? "FLOAT" : "DOUBLE" },
        type: stored.bits === 32 ? arrow.float32() : arrow.float64(),
        convert: (cell) => (round(Number(cell)) === Number(cell) ? Number(cell) : undefined),
      };
    }
    case "date":
      return {
        element: { type: "INT32", converted_type: "DATE" },
        type: arrow.dateDay(),
        convert: (cell) =>
          /^\d{4}-\d\d-\d\d$/.test(String(cell)) ? Date.parse(String(cell)) / DAY : undefined,
      };
    case "text":
      return {
        element: { type: "BYTE_ARRAY", converted_type: "UTF8" },
        type: stored.categorical ? arrow.dictionary(arrow.utf8()) : arrow.utf8(),
        convert: String,
      };
  }
}

/** Caches a storage's conversions of text, because a panel repeats the same few names and times. */
function remembering(storage: Storage): Storage {
  const known = new Map<string, unknown>();
  const convert = (cell: string | number): unknown => {
    if (typeof cell === "number") return storage.convert(cell);
    const value = known.get(cell) ?? storage.convert(cell);
    if (known.size < 100_000) known.set(cell, value);
    return value;
  };
  return { ...storage, convert };
}

/** ISO times that were text keep their offset as their zone, if all have the same. */
function spelledTimes(first: string): Storage {
  const offsetOf = (cell: string | number): string | undefined => /Z$|[-+]\d\d:\d\d$/.exec(String(cell))?.[0];
  const offset = offsetOf(first);
  const zone = offset === "Z" || offset === "+00:00" ? "UTC" : offset;
  const times = timestamps({ kind: "timestamp", unit: "MICROS", zone });
  return { ...times, convert: (cell) => (offsetOf(cell) === offset ? times.convert(cell) : undefined) };
}

/** Chooses a column's Parquet type: its input type, or else the one its spelling suggests, if every cell fits. */
export function chooseStorage({ type, stored, at }: OutputColumn, length: number): Storage {
  const holdsAll = ({ convert }: Storage): boolean => {
    for (let row = 0; row < length; row++) {
      const cell = at(row);
      if (cell !== null && convert(cell) === undefined) return false;
    }
    return true;
  };
  const candidates = stored && !(type === "number" && stored.kind === "text") ? [storage(stored)] : [];
  if (type === "date") candidates.push(storage({ kind: "date" }));
  if (type === "time") candidates.push(spelledTimes(length > 0 ? String(at(0)) : ""));
  if (type === "numeral")
    candidates.push(...([32, 64] as const).map((bits) => integers({ kind: "integer", bits, signed: true })));
  const found = candidates.map(remembering).find(holdsAll);
  if (found) return found;
  return type === "number"
    ? { ...storage({ kind: "float", bits: 64 }), convert: Number }
    : storage({ kind: "text" });
}

/** The schema as Arrow notes it in a Parquet file. pandas, polars and R take zones and categories from it. */
export function arrowSchema(names: readonly string[], storages: readonly Storage[]): string {
  const fields = storages.map(({ type, metadata }, id) =>
    arrow.field(names[id], type.typeId === arrow.Type.Dictionary ? { ...type, id } : type, true, metadata),
  );
  const message = arrow.tableToIPC(new arrow.Table({ fields }, []), { format: "stream" }) ?? [];
  return btoa(Array.from(message, (byte) => String.fromCharCode(byte)).join(""));
}
