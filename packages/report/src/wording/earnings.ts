import type { BlendReport, RivalEarnings } from "../blend-report.ts";
import { columnFormat, formatCount, formatNumber, formatUpperBound } from "../format/index.ts";
import { type Block, type Fact, ROUNDS, type Room } from "./block.ts";

/** With a payoff, what acting on the blend earned beside acting on the plain mean. */
export function earningsFacts({ payoff }: BlendReport): Fact[] {
  if (!payoff?.rounds) return [];
  const [own, mean] = [payoff.meanPayoff, payoff.mean.meanPayoff].map((each) => formatNumber(each, 4));
  return [
    [
      "Payoff",
      `the best action under the blend earned ${own} a round, against ${mean} under the plain mean.`,
    ],
  ];
}

/** With a payoff, what acting earned: on the blend, the plain mean, and the experts that earned most beside the blend. */
export function earningsBlock(
  { payoff, summary }: BlendReport,
  { limits }: Room,
): Block<RivalEarnings> | undefined {
  if (!payoff?.rounds) return undefined;
  const { rounds, meanPayoff, mean, bound } = payoff;
  const lead = (rival: RivalEarnings): number => (rival.blendMeanPayoff ?? 0) - (rival.meanPayoff ?? 0);
  const experts = payoff.experts.filter((each) => each.rounds > 0).sort((a, b) => lead(a) - lead(b));
  const blend = { name: "the blend", rounds, meanPayoff, blendMeanPayoff: meanPayoff };
  const rows = [
    blend,
    ...(mean.rounds > 0 ? [{ ...mean, name: "plain mean" }] : []),
    ...experts.slice(0, limits.experts),
  ];
  const format = columnFormat(
    rows.map((each) => each.meanPayoff ?? 0),
    4,
  );
  const gaps = rows.some((each) => each.rounds < rounds);
  // A difference is shown to the decimals of the payoffs themselves.
  const decimals = format(meanPayoff ?? 0).split(".")[1]?.length ?? 0;
  const gain = (by: number): string =>
    by === 0 ? "the same" : `${format(Math.abs(by))} ${by > 0 ? "more" : "less"}`;
  const title = `What the best action earned, in the ${formatCount(rounds, "round")} scored${summary.state?.resumed ? " by this run" : ""}`;
  return {
    title,
    caption: title,
    rows,
    columns: [
      { heading: "acting on", cell: ({ name }) => name },
      ...(gaps ? [ROUNDS] : []),
      { heading: "payoff a round", cell: (row) => format(row.meanPayoff ?? 0) },
      {
        heading: "the blend earned",
        cell: (row) => (row === blend ? "" : gain(Number(lead(row).toFixed(decimals)))),
      },
    ],
    notes: [
      gaps && "Each is set against the blend on its own rounds.",
      experts.length > limits.experts &&
        `Not shown: ${formatCount(experts.length - limits.experts, "more expert")}.`,
      bound &&
        `If one of the experts gives the true probabilities, acting on the blend is expected to earn at most ${formatUpperBound(bound.perRound)} a round less than acting on that expert, over ${formatCount(bound.rounds, "round")} (after Gossner and Tomala, Theorem 16).`,
    ],
  };
}
