import type { Round } from "../learners/round.ts";

/** Quantiles that are meant to be sharp, and promise nothing. Its `predict` and `update` follow the blend's. */
export interface Distribution {
  /** After `predict`: the quantile at each level, less the centre. They never fall. */
  readonly errors: Float64Array;
  /** The rest also hold during `update`. The scale is 0 where nothing gives one. */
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
