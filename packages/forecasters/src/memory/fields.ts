/**
 * What a rule, learner or stage remembers: named numbers and vectors, at the values that they start from. A vector is changed
 * in place, or replaced by one as long. A plain array is a list. It starts empty and takes only the room that it has
 * grown to, but cannot be kept for each step.
 */
export type Memory = Record<string, number | Float64Array | number[]>;

/** In the name of a member, it marks memory that a later run may do without. That run then forgets it. */
export const OPTIONAL = "?";

/** In place of a slot or an owner: a memory that has learned nothing, and whose changes are not kept. */
export const BLANK = -1;

export interface MemoryHooks {
  /**
   * Experts have joined the first `known`. Vectors have grown at their ends by themselves, with their starting
   * values; this is for a newcomer who should start otherwise.
   */
  onJoin?(known: number): void;
  /** The values have been replaced, by those of another series, say. Whatever was derived from them is stale. */
  onLoad?(): void;
}

/** The name and the length of each field of a record, in order. */
export type Layout = [name: string, size: number][];

export function sizeOf(layout: Layout): number {
  return layout.reduce((total, [, size]) => total + size, 0);
}

/** One declared value, which is `holder[key]`, and its place in a record or, for a list, among the lists. */
interface Field<Value> {
  holder: Record<string, Value>;
  key: string;
  at: number;
}

/** The least room that is made for vectors which lie side by side. */
const SPAN = 256;

/** What one stage has declared. It can be copied to and from its places in a flat record of numbers. */
export class Fields {
  private readonly numbers: Field<number>[] = [];
  private readonly lists: Field<number[]>[] = [];
  /** `declared` is the array that a vector is loaded into, so that nothing is written into a learner's replacement. */
  private readonly vectors: (Field<Float64Array> & { declared: Float64Array })[] = [];
  private readonly spans: { room: Float64Array; used: number; at: number }[] = [];
  readonly onLoad: (() => void)[] = [];
  /** The slot whose values the stage has, and whether it may have changed them. */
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

  /** Gives the stage the values of the record at `records[start]`. Lists are handed over, so a long one costs no time. */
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
