/** The type that a column had in a typed file, so that a typed output can give it the same. */
export type StoredType =
  | { kind: "boolean" | "date" }
  | { kind: "text"; categorical?: boolean }
  | { kind: "integer"; bits: 8 | 16 | 32 | 64; signed: boolean }
  | { kind: "float"; bits: 32 | 64 }
  /** A pandas Period, whose cells count periods from 1970. */
  | { kind: "period"; frequency: string }
  | {
      kind: "timestamp";
      unit: "MILLIS" | "MICROS" | "NANOS";
      /** Left out where the times are clock times of no zone. */
      zone?: string;
      /** Times are read to the millisecond. This maps those that were finer to their stored value, for writing back. */
      exact?: Map<number, bigint>;
    };
