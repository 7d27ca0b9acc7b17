import { scoresProbabilities } from "../../losses/loss.ts";
import { perExpert } from "../../rules/rule.ts";
import { FadingMean } from "../fading-mean.ts";
import { type LearnerFactory, withHints } from "../learner.ts";
import { medianOf } from "../median-of.ts";
import { type Round, RoundReader } from "../round.ts";

/** A forecast counts as far if it is over this many yardsticks from the centre of its row. See {@link guard}. */
const FAR = 10;
/** An expert whose credit has fallen this low, by being far and wrong, is set aside from this many yardsticks on. */
const SUSPECT = { credit: -8, yardsticks: 4 };
/** Once a series has a few misses to go by, only this share of the point forecasts' median distance counts in the yardstick. */
const SPREAD_SHARE = 0.25;
/** A far forecast from an expert in good standing counts if within this factor of the centre, so never at 10 times. */
const VOUCHED = 5;
const MISS_HALF_LIFE = 20;
/** The weight of a far forecast for each time that it has proved right, beside 1 for the learner's. */
const CREDIT_WEIGHT = 3;

/** The centre of a row, and how far each forecast is from it: absolute differences, averaged over the levels. */
class Spread {
  readonly centre: Float64Array;
  readonly distances: Float64Array;
  private readonly scratch: Float64Array;
  /** With only two forecasts, the latest outcome joins them as a tie-breaker for the centre. Otherwise NaN. */
  private third = Number.NaN;

  constructor(experts: number, width: number) {
    this.centre = new Float64Array(width);
    this.distances = new Float64Array(experts);
    this.scratch = new Float64Array(experts + 1);
  }

  measure(round: Round, latest: number): void {
    const { centre, distances } = this;
    const { columns, experts, width } = round;
    this.third = round.present === 2 ? latest : Number.NaN;
    for (let d = 0; d < width; d++)
      centre[d] = Number.isNaN(this.third) ? round.median()[d] : round.clamp(this.third, d);
    for (let k = 0; k < experts; k++) {
      let sum = 0;
      for (let d = 0; d < width; d++) sum += Math.abs(columns[d * experts + k] - centre[d]);
      distances[k] = round.activity[k] > 0 ? sum / width : 0;
    }
  }

  distanceOf(outcome: number): number {
    let sum = 0;
    for (let d = 0; d < this.centre.length; d++) sum += Math.abs(outcome - this.centre[d]);
    return sum / this.centre.length;
  }

  medianDistance({ activity }: Round): number {
    const { scratch, distances } = this;
    let count = 0;
    for (let k = 0; k < distances.length; k++) if (activity[k] > 0) scratch[count++] = distances[k];
    if (!Number.isNaN(this.third)) scratch[count++] = this.distanceOf(this.third);
    return medianOf(scratch, count);
  }
}

export interface GuardOptions {
  /** Set nothing aside. The learner is still told how large a believable error is. */
  off?: boolean;
  /**
   * Allow for rows in which several experts are far out together, as on a promotion. Their spread then widens the
   * yardstick less, and an expert whose far forecasts have mostly been right in the panel is heard in every series.
   */
  wideRows?: boolean;
}

/**
 * Keeps forecasts that are far out of line from a learner. It never alters an outcome.
 *
 * The yardstick is the larger of the forecasts' median distance from the centre and the series' recent mean miss,
 * the distance of the outcomes from it. A forecast over 10 yardsticks away is set aside, as if missing; one over 4 is,
 * if its expert keeps being far and wrong. If it then beats the blend, its expert's reach rises to that distance. Far
 * forecasts within twice the reach are heard: they are averaged with the learner's, by how often they have proved right.
 * Probabilities are never far.
 */
export function guard(
  learner: LearnerFactory,
  { off = false, wideRows = false }: GuardOptions = {},
): LearnerFactory {
  return (context) => {
    const { loss, prior } = context;
    const inner = learner(context);
    const own = context.per("series").member("guard");
    const [reach, credit, standing, heard, nearActivity] = Array.from({ length: 5 }, () => perExpert(prior));
    const memory = own.remember({ reach, credit, largestMiss: 0, latest: Number.NaN });
    const allowsWide = wideRows && loss.width === 1;
    if (allowsWide) own.per(context.shares() ? "panel" : "series").remember({ standing });
    const miss = new FadingMean(own.member("miss"), MISS_HALF_LIFE);
    const forecast = own.ticket("forecast", loss.width);
    const [latest, yardstick, setAside] = [
      own.ticket("latest"),
      own.ticket("yardstick"),
      own.ticket("setAside", prior.length),
    ];
    const spread = new Spread(prior.length, loss.width);
    const reader = new RoundReader(prior.length, loss.width);
    const watching = !off && !scoresProbabilities(loss);
    /** The round without its far forecasts, if it has any. */
    let near: Round | undefined;
    let heardMass = 0;

    const isBeyond = (k: number, yardsticks: number): boolean =>
      watching && yardstick[0] > 0 && spread.distances[k] > yardsticks * yardstick[0];
    const isFar = (k: number): boolean => setAside[k] === 1 || isBeyond(k, FAR);
    /** Whether to trust a far forecast of plausible size, as its expert's far ones have mostly been right. */
    const isVouched = (k: number, { columns }: Round): boolean =>
      standing[k] > 0 &&
      credit[k] >= 0 &&
      Math.abs(Math.log(columns[k] / spread.centre[0])) < Math.log(VOUCHED);

    function withoutFar(round: Round): Round | undefined {
      let any = false;
      for (let k = 0; k < round.experts; k++) {
        nearActivity[k] = isFar(k) ? 0 : round.activity[k];
        any ||= isFar(k);
      }
      reader.arrival = round.arrival;
      return any ? reader.read(round.values, round.at, nearActivity) : undefined;
    }

    function judgeFar(round: Round, outcome: number, issued: Float64Array): void {
      const losses = round.losses(loss, outcome);
      const [ofBlend, ofCentre] = [loss.value(issued, 0, outcome), loss.value(spread.centre, 0, outcome)];
      for (let k = 0; k < round.experts; k++) {
        if (!isFar(k)) continue;
        if (losses[k] < ofBlend) reach[k] = Math.max(reach[k], spread.distances[k]);
        const isRight = losses[k] < ofCentre / 2;
        credit[k] += isRight ? 1 : -1;
        if (allowsWide) standing[k] += isRight ? 1 : -2;
      }
    }

    return {
      ...inner,
      forecast,
      traits: {
        ...inner.traits,
        setAside,
        covered: () => inner.traits?.covered?.() ?? (near && { round: near, forecast: inner.forecast }),
      },
      predict(round) {
        latest[0] = memory.latest;
        spread.measure(round, latest[0]);
        const share = allowsWide && miss.value > 0 ? Math.max(SPREAD_SHARE, 1 / (1 + miss.memory.count)) : 1;
        yardstick[0] = Math.max(share * spread.medianDistance(round), miss.value);
        for (let k = 0; k < round.experts; k++) {
          const beyond = isBeyond(k, credit[k] <= SUSPECT.credit ? SUSPECT.yardsticks : FAR);
          setAside[k] = beyond && spread.distances[k] > 2 * reach[k] && !isVouched(k, round) ? 1 : 0;
        }
        near = withoutFar(round);
        inner.predict(near ?? round);
        heardMass = 0;
        for (let k = 0; k < round.experts; k++) {
          const times = isFar(k) && !setAside[k] ? Math.max(Number(isVouched(k, round)), credit[k]) : 0;
          heard[k] = CREDIT_WEIGHT * times * round.activity[k];
          heardMass += heard[k];
        }
        for (let d = 0; d < round.width; d++) {
          let sum = inner.forecast[d];
          for (let k = 0; heardMass > 0 && k < round.experts; k++)
            sum += heard[k] * round.columns[d * round.experts + k];
          forecast[d] = sum / (1 + heardMass);
        }
      },
      weights(round, into, share) {
        inner.weights(near ?? round, into, share / (1 + heardMass));
        for (let k = 0; heardMass > 0 && k < into.length; k++)
          into[k] += (share * heard[k]) / (1 + heardMass);
      },
      update(round, outcome, hints) {
        spread.measure(round, latest[0]);
        near = withoutFar(round);
        if (near) judgeFar(round, outcome, hints?.issued ?? forecast);
        miss.fade(round);
        const cap =
          memory.largestMiss > 0
            ? Math.max(FAR * yardstick[0], FAR * miss.value, memory.largestMiss)
            : Infinity;
        const missed = Math.min(cap, spread.distanceOf(outcome));
        // Leading zeros that everyone forecast are skipped, since they would make the usual miss look small.
        if (!wideRows || missed > 0 || yardstick[0] > 0) miss.add(missed);
        memory.largestMiss = Math.max(memory.largestMiss, missed);
        memory.latest = outcome;
        inner.update(near ?? round, outcome, withHints(hints, { cap }));
      },
    };
  };
}
