// What each command prints as JSON. The build turns the type `NameJson` into the schema `name.result.json`.
import type { LearnResult, PredictResult } from "@noregret/decisions";
import type { AdversaryResults, RegretBounds } from "@noregret/forecasters";
import type { FitOutcome, ForgetOutcome } from "@noregret/jobs";
import type { DivergenceReport } from "@noregret/report";

export type { BlendJson, CompareJson, StatusJson } from "@noregret/jobs";
export type { ErrorJson } from "./failure.ts";
export type FitJson = FitOutcome;
export type ForgetJson = ForgetOutcome;
export type LearnJson = Omit<LearnResult, "curves">;
export type PredictJson = Omit<PredictResult, "curves">;

export interface BoundsJson extends RegretBounds {
  /** The games, if a rule was played. */
  play?: AdversaryResults;
}

export interface DivergenceJson extends DivergenceReport {
  /** The amounts of information again, in bits, if those were asked for. */
  bits?: Record<string, number>;
}
