import { BLANK, type RecordLayout, sizeOf } from "./fields.ts";
import { Records } from "./records.ts";

/** Room for every quarter-hour of a week. Irregular times would otherwise make a record for each row. */
const MOST_STEPS = 672;

const NO_STEPS: readonly number[] = [];

/** What one owner, a series or the panel, has in memory. */
export interface Snapshot {
  /** Its record and then its lists, or no numbers if it has learned nothing. */
  own: Float64Array;
  /** For each step in turn: the step, and then its record. */
  steps: Float64Array;
}

export type RecordLayouts = Record<keyof Snapshot, RecordLayout>;

/** A memory for each owner, and another for each step of each owner. Records are made when they first change. */
export class KeyedMemory {
  readonly own = new Records();
  readonly steps = new Records();
  private readonly ownSlots: number[] = [];
  /** For each owner, its steps in turn, each followed by its slot. A map for each would take several times the room. */
  private readonly stepSlots: (readonly number[])[] = [];

  get isEmpty(): boolean {
    return this.own.isEmpty && this.steps.isEmpty;
  }

  get layouts(): RecordLayouts {
    return { own: this.own.layout, steps: this.steps.layout };
  }

  /** Grows the arrays in order, because filling them out of order would make them sparse and far slower. */
  private makeRoomFor(owner: number): void {
    while (this.ownSlots.length <= owner) {
      this.ownSlots.push(BLANK);
      this.stepSlots.push(NO_STEPS);
    }
  }

  private stepSlot(owner: number, step: number, creating: boolean): number {
    const known = this.stepSlots[owner];
    for (let i = 0; i < known.length; i += 2) if (known[i] === step) return known[i + 1];
    if (!creating || known.length === 2 * MOST_STEPS) return BLANK;
    const slot = this.steps.create();
    this.stepSlots[owner] = known.toSpliced(known.length, 0, step, slot);
    return slot;
  }

  /** Gives a stage the memory of an owner and step. The owner `BLANK` has learned nothing. */
  select(stage: number, owner: number, step: number, changing: boolean): void {
    const { own, steps, ownSlots } = this;
    const isKept = owner !== BLANK;
    this.makeRoomFor(owner);
    if (own.serves(stage)) {
      if (changing && isKept && ownSlots[owner] === BLANK) ownSlots[owner] = own.create();
      own.select(stage, isKept ? ownSlots[owner] : BLANK, changing);
    }
    if (steps.serves(stage))
      steps.select(stage, isKept ? this.stepSlot(owner, step, changing) : BLANK, changing);
  }

  /** Forgets an owner, whose room can then serve the next. */
  release(owner: number): void {
    this.makeRoomFor(owner);
    if (this.ownSlots[owner] !== BLANK) this.own.release(this.ownSlots[owner]);
    for (const [i, slot] of this.stepSlots[owner].entries()) if (i % 2 === 1) this.steps.release(slot);
    this.ownSlots[owner] = BLANK;
    this.stepSlots[owner] = NO_STEPS;
  }

  save(owner: number): Snapshot {
    this.makeRoomFor(owner);
    const slot = this.ownSlots[owner];
    const [known, stride] = [this.stepSlots[owner], 1 + this.steps.size];
    const steps = new Float64Array((known.length / 2) * stride);
    for (let i = 0, at = 0; i < known.length; i += 2, at += stride) {
      steps[at] = known[i];
      this.steps.copy(known[i + 1], steps, at + 1);
    }
    return { own: slot === BLANK ? new Float64Array(0) : this.own.save(slot), steps };
  }

  /** Makes a function that restores owners from snapshots that were taken when there were `known` experts. */
  restorer(layouts: RecordLayouts, known: number): (owner: number, snapshot: Snapshot) => void {
    const restoreOwn = this.own.restorer(layouts.own, known);
    const restoreStep = this.steps.restorer(layouts.steps, known);
    const stride = 1 + sizeOf(layouts.steps);
    return (owner, { own, steps }) => {
      this.makeRoomFor(owner);
      if (own.length > 0) this.ownSlots[owner] = restoreOwn(own, 0);
      const known: number[] = [];
      for (let at = 0; at < steps.length && !this.steps.isEmpty; at += stride)
        known.push(steps[at], restoreStep(steps, at + 1));
      this.stepSlots[owner] = known;
    };
  }
}
