import type { Account } from "../stages/account.ts";

const POINTS = 200;

/** The certificate after the outcome of `row` was learned, `rounds` outcomes in. */
export interface TracePoint {
  row: number;
  rounds: number;
  linearised: number;
  bound: number | null;
}

/** The certificate of one series, or of a pool, as it stood at up to 200 points. */
export class Trace {
  readonly points: TracePoint[] = [];
  private readonly every: number;
  private last = -1;

  constructor(rows: number) {
    this.every = Math.ceil(rows / (POINTS - 1));
  }

  learned(row: number, account: Account): void {
    this.last = row;
    if (account.memory.rounds % this.every === 0) this.record(account);
  }

  record(account: Account): void {
    const { last: row, points } = this;
    if (row < 0 || points.at(-1)?.row === row) return;
    const { linearised, bound } = account.certificate();
    points.push({ row, rounds: account.memory.rounds, linearised, bound });
  }
}
