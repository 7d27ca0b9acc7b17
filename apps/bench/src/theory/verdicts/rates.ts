import { createRandom, type Random } from "@noregret/core";
import type { Section } from "../../section.ts";
import { estimate } from "../estimate.ts";

/** The least and the most that a rate may be, in percent. */
export interface Limits {
  least?: number;
  most?: number;
}

/** A run with fewer replications than the full one may miss a limit by this many standard errors. */
const ERRORS = 3;

/** A table of rates, each from its own seeded replications, and checked against its limits. */
export class Rates {
  readonly section: Section;
  readonly replications: number;

  /** `share` is the part of the `full` number of replications that is made. */
  constructor(
    title: string,
    method: string,
    full: number,
    private readonly share: number,
  ) {
    this.replications = Math.ceil(full * share);
    const slack = share < 1 ? ` Limits are widened by ${ERRORS} standard errors.` : "";
    this.section = {
      title,
      method: `${method} Percentages of ${this.replications} seeded replications.${slack}`,
      rows: [],
      failures: [],
    };
  }

  /** Fills one cell with the percentage of replications in which something `happens`. */
  measure(
    row: string,
    column: string,
    { least = 0, most = 100 }: Limits,
    happens: (random: Random) => boolean,
  ): void {
    const { replications, share, section } = this;
    const random = createRandom(`${section.title} ${row} ${column}`);
    let count = 0;
    for (let i = 0; i < replications; i++) if (happens(random)) count++;
    const rate = (100 * count) / replications;
    const slack = (limit: number): number =>
      share < 1 ? ERRORS * Math.sqrt((limit * (100 - limit)) / replications) : 0;
    this.note(row, column, rate, rate >= least - slack(least) && rate <= most + slack(most));
  }

  /** Fills one cell with the mean of a value from each replication. */
  average(row: string, column: string, values: readonly number[], most: number): void {
    const { mean, error } = estimate(values);
    this.note(row, column, mean, mean <= most + (this.share < 1 ? ERRORS * error : 0));
  }

  /** Fills one cell. */
  note(scenario: string, column: string, value: number, isRight: boolean): void {
    const { rows, failures, title } = this.section;
    if (!rows.some((row) => row.scenario === scenario)) rows.push({ scenario });
    Object.assign(rows.find((row) => row.scenario === scenario) ?? {}, {
      [column]: Number(value.toFixed(1)),
    });
    if (!isRight) failures.push(`${title}: ${scenario}, ${column} is ${value}, which is past its limit.`);
  }
}
