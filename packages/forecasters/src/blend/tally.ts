import { plainVector, type Stretch } from "@noregret/core/kernels";
import { median } from "../learners/averages.ts";
import type { RunningCertificate } from "../learners/forecaster.ts";
import type { Learner } from "../learners/learner.ts";
import { linearisedRegrets } from "../learners/regrets.ts";
import { loadMemory, saveMemory } from "../state/plain.ts";
import { gatherRows } from "../table/select-rows.ts";
import type { Forecasts } from "../table/table.ts";
import { RowStatus } from "./result.ts";
import type { Run } from "./run.ts";
import type { RivalScore, Scorecard } from "./summary.ts";

/** For each forecaster in turn: its rounds, its total loss, and the blend's total loss on those rounds. */
const FIELDS = 3;

/** Rows are scored in blocks that stay in the cache, so that each rival's totals can stay in registers. */
const BLOCK_NUMBERS = 2048;

/** The pairs of quantile levels that mirror each other, widest last. */
function intervals(run: Run): [number, number][] {
  const { target } = run.table;
  if (target.kind !== "quantiles") return [];
  return target.levels
    .map((level, d): [number, number] => [
      d,
      target.levels.findIndex((other) => Math.abs(other + level - 1) < 1e-9),
    ])
    .filter(([low, high]) => high > low)
    .reverse();
}

export const meanOf = (total: number, count: number): number | null => (count === 0 ? null : total / count);

/** Those of the rows that were scored: the same array, if all were. */
export function scoredRows(status: Uint8Array, rows: Int32Array): Int32Array {
  for (let i = 0; i < rows.length; i++)
    if (status[rows[i]] !== RowStatus.scored) return rows.filter((row) => status[row] === RowStatus.scored);
  return rows;
}

/** The running totals of one series, from which its scores are read. */
export class Tally {
  readonly memory;
  private readonly median: Learner;
  private readonly scratch: Float64Array;
  private readonly intervals: [number, number][];

  constructor(private readonly run: Run) {
    const { table, loss } = run;
    const count = table.experts.names.length;
    this.median = median({ loss, prior: new Float64Array(count).fill(1), vector: plainVector });
    this.scratch = new Float64Array(loss.width);
    this.intervals = intervals(run);
    this.memory = {
      rounds: 0,
      scored: 0,
      blend: 0,
      mean: 0,
      median: 0,
      experts: new Float64Array(count * FIELDS) as Float64Array,
      compared: new Float64Array((table.compared?.names.length ?? 0) * FIELDS) as Float64Array,
      covered: new Float64Array(this.intervals.length),
      // In a pool, the forecaster's account covers all series, so each keeps its own here.
      linearised: new Float64Array(run.options.pool ? count : 0) as Float64Array,
      gaps: 0,
    };
  }

  save(): unknown {
    return saveMemory(this.memory);
  }

  /** Loads totals that were saved when there were only the first so many experts and compared columns. */
  load(saved: unknown, experts: number, compared: number): void {
    const { memory } = this;
    const known = {
      ...memory,
      experts: memory.experts.subarray(0, experts * FIELDS),
      compared: memory.compared.subarray(0, compared * FIELDS),
      linearised: memory.linearised.subarray(0, experts),
    };
    loadMemory(known, saved);
    const { rounds, scored, blend, mean, median, gaps } = known;
    const joined = known.experts.length < memory.experts.length;
    Object.assign(memory, { rounds, scored, blend, mean, median, gaps: joined ? scored : gaps });
  }

  /** Scores rows that have a blend and an outcome. */
  addRows(rows: Int32Array): void {
    const { memory } = this;
    const { experts, compared, activity } = this.run.table;
    const stretch = this.run.complete && !this.run.options.pool ? this.run.stretch : undefined;
    const size =
      stretch?.capacity ??
      Math.max(Math.floor(BLOCK_NUMBERS / experts.names.length / this.run.loss.width), 16);
    const own = new Float64Array(Math.min(size, rows.length));
    for (let start = 0; start < rows.length; start += size) {
      const block = rows.subarray(start, start + size);
      if (stretch) this.addStretch(stretch, block, own);
      else {
        this.addBlends(block, own);
        for (let k = 0; k < experts.names.length; k++)
          this.addRival(memory.experts, experts, k, block, own, activity);
      }
      memory.scored += block.length;
      for (let k = 0; compared && k < compared.names.length; k++)
        this.addRival(memory.compared, compared, k, block, own);
    }
  }

  /** Scores the blend, the mean and the median, and leaves the blend's loss on each row in `own`. */
  private addBlends(rows: Int32Array, own: Float64Array): void {
    const { run, memory, scratch } = this;
    const { table, loss } = run;
    const blend = run.forecasts.buffer;
    for (let i = 0; i < rows.length; i++) {
      const outcome = table.outcomes[rows[i]];
      const at = rows[i] * loss.width;
      const round = run.read(rows[i]);
      own[i] = loss.value(blend, at, outcome);
      memory.blend += own[i];
      memory.mean += loss.value(round.mean(), 0, outcome);
      this.median.predict(round, scratch, 0);
      memory.median += loss.value(scratch, 0, outcome);
      if (!round.complete) memory.gaps++;
      round.outcome = outcome;
      if (run.options.pool && !linearisedRegrets(loss, round, blend, at, memory.linearised, true))
        memory.linearised.fill(Infinity);
      for (let j = 0; j < this.intervals.length; j++) {
        const [low, high] = this.intervals[j];
        if (blend[at + low] <= outcome && outcome <= blend[at + high]) memory.covered[j]++;
      }
    }
  }

  /** Likewise, and every expert too, for complete rows of points: one call finds all their means and medians. */
  private addStretch(stretch: Stretch, rows: Int32Array, own: Float64Array): void {
    const { table, loss, forecasts } = this.run;
    gatherRows(table.experts.values, rows, stretch.experts, stretch.forecasts);
    stretch.open(rows.length);
    const medians = stretch.medians();
    const { memory } = this;
    for (let i = 0; i < rows.length; i++) {
      const outcome = table.outcomes[rows[i]];
      stretch.outcomes[i] = outcome;
      own[i] = loss.value(forecasts.buffer, rows[i], outcome);
      memory.blend += own[i];
      memory.mean += loss.value(stretch.means, i, outcome);
      memory.median += loss.value(medians, i, outcome);
    }
    for (let k = 0; k < stretch.experts; k++) this.addExpert(stretch, k, own);
  }

  private addExpert({ rows, experts, forecasts, outcomes }: Stretch, k: number, own: Float64Array): void {
    const { loss } = this.run;
    const totals = this.memory.experts;
    let theirs = totals[k * FIELDS + 1];
    let ours = totals[k * FIELDS + 2];
    for (let i = 0, at = k; i < rows; i++, at += experts) {
      theirs += loss.value(forecasts, at, outcomes[i]);
      ours += own[i];
    }
    totals[k * FIELDS] += rows;
    totals[k * FIELDS + 1] = theirs;
    totals[k * FIELDS + 2] = ours;
  }

  private addRival(
    totals: Float64Array,
    { names, values }: Forecasts,
    k: number,
    rows: Int32Array,
    own: Float64Array,
    activity?: Float64Array,
  ): void {
    const { loss } = this.run;
    const { outcomes } = this.run.table;
    const { width } = loss;
    const count = names.length;
    let rounds = 0;
    let theirs = totals[k * FIELDS + 1];
    let ours = totals[k * FIELDS + 2];
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const cell = row * count + k;
      if (Number.isNaN(values[cell * width]) || (activity !== undefined && activity[cell] === 0)) continue;
      rounds++;
      theirs += loss.value(values, cell * width, outcomes[row]);
      ours += own[i];
    }
    totals[k * FIELDS] += rounds;
    totals[k * FIELDS + 1] = theirs;
    totals[k * FIELDS + 2] = ours;
  }

  /** The running certificate of this series within a pool, whose theorem says nothing of its parts. */
  partOfPool(): RunningCertificate {
    const linearised = this.memory.linearised.reduce((a, b) => Math.max(a, b));
    const reason = "the bound holds for the pool as a whole";
    return { linearised, bound: null, reason, gaps: this.memory.gaps > 0, guarded: false };
  }

  /** Everything on a scorecard but hindsight and the certificate. */
  scores(weights: Float64Array): Omit<Scorecard, "certificate"> {
    const { memory } = this;
    const { experts, compared, target } = this.run.table;
    const { rounds, scored } = memory;
    const rival = (totals: Float64Array, name: string, k: number): RivalScore => ({
      name,
      rounds: totals[k * FIELDS],
      meanLoss: meanOf(totals[k * FIELDS + 1], totals[k * FIELDS]),
      blendMeanLoss: meanOf(totals[k * FIELDS + 2], totals[k * FIELDS]),
    });
    const coverage = (levels: readonly number[]): Scorecard["coverage"] =>
      (scored === 0 ? [] : this.intervals).map(([low, high], i) => ({
        nominal: Number((levels[high] - levels[low]).toPrecision(9)),
        observed: memory.covered[i] / scored,
      }));
    return {
      rounds,
      scored,
      meanLoss: meanOf(memory.blend, scored),
      baselines: {
        mean: meanOf(memory.mean, scored),
        median: meanOf(memory.median, scored),
        bestExpert: null,
        bestConvex: null,
      },
      experts: experts.names.map((name, k) => ({ ...rival(memory.experts, name, k), weight: weights[k] })),
      compared: compared?.names.map((name, k) => rival(memory.compared, name, k)) ?? [],
      ...(target.kind === "quantiles" && { coverage: coverage(target.levels) }),
    };
  }
}
