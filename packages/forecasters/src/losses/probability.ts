import { requireInteger } from "@noregret/core";
import type { Loss } from "./loss.ts";
import { residual } from "./residual.ts";

// Published probabilities are rounded, so three of 0.33 must pass, while 0.5 and 0.3 must not.
const ROUNDING_PER_CLASS = 0.005;

/** The outcome of an event that half happened, such as a drawn match. */
const TIE = 0.5;

function checks(width: number, ties: boolean): Pick<Loss, "width" | "rejectOutcome" | "rejectForecast"> {
  const classes = Math.max(2, requireInteger(width, "width", 1));
  const allowed = Math.min(0.02, ROUNDING_PER_CLASS * width) + 1e-12;
  return {
    width,
    rejectOutcome(outcome) {
      if (Number.isInteger(outcome) && outcome >= 0 && outcome < classes) return undefined;
      if (width === 1 && outcome === TIE) {
        return ties ? undefined : "the outcome 0.5 is a tie, which log loss cannot score. Use Brier loss.";
      }
      const expected = width === 1 ? "0 or 1" : `a class from 0 to ${classes - 1}`;
      return `the outcome is ${outcome}, but a probability is scored against ${expected}.`;
    },
    rejectForecast(values, at) {
      let total = 0;
      for (let d = at; d < at + width; d++) {
        if (values[d] < 0 || values[d] > 1) return `${values[d]} is not a probability from 0 to 1.`;
        total += values[d];
      }
      if (width === 1 || Math.abs(total - 1) <= allowed) return undefined;
      return `the class probabilities sum to ${Number(total.toPrecision(6))}; they must sum to 1.`;
    },
  };
}

/**
 * The Brier score, summed over all classes. With `width` 1 the forecast is the probability of outcome 1,
 * and both classes still count: the score is `2 (p - y)^2`, where a tie has `y = 0.5`.
 */
export function brier(width = 1): Loss {
  const scale = width === 1 ? 2 : 1;
  const truth = (d: number, outcome: number): number => (width === 1 ? outcome : d === outcome ? 1 : 0);
  return {
    name: "brier",
    form: { kind: "brier" },
    ...checks(width, true),
    value(values, at, outcome) {
      let total = 0;
      for (let d = 0; d < width; d++) {
        const error = values[at + d] - truth(d, outcome);
        total += error * error;
      }
      return scale * total;
    },
    slope(values, at, outcome, slope) {
      for (let d = 0; d < width; d++) slope[d] = 2 * scale * residual(values[at + d], truth(d, outcome));
    },
  };
}

/** Minus the natural logarithm of the probability given to the outcome. A zero is not clipped: it costs Infinity. */
export function logLoss(width = 1): Loss {
  return {
    name: "log",
    form: { kind: "log" },
    ...checks(width, false),
    value(values, at, outcome) {
      if (width > 1) return Math.abs(Math.log(values[at + outcome]));
      return Math.abs(outcome === 1 ? Math.log(values[at]) : Math.log1p(-values[at]));
    },
    slope(values, at, outcome, slope) {
      if (width > 1) slope.fill(0)[outcome] = -1 / values[at + outcome];
      else slope[0] = outcome === 1 ? -1 / values[at] : 1 / (1 - values[at]);
    },
  };
}
