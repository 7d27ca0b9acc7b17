import { inOrder } from "../../schedule/order.ts";
import { RowStatus } from "../../schedule/status.ts";
import type { Block } from "./block.ts";
import { blockKey, type Keys, keysOf, loadBlock, saveBlock, ticketsKey } from "./block-encoding.ts";
import { Note } from "./columns.ts";
import { type Entry, entryOf, type IsAwaited } from "./directory.ts";
import { positions, Selection } from "./selection.ts";
import type { Store } from "./store.ts";

/** A smaller block would cost more to describe and to fetch than its rows do. */
const FEWEST_ROWS = 256;

/**
 * Divides rows into blocks by target time and origin, so that a morning reads only those whose outcomes have come.
 * Rows that are still pending go apart from the rest, or one outcome that never came would keep its whole block in use.
 */
function* inBlocks(rows: Selection): Generator<Selection> {
  const [time, origin, status, learnedIn] = ["time", "origin", "status", "learnedIn"].map((name) =>
    rows.numbers(name),
  );
  const kind = status.map((each, row) => (each === RowStatus.known ? 0 : learnedIn[row] < Infinity ? 1 : 2));
  const keys = [origin.map((each) => each || 0), time, kind];
  const order = keys.reduce<Int32Array>(inOrder, positions(rows.length));
  for (let start = 0, end = FEWEST_ROWS; start < order.length; start = end, end += FEWEST_ROWS) {
    while (end < order.length && keys.every((key) => key[order[end]] === key[order[end - 1]])) end++;
    yield rows.pick(order.subarray(start, end));
  }
}

export interface Saving {
  seriesNames: readonly string[];
  /** The issues of the checkpoints that are kept. */
  checkpoints: readonly number[];
  isAwaited: IsAwaited;
  /** The digest of today's outcomes from one time to another. */
  digestOf?(first: number, last: number): number;
}

/** The rows that a state was given, with what it issued for them. A block is read when it is first needed. */
export class Log {
  private readonly read = new Map<Entry, Block>();
  private readonly added: Block[] = [];
  private readonly keys: Keys;

  constructor(
    readonly store: Store,
    private readonly directory: readonly Entry[],
    seriesNames: readonly string[] = [],
  ) {
    this.keys = keysOf(seriesNames);
  }

  /** Reads the blocks that pass a test, and gives them together with all that have been read or added before. */
  blocks(test: (entry: Entry) => boolean = () => false): Block[] {
    for (const entry of this.unread().filter(test))
      this.read.set(entry, loadBlock(this.store, entry.id, this.keys, entry.hasTickets === 1));
    return [...this.directory.flatMap((entry) => this.read.get(entry) ?? []), ...this.added];
  }

  /** The rows of those {@link blocks}. */
  rows(test?: (entry: Entry) => boolean): Selection {
    return Selection.of(this.blocks(test));
  }

  unread(): Entry[] {
    return this.directory.filter((entry) => !this.read.has(entry));
  }

  add(block: Block): void {
    block.isChanged = true;
    this.added.push(block);
  }

  /** Writes the rows of the changed blocks as new blocks, drops the tickets that no checkpoint needs, and gives the directory. */
  save({ seriesNames, checkpoints, isAwaited, digestOf }: Saving): Entry[] {
    const { store, read } = this;
    const needsTickets = ({
      firstPlayed,
      lastLearned,
    }: Pick<Entry, "firstPlayed" | "lastLearned">): boolean =>
      lastLearned === Infinity || checkpoints.some((issue) => firstPlayed <= issue && issue < lastLearned);
    const describe = (rows: Selection): Omit<Entry, "id" | "hasTickets"> => {
      const entry = entryOf(rows, isAwaited);
      const isSettled = entry.lastLearned < Infinity;
      return { ...entry, digest: (isSettled && digestOf?.(entry.firstTime, entry.lastTime)) || Number.NaN };
    };

    // `names()` loads a block's tickets. They are loaded before the old ones are deleted, which frees room for the new.
    const changed = Selection.of(this.blocks().filter(({ isChanged }) => isChanged));
    for (const block of changed.blocks) block.names();
    const entries = this.directory.flatMap((entry) => {
      const block = read.get(entry);
      const keepsTickets = entry.hasTickets === 1 && !block?.isChanged && needsTickets(entry);
      if (entry.hasTickets && !keepsTickets) store.delete(ticketsKey(entry.id));
      if (block?.isChanged) store.delete(blockKey(entry.id));
      return block?.isChanged
        ? []
        : { ...entry, ...(block && describe(Selection.of([block]))), hasTickets: Number(keepsTickets) };
    });
    const [gone, keys] = [changed.numbers(Note.gone), keysOf(seriesNames)];
    let id = this.directory.reduce((last, entry) => Math.max(last, entry.id), 0);
    for (const rows of inBlocks(changed.where((row) => gone[row] !== 1))) {
      const entry = describe(rows);
      entries.push({ ...entry, id: ++id, hasTickets: Number(needsTickets(entry)) });
      saveBlock(store, id, rows, keys, needsTickets(entry));
    }
    return entries;
  }

  clear(): void {
    for (const { id } of this.directory)
      for (const key of [blockKey(id), ticketsKey(id)]) this.store.delete(key);
  }
}
