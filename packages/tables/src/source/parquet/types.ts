import { type Field, Type, tableFromIPC } from "@uwdata/flechette";
import type { FileMetaData, SchemaElement } from "hyparquet";
import type { StoredType } from "../../cells/stored-type.ts";

interface PandasColumn {
  field_name?: string;
  pandas_type?: string;
  numpy_type?: string;
  metadata?: { timezone?: string } | null;
}

/** What a writer noted of a column beyond Parquet's own types. */
interface Notes {
  zone?: string;
  frequency?: string;
  categorical?: boolean;
  /** R keeps tsibble's months, quarters and weeks as a count of days. */
  isDays?: boolean;
}

function pandasNotes({ metadata, numpy_type = "", pandas_type }: PandasColumn = {}): Notes {
  const frequency = /^period\[(.*)\]$/.exec(numpy_type)?.[1];
  return { zone: metadata?.timezone, frequency, categorical: pandas_type === "categorical" };
}

function arrowNotes(field?: Field): Notes {
  if (field?.type.typeId === Type.Dictionary) return { categorical: true };
  if (field?.type.typeId === Type.Timestamp && field.type.timezone) return { zone: field.type.timezone };
  if (/\byear(?:month|quarter|week)\b/.test(field?.metadata?.get("ARROW:extension:metadata") ?? ""))
    return { isDays: true };
  if (field?.metadata?.get("ARROW:extension:name") !== "pandas.period") return {};
  return { frequency: String(JSON.parse(field.metadata.get("ARROW:extension:metadata") ?? "{}").freq) };
}

function storedType(
  element: SchemaElement,
  { zone, frequency, categorical, isDays }: Notes,
): StoredType | undefined {
  const { type, converted_type: converted, logical_type: logical } = element;
  const annotation = converted ?? logical?.type;
  if (frequency) return { kind: "period", frequency };
  if (logical?.type === "TIMESTAMP")
    return {
      kind: "timestamp",
      unit: logical.unit,
      zone: zone ?? (logical.isAdjustedToUTC ? "UTC" : undefined),
    };
  if (annotation === "TIMESTAMP_MILLIS") return { kind: "timestamp", unit: "MILLIS", zone };
  if (annotation === "TIMESTAMP_MICROS") return { kind: "timestamp", unit: "MICROS", zone };
  if (type === "INT96") return { kind: "timestamp", unit: "NANOS", zone };
  if (annotation === "DATE" || isDays) return { kind: "date" };
  if (annotation === "UTF8" || annotation === "STRING") return { kind: "text", categorical };
  if (type === "BOOLEAN") return { kind: "boolean" };
  if (type === "FLOAT" || type === "DOUBLE") return { kind: "float", bits: type === "FLOAT" ? 32 : 64 };
  const integer = /^(U?)INT_?(8|16|32|64)$/.exec(
    logical?.type === "INTEGER"
      ? `${logical.isSigned ? "" : "U"}INT${logical.bitWidth}`
      : (annotation ?? type ?? ""),
  );
  return integer
    ? { kind: "integer", bits: Number(integer[2]) as 8 | 16 | 32 | 64, signed: !integer[1] }
    : undefined;
}

/** The types of a file's columns. Parquet has no place for a zone, so pandas, Arrow, polars and R note it beside them. */
export function storedTypes(
  { key_value_metadata: pairs = [] }: FileMetaData,
  elements: readonly SchemaElement[],
): (StoredType | undefined)[] {
  const note = (name: string): string | undefined => pairs.find(({ key }) => key === name)?.value;
  const columns: PandasColumn[] = JSON.parse(note("pandas") ?? "{}").columns ?? [];
  const schema = Uint8Array.from(atob(note("ARROW:schema") ?? ""), (character) => character.charCodeAt(0));
  const fields = schema.length > 0 ? tableFromIPC(schema).schema.fields : [];
  const pandas = new Map(columns.map((column) => [String(column.field_name), column]));
  const arrow = new Map(fields.map((field) => [field.name, field]));
  return elements.map((element) =>
    storedType(element, { ...pandasNotes(pandas.get(element.name)), ...arrowNotes(arrow.get(element.name)) }),
  );
}
