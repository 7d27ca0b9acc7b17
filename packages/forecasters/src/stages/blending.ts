import type { Context, Learner } from "../learners/learner.ts";
import { perExpert } from "../rules/rule.ts";
import { largest } from "../rules/vectors.ts";
import type { Account } from "./account.ts";
import { type Books, type BuiltInStage, readBlend, writeBlend } from "./built-in.ts";

/** The first stage. It runs a learner over the rows, and keeps the account of its regret. */
export function blending({ loss, prior }: Context, learner: Learner, account: Account): BuiltInStage {
  const weights = perExpert(prior);
  const final = new Float64Array(loss.width);
  const setAside = learner.traits?.setAside;

  function noteSetAside(row: number, books: Books): void {
    if (!setAside || largest(setAside) === 0) return;
    const experts = [...setAside.keys()].filter((k) => setAside[k] === 1);
    books.setAside.set(row, experts);
  }

  return {
    bySeries: true,
    predict(issue, books) {
      for (const row of issue.rows) {
        issue.select(row, false);
        const round = issue.round(row);
        learner.predict(round);
        writeBlend(issue, row, learner.forecast);
        noteSetAside(row, books);
        if (books.keepWeights) {
          for (let k = 0; k < weights.length; k++) weights[k] = 0;
          learner.weights(round, weights, 1);
          books.keepWeights(row, weights);
        }
        books.onBlended?.(row);
      }
    },
    recall(issue, books) {
      for (const row of issue.rows) {
        issue.select(row, false);
        writeBlend(issue, row, learner.forecast);
        // A row that has its outcome was already reported by the run that brought that outcome.
        if (Number.isNaN(books.scored(row))) noteSetAside(row, books);
      }
    },
    update(arrival, books) {
      const { rows, outcomes } = arrival;
      for (let i = 0; i < rows.length; i++) {
        const row = rows[i];
        arrival.select(row);
        const round = arrival.round(row);
        learner.update(round, outcomes[i]);
        account.add(
          round,
          outcomes[i],
          books.scored(row),
          readBlend(arrival, row, final),
          books.issued?.(row),
        );
        books.onLearned?.(row);
      }
    },
  };
}
