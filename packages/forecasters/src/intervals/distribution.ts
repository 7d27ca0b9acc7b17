import type { Round } from "../learners/round.ts";

/** An estimate of the outcome's distribution, with no guarantee. It predicts and updates after the blend does. */
export interface Distribution {
  /** After `predict`: the quantile at each level, less the centre. They never fall. */
  readonly errors: Float64Array;
  /** This and the fields below are also valid during `update`. The scale is 0 if nothing is known of it. */
  readonly centre: number;
  readonly scale: number;
  /** What someone who ignored the uncertainty would act on. */
  readonly point: number;
  /** There was nothing to calibrate on. */
  readonly rough: boolean;
  predict(round: Round): void;
  update(round: Round, outcome: number): void;
}

/** The blend of the row in hand, with 1 for each expert whose forecast a guard has set aside. */
export type Blend = { forecast: Float64Array; setAside?: Float64Array };
