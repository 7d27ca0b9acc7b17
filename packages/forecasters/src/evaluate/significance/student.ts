import { bisect } from "@noregret/core";

/** `P(|X| > t)` for Student's law with a whole number of degrees of freedom, by its series in cos(theta). */
export function studentTail(t: number, freedom: number): number {
  const theta = Math.atan(Math.abs(t) / Math.sqrt(freedom));
  const cos = 1 / Math.hypot(1, t / Math.sqrt(freedom));
  const odd = freedom % 2 === 1;
  let term = odd ? (2 / Math.PI) * Math.sin(theta) * cos : Math.sin(theta);
  let power = freedom % 2;
  let inside = odd ? (2 / Math.PI) * theta : 0;
  for (; power < freedom; power += 2) {
    inside += term;
    term *= (cos * cos * (power + 1)) / (power + 2);
  }
  if (inside < 0.999) return 1 - inside;
  // The whole series sums to 1, so a small tail is the rest of it.
  let tail = 0;
  for (; tail + term > tail; power += 2) {
    tail += term;
    term *= (cos * cos * (power + 1)) / (power + 2);
  }
  return tail;
}

/** The law of a t statistic: its two-sided tail, and the `t` within which it stays with a given probability. */
export interface Law {
  tail(t: number): number;
  critical(level: number): number;
}

export function student(freedom: number): Law {
  const tail = (t: number): number => studentTail(t, freedom);
  return { tail, critical: (level) => bisect((t) => tail(t) <= 1 - level, 0, 1 / (1 - level)) };
}
