const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

function hash(tag: number, value: number): number {
  double[0] = value + 0;
  let h = Math.imul(halves[0] ^ Math.imul(tag, 0x9e3779b1), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 15) ^ halves[1], 0xc2b2ae35);
  h = Math.imul(h ^ (h >>> 16), 0x85ebca6b);
  return h ^ (h >>> 13);
}

/**
 * Gives each distinct pair of an integer and a double a number from 0 on, in order of first appearance. A Map would
 * stop at 16 million keys, and take ten times the memory.
 */
export class Numbering {
  size = 0;
  /** The pairs, by their numbers. */
  tags = new Int32Array(8);
  values = new Float64Array(8);
  /** A hash table of each pair's number plus 1, at most half full. */
  private slots = new Int32Array(16);

  /** The number of a pair, which is added if it is new. `value` must not be NaN. */
  numberOf(tag: number, value: number): number {
    const slot = this.slotOf(tag, value);
    return this.slots[slot] > 0 ? this.slots[slot] - 1 : this.add(slot, tag, value);
  }

  clear(): void {
    this.size = 0;
    this.slots.fill(0);
  }

  private slotOf(tag: number, value: number): number {
    const { slots, tags, values } = this;
    const mask = slots.length - 1;
    let slot = hash(tag, value) & mask;
    while (slots[slot] > 0 && (values[slots[slot] - 1] !== value || tags[slots[slot] - 1] !== tag))
      slot = (slot + 1) & mask;
    return slot;
  }

  private add(slot: number, tag: number, value: number): number {
    this.tags[this.size] = tag;
    this.values[this.size] = value;
    this.slots[slot] = ++this.size;
    if (this.size === this.tags.length) this.grow();
    return this.size - 1;
  }

  private grow(): void {
    const { tags, values, size } = this;
    this.tags = new Int32Array(2 * size);
    this.values = new Float64Array(2 * size);
    this.slots = new Int32Array(4 * size);
    this.tags.set(tags);
    this.values.set(values);
    for (let at = 0; at < size; at++) this.slots[this.slotOf(tags[at], values[at])] = at + 1;
  }
}
