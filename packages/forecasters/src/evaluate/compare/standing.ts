import type { GainTest } from "../significance/verdict.ts";

/** Who made some forecasts: an expert, a rule that blends the experts, or a column that is only scored. */
export interface Entrant {
  name: string;
  kind: "expert" | "rule" | "compared";
}

/** A test with `change`, the relative rise in mean loss over the rival's. It is null if that loss is 0 or infinite. */
export interface ChangeTest extends GainTest {
  change: number | null;
}

/** Some forecasts of a compared column, taken as changes to the blend. */
export interface Overrides {
  rounds: number;
  /** In how many of them it lost less than the blend. */
  helped: number;
  /** The share of the blend's loss on these rounds that it saves. It is negative where it adds to the loss. */
  valueAdded: number | null;
}

/** One forecaster's line on a scoreboard. Its scores are of the rounds that it forecast, and null without one. */
export interface Standing extends Entrant {
  rounds: number;
  /** Each round counts once, as in the summary of a blend. */
  meanLoss: number | null;
  /** The geometric mean of its loss over each forecaster's, on the rounds that both forecast. Lower is better. */
  relativeSkill: number | null;
  /** By name. Each is worked out for every series and cutoff, and those values are averaged. */
  metrics: Record<string, number | null>;
  /** The leader has not been shown to be better, allowing for the number of forecasters. The leader is among them. */
  amongBest: boolean;
  /** The test of this forecaster against the leader, at the ordinary 95%. Null for the leader itself. */
  versusLeader: ChangeTest | null;
  /** For a compared column: the share of the blend's loss that it saves on its own rounds. */
  valueAdded?: number | null;
  /** Details of `valueAdded`: the rounds above and below a point blend, and the blend's scores on the same rounds. */
  overrides?: Overrides & {
    up?: Overrides;
    down?: Overrides;
    blend: Pick<Standing, "name" | "meanLoss" | "metrics">;
  };
}

/** What a metric could not score: rounds, and series of which no round was left. */
export interface LeftOut {
  rounds: number;
  series: number;
}

/** The forecasters on some scored rounds. */
export interface Scoreboard {
  rounds: number;
  /** By relative skill, the best first. */
  forecasters: Standing[];
  /** The position of the leader: the best forecaster with at least half as many rounds as the one with most. */
  leader: number;
}

/** What the blend loses without one expert, on the rounds that it can still forecast. */
export interface Dropped {
  name: string;
  rounds: number;
  /** The relative rise of the blend's mean loss. Null where that loss is 0 or infinite. */
  change: number | null;
  /** A 95% interval that holds `change`. */
  interval: [low: number, high: number] | null;
  /** Of the blend without the expert, so `worse` means that the expert is needed. */
  verdict: GainTest["verdict"];
  basis?: GainTest["basis"];
  reason?: GainTest["reason"];
}
