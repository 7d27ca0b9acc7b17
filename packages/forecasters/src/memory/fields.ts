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
export interface Field<Value = Memory[string]> {
  name: string;
  holder: Record<string, Value>;
  key: string;
  at: number;
  /** As it was declared. A vector is loaded into this array, and never into a learner's replacement of it. */
  values: Float64Array;
  hooks: MemoryHooks;
  stage: number;
}

/** What one stage has declared. It can be copied to and from its places in a flat record of numbers. */
export class Fields {
  readonly numbers: Field<number>[] = [];
  readonly vectors: Field<Float64Array>[] = [];
  readonly lists: Field<number[]>[] = [];
  readonly onLoad: (() => void)[] = [];
  /** The slot whose values the stage has, and whether it may have changed them. */
  slot = BLANK;
  changed = false;

  /** Copies the stage's values to the record at `records[start]`, and its lists to `lists`. */
  store(records: Float64Array, start: number, lists: number[][]): void {
    for (const { holder, key, at } of this.numbers) records[start + at] = holder[key];
    for (const { holder, key, values, at } of this.vectors) {
      const current = holder[key];
      for (let i = 0; i < values.length; i++) records[start + at + i] = current[i];
    }
    for (const { holder, key, at } of this.lists) lists[at] = holder[key];
  }

  /** Gives the stage the values of the record at `records[start]`. Lists are handed over, so a long one costs no time. */
  load(records: Float64Array, start: number, lists?: number[][]): void {
    for (const { holder, key, at } of this.numbers) holder[key] = records[start + at];
    for (const { holder, key, values, at } of this.vectors) {
      if (this.changed) holder[key] = values;
      for (let i = 0; i < values.length; i++) values[i] = records[start + at + i];
    }
    for (const { holder, key, at } of this.lists) holder[key] = lists?.[at] ?? [];
    for (const hook of this.onLoad) hook();
  }
}
