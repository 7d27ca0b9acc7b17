import type { Cell, Line } from "./score-table.ts";
import type {
  Certificate,
  Coverage,
  ExpertScore,
  PeriodScores,
  RivalScore,
  Scorecard,
  ShareBelow,
} from "./summary.ts";

// Turns the sums of a score line into the means that people read, for a series, a period or a total alike.

export type QuantileScores = Pick<Scorecard, "coverage" | "below" | "decision" | "belowBlend">;

/** What is known of an expert besides its losses. */
export type ExpertStanding = Omit<ExpertScore, keyof RivalScore>;

/** Null without a row, or where a part of the sum could not be found. */
export function meanOf({ count, sum }: Cell, total: number = sum): number | null {
  return count === 0 || Number.isNaN(total) ? null : total / count;
}

/** Whether some expert was missing from, or only partly active in, a scored row. */
export function hasGaps({ rows, baselines, experts }: Line): boolean {
  return rows[0].sum > 0 || experts.some(({ count }) => count < baselines[0].count);
}

/** An expert who joined late had no weight in the earlier rows, and those count too. */
export function meanWeightOf(weights: readonly Cell[] | undefined, expert: number): number | null {
  return weights ? meanOf(weights[0], weights[expert].sum) : null;
}

function rivalScore(cell: Cell<string>): RivalScore {
  const { name, count, reference } = cell;
  return { name, rounds: count, meanLoss: meanOf(cell), blendMeanLoss: meanOf(cell, reference) };
}

function shares(cells: readonly Cell<number>[]): ShareBelow[] {
  return cells
    .filter(({ count }) => count > 0)
    .map(({ name, count, sum }) => ({ level: name, observed: sum / count, rounds: count }))
    .sort((a, b) => a.level - b.level);
}

/** The coverage of the calibrated intervals or, without any, that of the blend's own quantiles. */
function coverageOf({ coverage, blendCoverage }: Partial<Line>): Pick<Scorecard, "coverage"> {
  const cells = coverage ?? blendCoverage;
  if (!cells) return {};
  const read = ({ name, count, sum, reference }: Cell<number>): Coverage => ({
    nominal: name,
    observed: sum / count,
    rounds: count,
    ...(coverage && reference >= 0 && { atLeast: reference / count }),
  });
  const scored = cells.filter(({ count }) => count > 0);
  return { coverage: scored.map(read).sort((a, b) => a.nominal - b.nominal) };
}

export function quantileScores(line: Partial<Line>): QuantileScores {
  const { below, belowBlend: [own] = [], decision: [costs] = [] } = line;
  return {
    ...coverageOf(line),
    ...(below && { below: shares(below) }),
    ...(own?.count > 0 && { belowBlend: shares([own])[0] }),
    ...(costs && {
      decision: {
        rounds: costs.count,
        meanCost: meanOf(costs),
        pointMeanCost: meanOf(costs, costs.reference),
      },
    }),
  };
}

function correctorScores({ uncorrected }: Line): Pick<Scorecard, "uncorrected" | "given"> {
  if (!uncorrected) return {};
  const [{ name: _name, ...whole }, ...given] = uncorrected.map(rivalScore);
  return { uncorrected: whole, ...(given.length > 0 && { given }) };
}

export function periodScores(line: Line): PeriodScores {
  const [blend, mean] = line.baselines;
  return {
    scored: blend.count,
    meanLoss: meanOf(blend),
    baselines: { mean: meanOf(mean) },
    experts: line.experts.map(rivalScore),
    compared: line.compared.map(rivalScore),
    ...coverageOf(line),
  };
}

/** The best expert and the best weights are given only where hindsight was asked for, as `bestConvex` shows. */
export function buildScorecard(
  line: Line,
  standingOf: (expert: number) => ExpertStanding,
  certificate: Certificate,
): Scorecard {
  const [blend, mean, median] = line.baselines;
  const [best] = line.bestConvex ?? [];
  const least = line.experts.reduce((soFar, cell) => Math.min(soFar, meanOf(cell) ?? Infinity), Infinity);
  return {
    rounds: line.rows[0].count,
    scored: blend.count,
    meanLoss: meanOf(blend),
    baselines: {
      mean: meanOf(mean),
      median: meanOf(median),
      bestExpert: best && blend.count > 0 && !hasGaps(line) ? least : null,
      bestConvex: best ? meanOf(best) : null,
    },
    // Spreading would make an object of several times the size, and a panel has millions.
    experts: line.experts.map((cell, k) => Object.assign(rivalScore(cell), standingOf(k))),
    compared: line.compared.map(rivalScore),
    certificate,
    ...correctorScores(line),
    ...quantileScores(line),
  };
}
