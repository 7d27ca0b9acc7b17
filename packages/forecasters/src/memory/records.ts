import { InputError } from "@noregret/core";
import {
  BLANK,
  Fields,
  type Memory,
  type MemoryHooks,
  OPTIONAL,
  type RecordLayout,
  sizeOf,
} from "./fields.ts";

/** Records are allocated so many at a time. */
const PER_PAGE = 64;

const NO_LISTS: number[][] = [];

const isList = (name: string): boolean => name.endsWith("[]");

/** Runs of numbers, end to end. */
export function joined(parts: readonly ArrayLike<number>[]): Float64Array {
  const all = new Float64Array(parts.reduce((size, { length }) => size + length, 0));
  let at = 0;
  for (const part of parts) {
    all.set(part, at);
    at += part.length;
  }
  return all;
}

/**
 * Many copies of one memory, packed into numbered slots. Each stage works on its own fields of one slot at a time, so
 * a million series need only one instance of each learner. All must be declared before the first slot is made.
 */
export class Records {
  /** The record of a memory that has learned nothing. */
  private blank: Float64Array = new Float64Array(0);
  private readonly places = new Map<
    string,
    { at: number; size: number; stage: number; hooks?: MemoryHooks }
  >();
  /** Scratch space that receives writes to the blank memory, which must itself stay unchanged. */
  private discarded: Float64Array = new Float64Array(0);
  private listCount = 0;
  private readonly stages: (Fields | undefined)[] = [];
  private readonly pages: Float64Array[] = [];
  /** The lists of each slot, if any list was declared. */
  private readonly lists: number[][][] = [];
  private readonly free: number[] = [];
  private used = 0;

  get isEmpty(): boolean {
    return this.places.size === 0;
  }

  /** How many numbers a record has, beside its lists. */
  get size(): number {
    return this.blank.length;
  }

  get layout(): RecordLayout {
    return Array.from(this.places, ([name, { size }]) => [name, size]);
  }

  /** Whether a stage has declared anything here. */
  serves(stage: number): boolean {
    return stage < this.stages.length && this.stages[stage] !== undefined;
  }

  /** Gives a name to the next place in the record, which starts from `values`, or to the next list. */
  private place(
    stage: number,
    wanted: string,
    values?: ArrayLike<number>,
    hooks?: MemoryHooks,
  ): [Fields, number] {
    const ending = values ? "" : "[]";
    let name = wanted;
    // The same combinator may wrap a learner twice.
    while (this.places.has(name + ending)) name += "'";
    const at = values ? this.size : this.listCount++;
    this.places.set(name + ending, { at, size: values?.length ?? 0, stage, hooks });
    this.blank = joined([this.blank, values ?? []]);
    this.discarded = this.blank.slice();
    this.stages[stage] ??= new Fields();
    return [this.stages[stage], at];
  }

  declare(stage: number, path: string, holder: Memory, hooks: MemoryHooks = {}): void {
    for (const [key, value] of Object.entries(holder)) {
      const values = Array.isArray(value) ? undefined : typeof value === "number" ? [value] : value;
      const [fields, at] = this.place(stage, path + key, values, hooks);
      fields.add(holder, key, at);
    }
    if (hooks.onLoad) this.stages[stage]?.onLoad.push(hooks.onLoad);
  }

  /** Declares a vector of zeros that is only ever changed in place, and returns it. */
  allocate(stage: number, name: string, size: number): Float64Array {
    const [fields, at] = this.place(stage, name, new Float64Array(size));
    return fields.allocate(size, at);
  }

  private listsOf(slot: number): number[][] {
    return this.listCount > 0 && slot !== BLANK ? this.lists[slot] : NO_LISTS;
  }

  private pageOf(slot: number): Float64Array {
    return this.pages[Math.floor(slot / PER_PAGE)];
  }

  private startOf(slot: number): number {
    return (slot % PER_PAGE) * this.size;
  }

  private flush(fields: Fields): void {
    const { slot } = fields;
    if (!fields.changed) return;
    // Storing also undoes the replacement of a vector, so even changes that are not kept are stored somewhere.
    if (slot === BLANK) fields.store(this.discarded, 0, []);
    else fields.store(this.pageOf(slot), this.startOf(slot), this.listsOf(slot));
  }

  /** Gives a stage its part of the record in a slot, to read or to change. */
  select(stage: number, slot: number, changing: boolean): void {
    if (!this.serves(stage)) return;
    const fields = this.stages[stage] as Fields;
    if (slot !== fields.slot || (slot === BLANK && fields.changed)) {
      this.flush(fields);
      if (slot === BLANK) fields.load(this.blank, 0, NO_LISTS);
      else fields.load(this.pageOf(slot), this.startOf(slot), this.listsOf(slot));
      fields.slot = slot;
      fields.changed = false;
    }
    fields.changed ||= changing;
  }

  /** Takes a slot for a record that has learned nothing. */
  create(): number {
    if (this.free.length === 0 && this.used % PER_PAGE === 0)
      this.pages.push(new Float64Array(PER_PAGE * this.size));
    const slot = this.free.pop() ?? this.used++;
    this.pageOf(slot).set(this.blank, this.startOf(slot));
    if (this.listCount > 0) this.lists[slot] = [];
    return slot;
  }

  release(slot: number): void {
    this.free.push(slot);
    for (const fields of this.stages) {
      if (fields?.slot !== slot) continue;
      fields.slot = BLANK;
      fields.changed = true;
    }
  }

  /** Writes a slot's numbers, without its lists, from `into[at]` on. */
  copy(slot: number, into: Float64Array, at: number): void {
    for (const fields of this.stages) if (fields?.slot === slot) this.flush(fields);
    const [page, start, size] = [this.pageOf(slot), this.startOf(slot), this.size];
    for (let i = 0; i < size; i++) into[at + i] = page[start + i];
  }

  /** A slot's numbers in the order of the layout, and after them each of its lists: the length, and then the numbers. */
  save(slot: number): Float64Array {
    const record = new Float64Array(this.size);
    this.copy(slot, record, 0);
    const lists = Array.from({ length: this.listCount }, (_, at) => this.lists[slot][at] ?? []);
    return joined([record, ...lists.flatMap((list) => [[list.length], list])]);
  }

  /**
   * Makes a function that gives a slot to a record which was saved in another layout, when there were `known` experts.
   * Fields are matched by name, so none can load into the wrong learner. One that was not saved starts afresh.
   */
  restorer(layout: RecordLayout, known: number): (saved: Float64Array, start: number) => number {
    const matched = layout.map(([name, size]) => {
      const field = this.places.get(name);
      if (field ? size <= field.size : isList(name) || name.includes(OPTIONAL))
        return { field, size, listed: isList(name) };
      throw new InputError(`The saved memory has ${JSON.stringify(name)}, which this rule has no room for.`, {
        code: "state-mismatch",
      });
    });
    const grown = new Map(
      matched.flatMap(({ field, size }) => (field && size < field.size ? [[field.hooks, field.stage]] : [])),
    );
    const fixed = sizeOf(layout);
    return (saved, start) => {
      const slot = this.create();
      const [page, to] = [this.pageOf(slot), this.startOf(slot)];
      let [from, tail] = [start, start + fixed];
      for (const { field, size, listed } of matched) {
        for (let i = 0; field && i < size; i++) page[to + field.at + i] = saved[from + i];
        from += size;
        if (!listed) continue;
        const list = Array.from(saved.subarray(tail + 1, tail + 1 + saved[tail]));
        if (field) this.lists[slot][field.at] = list;
        tail += 1 + list.length;
      }
      for (const [hooks, stage] of grown) {
        this.select(stage, slot, true);
        hooks?.onJoin?.(known);
      }
      return slot;
    };
  }
}
