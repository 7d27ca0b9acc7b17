import { type Context, guaranteeOf, type Learner, type Traits } from "../learners/learner.ts";
import { type AddRegrets, regretsUnder } from "../learners/regrets.ts";
import type { Round } from "../learners/round.ts";
import type { Loss } from "../losses/loss.ts";
import { perExpert } from "../rules/rule.ts";
import { addTo, largest } from "../rules/vectors.ts";

/** The part of the certificate that needs no hindsight. All are totals over the scored rounds. */
export interface RunningCertificate {
  /** The largest linearised regret to an expert. By convexity it bounds the regret of any rule. */
  linearised: number;
  /** What the rule's analysis gives for it as it ran, with the delay and gaps as they were. */
  bound: number | null;
  /**
   * A `theorem` is limited in advance by the rounds, the delay and the size of the regrets. A `check` is true of this
   * run too, but has taken in measured terms, so it would hold of a bad rule as well. Absent without a bound.
   */
  boundKind?: "theorem" | "check";
  /** Why `bound` is null. */
  reason?: string;
  /** The part of `bound` that was measured: where a forecast was set aside, an outcome revised or a blend changed. */
  measured?: number;
  /** On so many rows a saved state's replay gave another blend than was issued. `measured` has the difference. */
  replayed?: number;
  /** `own-rounds` where forecasts are missing: the worst case over experts, each on the rounds it forecast. */
  comparator: "best-convex" | "best-expert" | "own-rounds";
  /** Set where the series have one comparator together, and not one each. */
  pooled?: true;
  /** Set where a state of format 1 counted some of its rounds at the values that its guard had put in their place. */
  values?: "guarded";
}

/** Whether two blends of a row are further apart than rounding would leave them. */
export function differs(a: Float64Array, b: Float64Array): boolean {
  for (let d = 0; d < a.length; d++) if (Math.abs(a[d] - b[d]) > 1e-13 * Math.abs(a[d])) return true;
  return false;
}

/**
 * The account of the regret to the experts, at the blends that were issued and the outcomes that are scored. The
 * learner's guarantee covers only its own blends, and the forecasts and outcomes that it saw. On a row where any of
 * those differ, the difference in regret is measured and added, so the bound holds whatever later stages do.
 */
export class Account {
  readonly memory;
  private readonly addLinearised: AddRegrets;
  private readonly addScored: AddRegrets;
  private readonly addLearned: AddRegrets;
  private readonly learned: Float64Array;
  private readonly traits: Traits;
  private readonly loss: Loss;

  constructor(
    private readonly learner: Learner,
    context: Context,
    /** One account serves all series. */
    private readonly pooled: boolean,
  ) {
    this.traits = learner.traits ?? {};
    const { loss, prior } = context;
    this.loss = loss;
    const onJoin = (): void => {
      this.memory.gaps = this.memory.rounds;
    };
    const [regret, measured] = [perExpert(prior), perExpert(prior)];
    this.memory = context
      .per(pooled ? "panel" : "series")
      .member("account")
      .remember({ regret, measured, rounds: 0, gaps: 0, guarded: 0, unbounded: 0, replayed: 0 }, { onJoin });
    this.learned = perExpert(prior);
    this.addLinearised = regretsUnder(loss);
    // By convexity, linearised regrets are at least the regret to any blend, and differences of losses at most that.
    this.addScored = regretsUnder(loss, this.traits.bounds === "best-expert" ? "losses" : "linearised");
    this.addLearned = regretsUnder(loss, this.traits.bounds === "linearised" ? "linearised" : "losses");
  }

  /**
   * Counts a round that the learner has just learned, from an outcome that may be an early version of `scored`.
   * The blend that counts is the `final` one that the stages left, or the one that an earlier run `issued`.
   */
  add(round: Round, outcome: number, scored: number, final: Float64Array, issued?: Float64Array): void {
    const { memory, learner, learned, traits } = this;
    const blend = issued && differs(issued, final) ? issued : final;
    if (blend === issued) memory.replayed++;
    memory.rounds++;
    if (!round.complete) memory.gaps++;
    if (!this.addLinearised(round, blend, scored, memory.regret)) memory.unbounded++;
    const seen = traits.covered?.();
    if (differs(blend, learner.forecast)) this.addChange(round, blend, scored);
    if (seen === undefined && outcome === scored) return;
    // A bound that is not linearised says nothing of blends once forecasts have been left out.
    if (seen && traits.bounds !== "linearised") memory.gaps++;
    if (!this.addScored(round, learner.forecast, scored, memory.measured)) memory.measured.fill(Infinity);
    this.addLearned(seen?.round ?? round, seen?.forecast ?? learner.forecast, outcome, learned.fill(0));
    for (let k = 0; k < learned.length; k++) memory.measured[k] -= learned[k];
  }

  /** The regret of a changed blend is that of the learner's, plus the loss that the change has caused or saved. */
  private addChange({ activity }: Round, blend: Float64Array, outcome: number): void {
    const { loss, learner } = this;
    const { measured } = this.memory;
    const change = loss.value(blend, 0, outcome) - loss.value(learner.forecast, 0, outcome);
    if (!Number.isFinite(change)) measured.fill(Infinity);
    else for (let k = 0; k < measured.length; k++) measured[k] += activity[k] * change;
  }

  certificate(): RunningCertificate {
    const { regret, measured, rounds, gaps, guarded, unbounded, replayed } = this.memory;
    const guarantee = guaranteeOf(this.learner);
    const certificate: RunningCertificate = {
      linearised: unbounded > 0 ? Infinity : largest(regret),
      bound: null,
      comparator:
        gaps > 0 ? "own-rounds" : this.traits.bounds === "best-expert" ? "best-expert" : "best-convex",
      ...(this.pooled && { pooled: true }),
      ...(replayed > 0 && { replayed }),
      ...(guarded > 0 && { values: "guarded" }),
    };
    if (!(guarantee instanceof Float64Array)) return { ...certificate, reason: guarantee.reason };
    certificate.boundKind = this.traits.proved ? "theorem" : "check";
    const whole = guarantee.slice();
    addTo(whole, measured);
    const added = largest(whole) - largest(guarantee);
    if (added > 0) return { ...certificate, bound: largest(whole), measured: added };
    return { ...certificate, bound: rounds === 0 ? 0 : largest(guarantee) };
  }
}
