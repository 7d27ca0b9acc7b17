import { type Line, lineOf, totalOf } from "../evaluate/score-table.ts";
import { meanOf, periodScores } from "../evaluate/scorecard.ts";
import type { PeriodScores, TrackRecord } from "../evaluate/summary.ts";
import { layoutOf, type Scoring } from "../evaluate/totals.ts";
import { medianOf } from "../learners/median-of.ts";
import { DAY } from "../schedule/calendar.ts";
import type { History } from "./history.ts";
import { latestIn, type StateWindow } from "./window.ts";

const WEEK = 7;
const MONTH = 30;
/** An expert has stopped once it has missed so many issues in a row. Two may be a weekend. */
const MISSED_ISSUES = 3;
/** An expert is much worse once its errors have grown this many times more than the others' have. */
const MUCH_WORSE = 2;
/** The comparison needs at least this many recent rounds, and this many earlier ones. */
const FEWEST_ROUNDS = { recent: 4, earlier: 14 };

/** The scores of a line, with the coverage of the intervals that are asked for now, whichever were before. */
export function currentScores(scoring: Scoring, line: Line): PeriodScores {
  const { coverage: asked, blendCoverage } = layoutOf(scoring);
  return periodScores({
    ...line,
    coverage: asked && line.coverage?.filter(({ name }) => asked.includes(name)),
    blendCoverage: blendCoverage && line.blendCoverage,
  });
}

function stoppedExperts(
  { table }: Scoring,
  history: History,
  windows: readonly StateWindow[],
): TrackRecord["stopped"] {
  return table.experts.names.flatMap((name, k) => {
    const [last = -Infinity, lastTime = -Infinity] = [history.lastIssue[k], history.lastTime[k]];
    const missedBy = ({ issues, today }: StateWindow): number =>
      issues.filter((issue) => issue > last && issue <= today).length;
    const stopped = windows.some((window) => window.today > last && missedBy(window) >= MISSED_ISSUES);
    return stopped ? { name, lastForecastTime: lastTime > -Infinity ? lastTime : null } : [];
  });
}

/** The experts whose loss in `recent` rows has grown far more than the others' since the rest of `all`. */
function worsenedIn({ table, loss }: Scoring, recent: Line, all: Line): TrackRecord["worsened"] {
  const changes = table.experts.names.flatMap((name, k) => {
    const [now, whole] = [recent.experts[k], all.experts[k]];
    const earlier = { count: whole.count - now.count, sum: whole.sum - now.sum };
    if (now.count < FEWEST_ROUNDS.recent || earlier.count < FEWEST_ROUNDS.earlier) return [];
    const [meanLoss, earlierMeanLoss] = [now.sum / now.count, earlier.sum / earlier.count];
    return earlierMeanLoss > 0 ? { name, rounds: now.count, meanLoss, earlierMeanLoss } : [];
  });
  const limit = /^(square|brier|expectile)/.test(loss.name) ? MUCH_WORSE ** 2 : MUCH_WORSE;
  const factors = changes.map(({ meanLoss, earlierMeanLoss }) => meanLoss / earlierMeanLoss);
  const rises = changes.map(({ meanLoss, earlierMeanLoss }) => meanLoss - earlierMeanLoss);
  const standsOut = (values: number[], i: number): boolean =>
    values.length === 1 ||
    values[i] >= limit * medianOf(Float64Array.from(values.toSpliced(i, 1)), values.length - 1);
  // A storm multiplies everyone's loss, and a wild outcome adds the same to each. Neither is one expert's doing.
  return changes.filter((_, i) => factors[i] >= limit && standsOut(factors, i) && standsOut(rises, i));
}

/** How a job has been doing lately. `all` are its totals from the start. */
export function recentRecord(
  scoring: Scoring,
  history: History,
  windows: readonly StateWindow[],
  all: Line,
): Omit<TrackRecord, "overdue" | "concerns"> {
  const { periods, unrecorded } = history;
  const scale = scoring.table.time?.scale ?? "index";
  const since = (first: number): Line => totalOf([periods], (start) => start >= first);
  const lastPeriods = (count: number): Line => since(periods.keys.at(-count) ?? -Infinity);
  const end = periods.keys.at(-1) ?? 0;
  const lastDays = (days: number): PeriodScores =>
    currentScores(scoring, scale === "calendar" ? since(end - (days - 1) * DAY) : lastPeriods(days));
  const [blend, mean] = totalOf([periods]).baselines;
  // Counted in periods with a score, so that weekly and monthly data have enough of them.
  const worsened = [WEEK, MONTH].flatMap((count) => worsenedIn(scoring, lastPeriods(count), all));
  const orNull = (time: number): number | null => (time > -Infinity ? time : null);
  return {
    scale,
    lastOutcomeTime: orNull(latestIn(windows, "newestOutcome")),
    lastForecastTime: orNull(latestIn(windows, "newestForecast")),
    recent: { rounds: blend.count, meanLoss: meanOf(blend), mean: meanOf(mean) },
    periods: periods.keys.map((start, i) => {
      const [own, rival] = lineOf(periods, i).baselines;
      return { start, rounds: own.count, meanLoss: own.sum / own.count, mean: rival.sum / rival.count };
    }),
    week: lastDays(WEEK),
    month: lastDays(MONTH),
    stopped: stoppedExperts(scoring, history, windows),
    worsened: worsened.filter(({ name }, i) => worsened.findIndex((each) => each.name === name) === i),
    ...(unrecorded !== undefined && { upgraded: { scored: unrecorded } }),
  };
}
