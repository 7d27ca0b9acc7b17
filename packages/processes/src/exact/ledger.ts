import { type Distribution, hellingerTerm, tvEnvelope } from "@noregret/core";
import type { Horizon } from "../merging/horizon.ts";
import { type Quantity, stageEntropy, stageError, stageQuantity, withoutRounding } from "../merging/stage.ts";
import { COLUMNS, ENTROPY, ENVELOPE, ERROR, HELLINGER, QUANTITY, Totals } from "../merging/totals.ts";
import type { Process, ProcessState } from "../process.ts";

/** What every method is asked. */
export interface Question {
  truth: Process;
  belief: Process;
  horizon: Horizon;
  quantity?: Quantity;
  /** Called now and then with the share of the steps done. */
  onProgress?: (share: number) => void;
}

/** What an exact method answers: the rows of `Totals`, in which only `columns` are meant. */
export interface ExactSums {
  /** How they were found, in a few words. */
  by: string;
  rows: number[][];
  columns: number[];
  states?: number;
}

const ALL = [ENTROPY, ERROR, QUANTITY, HELLINGER, ENVELOPE];

/** Builds the expected values of each step in turn, and adds them up. */
export class Ledger {
  readonly stage = new Float64Array(COLUMNS);
  private readonly totals: Totals;
  private steps = 0;
  private reportAt = 0;

  constructor(private readonly question: Question) {
    this.totals = new Totals(question.horizon, COLUMNS);
  }

  /** Counts a possible history, of probability `mass`, after which the predictions are `p` and `believed`. */
  weigh(mass: number, p: Distribution, believed: Distribution, belief?: ProcessState): void {
    const { stage } = this;
    const q = withoutRounding(p, believed);
    const entropy = stageEntropy(p, q, belief);
    const extra = stageQuantity(this.question.quantity, p, q, entropy);
    // The history is possible even if its mass has underflowed to 0.
    stage[ENTROPY] += entropy === Infinity ? entropy : mass * entropy;
    stage[QUANTITY] += extra === Infinity ? extra : mass * extra;
    stage[ERROR] += mass * stageError(p, q);
    for (let x = 0; x < p.length; x++) stage[HELLINGER] += mass * hellingerTerm(p[x], q[x]);
  }

  /** Ends the step, which is the same `count` times over. */
  close(count = 1): void {
    const { stage, question } = this;
    stage[ENVELOPE] = stage[ENTROPY] > 0 ? tvEnvelope(stage[ENTROPY]) : 0;
    this.totals.add(stage, count);
    for (let c = 0; c < COLUMNS; c++) stage[c] = 0;
    this.steps += count;
    if (this.steps > this.reportAt) {
      this.reportAt = this.steps + question.horizon.n / 100;
      question.onProgress?.(this.steps / question.horizon.n);
    }
  }

  result(by: string, columns: number[] = ALL): ExactSums {
    return { by, rows: this.totals.rows, columns };
  }
}
