import type { BlendReport, Earnings } from "../blend-report.ts";
import { columnFormat, formatCount, formatNumber } from "../format/index.ts";
import { formatUpperBound } from "../format/numbers.ts";

/** What acting on each forecaster earned, as cells of text. */
export interface EarningsTable {
  title: string;
  headings: string[];
  rows: string[][];
  /** Whole sentences. */
  notes: string[];
}

/** The blend, the plain mean, and the `limit` experts that earned most beside the blend. */
export function earningsTable(
  earnings: Earnings,
  { state }: BlendReport["summary"],
  limit: number,
): EarningsTable {
  const { rounds, meanPayoff, mean, bound } = earnings;
  const lead = (rival: Earnings["mean"]): number => (rival.blendMeanPayoff ?? 0) - (rival.meanPayoff ?? 0);
  const experts = earnings.experts.filter((each) => each.rounds > 0).sort((a, b) => lead(a) - lead(b));
  const rivals = [...(mean.rounds > 0 ? [{ ...mean, name: "plain mean" }] : []), ...experts.slice(0, limit)];
  const format = columnFormat([meanPayoff ?? 0, ...rivals.map((each) => each.meanPayoff ?? 0)], 4);
  const gaps = rivals.some((each) => each.rounds < rounds);
  // A difference is shown to the decimals of the payoffs themselves.
  const decimals = format(meanPayoff ?? 0).split(".")[1]?.length ?? 0;
  const gain = (by: number): string =>
    by === 0 ? "the same" : `${format(Math.abs(by))} ${by > 0 ? "more" : "less"}`;
  const line = (name: string, count: number, payoff: number | null, versus: string): string[] => [
    name,
    ...(gaps ? [formatNumber(count)] : []),
    format(payoff ?? 0),
    versus,
  ];
  const notes = [
    gaps && "Each is set against the blend on its own rounds.",
    experts.length > limit && `Not shown: ${formatCount(experts.length - limit, "more expert")}.`,
    bound &&
      `If one of the experts gives the true probabilities, acting on the blend is expected to earn at most ${formatUpperBound(bound.perRound)} a round less than acting on that expert, over ${formatCount(bound.rounds, "round")} (Gossner and Tomala, Theorem 16).`,
  ];
  return {
    title: `What the best action earned, in the ${formatCount(rounds, "round")} scored${state?.resumed ? " by this run" : ""}`,
    headings: ["acting on", ...(gaps ? ["rounds"] : []), "payoff a round", "the blend earned"],
    rows: [
      line("the blend", rounds, meanPayoff, ""),
      ...rivals.map((each) =>
        line(each.name, each.rounds, each.meanPayoff, gain(Number(lead(each).toFixed(decimals)))),
      ),
    ],
    notes: notes.filter((note): note is string => Boolean(note)),
  };
}
