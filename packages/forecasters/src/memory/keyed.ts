import { BLANK, type Layout, sizeOf } from "./fields.ts";
import { joined, Records } from "./records.ts";

/** Room for every quarter-hour of a week. Irregular times would otherwise make a record for each row. */
const MOST_STEPS = 672;

/** What one owner, a series or the panel, has in memory. */
export interface Snapshot {
  /** Its record and then its lists, or no numbers if it has learned nothing. */
  own: Float64Array;
  /** For each step in turn: the step, and then its record. */
  steps: Float64Array;
}

export type Layouts = Record<keyof Snapshot, Layout>;

/** A memory for each owner, and another for each step of each owner. Records are made when they first change. */
export class KeyedMemory {
  readonly own = new Records();
  readonly steps = new Records();
  private readonly ownSlots: (number | undefined)[] = [];
  private readonly stepSlots: (Map<number, number> | undefined)[] = [];

  get isEmpty(): boolean {
    return this.own.isEmpty && this.steps.isEmpty;
  }

  get layouts(): Layouts {
    return { own: this.own.layout, steps: this.steps.layout };
  }

  /** Gives a stage the memory of an owner and step. The owner `BLANK` has learned nothing. */
  select(stage: number, owner: number, step: number, changing: boolean): void {
    const { own, steps, ownSlots, stepSlots } = this;
    if (own.serves(stage)) {
      if (changing && owner !== BLANK) ownSlots[owner] ??= own.create();
      own.select(stage, owner === BLANK ? BLANK : (ownSlots[owner] ?? BLANK), changing);
    }
    if (!steps.serves(stage)) return;
    const slots = owner === BLANK ? undefined : stepSlots[owner];
    let slot = slots?.get(step) ?? BLANK;
    if (changing && slot === BLANK && owner !== BLANK && slots?.size !== MOST_STEPS) {
      slot = steps.create();
      stepSlots[owner] = (slots ?? new Map()).set(step, slot);
    }
    steps.select(stage, slot, changing);
  }

  /** Forgets an owner, whose room can then serve the next. */
  release(owner: number): void {
    const slot = this.ownSlots[owner];
    if (slot !== undefined) this.own.release(slot);
    for (const each of this.stepSlots[owner]?.values() ?? []) this.steps.release(each);
    this.ownSlots[owner] = undefined;
    this.stepSlots[owner] = undefined;
  }

  save(owner: number): Snapshot {
    const slot = this.ownSlots[owner];
    return {
      own: slot === undefined ? new Float64Array(0) : this.own.save(slot),
      steps: joined(
        [...(this.stepSlots[owner] ?? [])].flatMap(([step, each]) => [[step], this.steps.save(each)]),
      ),
    };
  }

  /** Makes a function that restores owners from snapshots that were taken when there were `known` experts. */
  restorer(layouts: Layouts, known: number): (owner: number, snapshot: Snapshot) => void {
    const restoreOwn = this.own.restorer(layouts.own, known);
    const restoreStep = this.steps.restorer(layouts.steps, known);
    const stride = 1 + sizeOf(layouts.steps);
    return (owner, { own, steps }) => {
      if (own.length > 0) this.ownSlots[owner] = restoreOwn(own, 0);
      for (let at = 0; at < steps.length && !this.steps.isEmpty; at += stride)
        this.stepSlots[owner] = (this.stepSlots[owner] ?? new Map()).set(
          steps[at],
          restoreStep(steps, at + 1),
        );
    };
  }
}
