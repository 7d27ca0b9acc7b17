import { requireInteger } from "@noregret/core";
import type { Context, Hints, Learner, LearnerFactory } from "../learner.ts";
import { type Round, RoundReader } from "../round.ts";

/** Learners by name, or in a list, where their names are their positions. */
export type Members = Readonly<Record<string, LearnerFactory>> | readonly LearnerFactory[];

/** Names a rule after its members, in order, so that its saved memory cannot be loaded for other members. */
export function ruleOver(names: readonly (string | undefined)[]): string {
  return `over ${names.join(", ")}`;
}

/** Several learners side by side, whose forecasts make a round for a rule above them. */
export class Committee {
  readonly members: Learner[];
  private readonly upper: RoundReader;
  private readonly forecasts: Float64Array;

  constructor(members: Members, context: Context) {
    this.members = Object.entries(members).map(([name, member]) => member(context.member(name)));
    const count = requireInteger(this.members.length, "The number of members", 1);
    this.upper = new RoundReader(count, context.loss.width);
    this.forecasts = new Float64Array(count * context.loss.width);
  }

  /** The members' forecasts, from their tickets. */
  private gather(): Round {
    const { members, forecasts, upper } = this;
    for (let m = 0; m < members.length; m++) {
      const { forecast } = members[m];
      for (let d = 0; d < upper.width; d++) forecasts[m * upper.width + d] = forecast[d];
    }
    return upper.read(forecasts, 0);
  }

  predict(round: Round): Round {
    for (const member of this.members) member.predict(round);
    return this.gather();
  }

  update(round: Round, outcome: number, hints?: Hints): Round {
    for (const member of this.members) member.update(round, outcome, hints);
    return this.gather();
  }

  /** Adds the weights of the experts, where the members have these `shares`. */
  weights(round: Round, shares: Float64Array, into: Float64Array, share: number): void {
    for (let m = 0; m < shares.length; m++)
      if (shares[m] > 0) this.members[m].weights(round, into, share * shares[m]);
  }
}
