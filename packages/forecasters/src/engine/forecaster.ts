import type { QuantileTotals } from "../intervals/totals.ts";
import type { Context, Learner, MemoryKey } from "../learners/learner.ts";
import type { RecordLayout } from "../memory/fields.ts";
import { KeyedMemory, type RecordLayouts } from "../memory/keyed.ts";
import { Records } from "../memory/records.ts";
import type { ResolvedMethod } from "../recipes/method.ts";
import { Account } from "../stages/account.ts";
import { type AddingUp, type AddingUpTotals, addingUp } from "../stages/add-up/adding-up.ts";
import { blending } from "../stages/blending.ts";
import { bounding } from "../stages/bounds.ts";
import type { BuiltInStage } from "../stages/built-in.ts";
import { type Calibration, calibration } from "../stages/calibration.ts";
import { type CorrectionTotals, type Corrector, corrector } from "../stages/corrector/corrector.ts";
import { finalBlend } from "../stages/final-blend.ts";

/** The names and sizes of the fields in a forecaster's saved memory and tickets. */
export interface MemoryLayouts {
  /** How many experts there were when the memory was saved. */
  experts: number;
  panel: RecordLayouts;
  series: RecordLayouts;
  ticket: RecordLayout;
}

/** Which stage, name prefix and store a declared memory belongs to. */
interface Scope {
  stage: number;
  path: string;
  owner: "panel" | "series";
  part: "own" | "steps";
}

/** The position of the blend among the stages. */
export const BLEND = 0;

/** The stages of a method in order, with the memory that they declared. */
export class Forecaster {
  readonly panel = new KeyedMemory();
  readonly series = new KeyedMemory();
  /** What the stages noted about each row that awaits its outcome. */
  readonly tickets = new Records();
  readonly learner: Learner;
  readonly account: Account;
  readonly stages: BuiltInStage[];
  private readonly corrector: Corrector | undefined;
  private readonly addingUp: AddingUp | undefined;
  private readonly calibration: Calibration | undefined;

  constructor(
    readonly method: ResolvedMethod,
    readonly prior: Float64Array,
    /** Each series is a panel of its own. */
    private readonly separate: boolean,
  ) {
    const { rule, intervals, hierarchy, target } = method;
    const contextFor = (stage: number, path = ""): Context =>
      this.contextIn({ stage, path, owner: "series", part: "own" }, prior);
    this.learner = rule.learner(contextFor(BLEND));
    const { bounds, corrector: correcting, own } = rule.stages;
    const later: BuiltInStage[] = [];
    const next = (name: string): Context => contextFor(later.length + 1, `${name}/`);
    if (bounds) later.push(bounding(next("bound"), bounds.infersFloor, bounds));
    this.corrector = correcting && corrector(next("correct"), correcting);
    if (this.corrector) later.push(this.corrector);
    for (const [name, start] of own) later.push(start(next(`stage ${name}`)));
    this.addingUp = hierarchy && addingUp(next("add up"), hierarchy, bounds?.min);
    if (this.addingUp) later.push(this.addingUp);
    if (later.length > 0) later.push(finalBlend(next("final")));
    this.calibration = intervals && calibration(contextFor(later.length + 1), intervals, target);
    if (this.calibration) later.push(this.calibration);
    // The account is declared last. Otherwise a pool's account would look to the calibration like shared memory.
    this.account = new Account(this.learner, contextFor(BLEND), rule.pooled);
    this.stages = [blending(contextFor(BLEND), this.learner, this.account), ...later];
  }

  private contextIn(scope: Scope, prior: Float64Array): Context {
    const { stage, path, owner, part } = scope;
    const keyed = (key: MemoryKey): Scope =>
      key === "step" ? { ...scope, part: "steps" } : { ...scope, owner: this.separate ? "series" : key };
    return {
      loss: this.method.loss,
      prior,
      remember: (memory, hooks) => {
        if (part === "steps" && Object.values(memory).some(Array.isArray))
          throw new TypeError("A list is remembered for a series or a panel, and not for each step.");
        this[owner][part].declare(stage, path, memory, hooks);
        return memory;
      },
      ticket: (name, size = 1) => this.tickets.allocate(stage, path + name, size),
      member: (name, own = prior) => this.contextIn({ ...scope, path: `${path}${name}/` }, own),
      shares: () => !this.panel.isEmpty,
      per: (key) => this.contextIn(keyed(key), prior),
    };
  }

  /** Whether series have to be played together, because they share a memory or some stage sets them side by side. */
  get joinsSeries(): boolean {
    if (this.addingUp || !this.panel.isEmpty) return true;
    return !this.separate && this.stages.some((stage) => !stage.bySeries);
  }

  get layouts(): MemoryLayouts {
    const { prior, panel, series, tickets } = this;
    return { experts: prior.length, panel: panel.layouts, series: series.layouts, ticket: tickets.layout };
  }

  /** Gives a stage the memory of a series and step, and that of the panel, to read or to change. */
  select(stage: number, series: number, step: number, changing: boolean, panel = 0): void {
    this.series.select(stage, series, step, changing);
    this.panel.select(stage, panel, step, changing);
  }

  /** The losses of a series with and without correction, if there is a corrector. */
  correctionTotals(series: number): CorrectionTotals | undefined {
    if (this.corrector) this.select(this.stages.indexOf(this.corrector), series, 0, false);
    return this.corrector?.totals();
  }

  /** The losses of a series before and after adding up. Call it only if the method has a hierarchy. */
  addingUpTotals(series: number, name: string): AddingUpTotals {
    const stage = this.addingUp as AddingUp;
    this.select(this.stages.indexOf(stage), series, 0, false);
    return stage.totals(name);
  }

  /** How the calibrated quantiles of a series have done, if any were asked for. */
  quantileTotals(series: number): QuantileTotals | undefined {
    if (this.calibration) this.select(this.stages.length - 1, series, 0, false);
    return this.calibration?.totals();
  }
}
