/**
 * What a rule, learner or stage remembers: named numbers and vectors, at the values that they start from. A vector is changed
 * in place, or replaced by one as long. A plain array is a list. It starts empty and takes only the room that it has
 * grown to, but cannot be kept for each step.
 */
export type Memory = Record<string, number | Float64Array | number[]>;

/** A mark in a member's name. A later run may lack that member, and its memory is then dropped. */
export const OPTIONAL = "?";

/** In place of a slot or an owner: a memory that has learned nothing, and whose changes are not kept. */
export const BLANK = -1;

export interface MemoryHooks {
  /**
   * Called when experts have been added after the first `known`. Vectors are already extended with their starting
   * values, so this is needed only if a new expert should start from other values.
   */
  onJoin?(known: number): void;
  /** Called when the values have been replaced, as by another series'. Anything derived from them is then stale. */
  onLoad?(): void;
}

/** The name and the length of each field of a record, in order. */
export type RecordLayout = [name: string, size: number][];

export function sizeOf(layout: RecordLayout): number {
  return layout.reduce((total, [, size]) => total + size, 0);
}

/** One declared value, which is `holder[key]`, and its place in a record or, for a list, among the lists. */
interface Field<Value> {
  holder: Record<string, Value>;
  key: string;
  at: number;
}

/** The smallest buffer, in numbers, that `allocate` makes to hold adjacent vectors. */
const SPAN = 256;

/** The memory that one stage has declared, which can be copied to and from a flat record of numbers. */
export class Fields {
  private readonly numbers: Field<number>[] = [];
  private readonly lists: Field<number[]>[] = [];
  /** Loads go into the original array, `declared`, and never into one that a learner has put in its place. */
  private readonly vectors: (Field<Float64Array> & { declared: Float64Array })[] = [];
  private readonly spans: { room: Float64Array; used: number; at: number }[] = [];
  readonly onLoad: (() => void)[] = [];
  /** The slot whose values are loaded in the stage, and whether the stage may have changed them since. */
  slot = BLANK;
  changed = false;

  add(holder: Memory, key: string, at: number): void {
    const declared = holder[key];
    if (typeof declared === "number") this.numbers.push({ holder, key, at } as Field<number>);
    else if (Array.isArray(declared)) this.lists.push({ holder, key, at } as Field<number[]>);
    else this.vectors.push({ holder: holder as Record<string, Float64Array>, key, at, declared });
  }

  /** Makes a vector that cannot be replaced. Such vectors lie side by side, so that one loop copies them all. */
  allocate(size: number, at: number): Float64Array {
    let span = this.spans.at(-1);
    if (!span || span.at + span.used !== at || span.used + size > span.room.length) {
      span = { room: new Float64Array(Math.max(SPAN, size)), used: 0, at };
      this.spans.push(span);
    }
    span.used += size;
    return span.room.subarray(span.used - size, span.used);
  }

  /** Copies the stage's values to the record at `records[start]`, and its lists to `lists`. */
  store(records: Float64Array, start: number, lists: number[][]): void {
    for (const { room, used, at } of this.spans) copy(room, 0, records, start + at, used);
    for (const { holder, key, at } of this.numbers) records[start + at] = holder[key];
    for (const { holder, key, at, declared } of this.vectors) {
      const current = holder[key];
      if (current !== declared) {
        copy(current, 0, declared, 0, declared.length);
        holder[key] = declared;
      }
      records.set(declared, start + at);
    }
    for (const { holder, key, at } of this.lists) lists[at] = holder[key];
  }

  /** Loads the record at `records[start]` into the stage. Lists are shared and not copied, so long ones are cheap. */
  load(records: Float64Array, start: number, lists: number[][]): void {
    for (const { room, used, at } of this.spans) copy(records, start + at, room, 0, used);
    for (const { holder, key, at } of this.numbers) holder[key] = records[start + at];
    for (const { at, declared } of this.vectors) copy(records, start + at, declared, 0, declared.length);
    for (const { holder, key, at } of this.lists) holder[key] = lists[at] ?? [];
    for (const hook of this.onLoad) hook();
  }
}

function copy(from: Float64Array, start: number, to: Float64Array, at: number, count: number): void {
  for (let i = 0; i < count; i++) to[at + i] = from[start + i];
}
