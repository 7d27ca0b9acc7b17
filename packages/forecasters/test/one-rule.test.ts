import { createRandom } from "@noregret/core";
import { expectClose } from "@noregret/tooling/testing";
import { describe, expect, test } from "vitest";
import { blend, forecastTable, RowStatus } from "../src/index.ts";
import { advance, forgetIn, readLog, statusIn } from "../src/internal.ts";
import { DAY, day, range } from "./tables.ts";

// Whatever has happened to a log, the newest blends are those of one run over it, and the scores are of what was issued.

const DAYS = 70;
const dayOfMonth = (month) => (Date.UTC(2024, month, 1) - day(0)) / DAY;

/** The days on which the periods of a series begin. */
const PACES = {
  daily: (n) => n,
  weekly: (n) => 7 * n,
  monthly: dayOfMonth,
};

const JOBS = {
  "a daily panel": { paces: ["daily", "daily", "daily"] },
  "mixed paces": { paces: ["daily", "weekly", "monthly"] },
  "mixed paces, each alone": { paces: ["daily", "weekly", "monthly"], options: { separate: true } },
  "three steps from cutoffs": { paces: ["daily", "daily"], steps: 3 },
  "cutoffs at mixed paces": { paces: ["daily", "weekly", "monthly"], steps: 2 },
  "a delay": { paces: ["daily", "daily"], options: { timing: { delay: 2 } } },
  "a pool": { paces: ["daily", "daily"], steps: 2, options: { pool: true, rule: "ml-poly" } },
};

/** Every row that will be, with the day on which it comes, and the days on which its outcome is given and what as. */
function world(random, { paces, steps }, oldest) {
  const delay = (chance) => (random.uniform() < chance ? 1 + random.integer(oldest) : 0);
  return paces.flatMap((pace, s) => {
    const start = PACES[pace];
    const periods = range(0, DAYS).filter((n) => start(n) < DAYS);
    const level = (n) => (s + 1) * (50 + 10 * Math.sin(start(n) / 3));
    const reports = range(0, DAYS + 3).map((n) => {
      const [first, typo, outcome] = [start(n + 1) + delay(0.08), delay(0.15), level(n) + random.normal()];
      return typo
        ? [
            [first, 1000 * outcome],
            [first + typo, outcome],
          ]
        : [[first, outcome]];
    });
    return periods.flatMap((issue) => {
      const comes = start(issue) + (issue > 1 ? delay(0.05) : 0);
      return range(issue, issue + (steps ?? 1)).map((n) => ({
        series: `s${s}`,
        time: start(n),
        cutoff: steps && start(issue - 1),
        forecasts: [level(n) + random.normal(), level(n) + 4 * random.normal(), level(n) + 6],
        comes,
        reports: reports[n],
      }));
    });
  });
}

const outcomeOn = (row, today) => row.reports.findLast(([on]) => on <= today)?.[1] ?? null;

function tableOn(rows, today, hasForecasts = () => true) {
  return forecastTable({
    series: rows.map((row) => row.series),
    time: rows.map((row) => day(row.time)),
    cutoff: rows[0].cutoff === undefined ? undefined : rows.map((row) => day(row.cutoff)),
    outcomes: rows.map((row) => outcomeOn(row, today)),
    experts: Object.fromEntries(
      ["a", "b", "c"].map((name, k) => [
        name,
        rows.map((row) => (hasForecasts(row) ? row.forecasts[k] : null)),
      ]),
    ),
  });
}

/** Feeds each day's news alone, and checks the state against one run over all the rows that it should have. */
function live(name, job, { oldest, keep, forgets }) {
  const random = createRandom(`${name} ${oldest} ${keep}`);
  const rows = world(random, job, oldest);
  const options = { level: [80], ...job.options };
  const store = new Map();
  const seen = { corrected: 0, inserted: 0, replayed: 0, forgotten: 0 };
  let logged = [];
  for (const today of range(0, DAYS)) {
    const fresh = rows.filter((row) => row.comes === today);
    const news = [...logged.filter((row) => row.reports.some(([on]) => on === today)), ...fresh];
    if (news.length === 0) continue;
    logged.push(...fresh);
    const result = advance(
      tableOn(news, today, (row) => row.comes === today),
      store,
      { ...options, keep },
    );
    const unbroken = blend(tableOn(logged, today), { ...options, hindsight: false });
    for (const row of fresh) {
      const [ours, theirs] = [news.indexOf(row), logged.indexOf(row)];
      row.blend = result.forecasts.value(ours);
      expect([row.blend, result.quantiles.vector(ours)], `day ${today}`).toEqual([
        unbroken.forecasts.value(theirs),
        unbroken.quantiles.vector(theirs),
      ]);
    }
    const { revisions, inserted, replayedIssues } = result.summary.state;
    seen.corrected += revisions.length;
    seen.inserted += inserted;
    seen.replayed += replayedIssues;
    const expectScores = ({ scored, meanLoss }) => {
      const known = logged.filter((row) => outcomeOn(row, today) !== null);
      expect(scored).toBe(known.length);
      expectClose(
        (meanLoss ?? 0) * scored,
        known.reduce((sum, row) => sum + (row.blend - outcomeOn(row, today)) ** 2, 0),
      );
    };
    expectScores(result.summary);
    expect(result.summary.rounds).toBe(logged.length);

    if (forgets && today > 10 && random.uniform() < 0.1) {
      const series = `s${random.integer(job.paces.length)}`;
      const first = today - random.integer(Math.min(oldest, today));
      const isWhole = seen.forgotten > 0 && today < 40 && logged.some((row) => row.series !== series);
      const within =
        ({ time }) =>
        (row) =>
          time.values[row] >= day(first) && time.values[row] <= day(first + 2);
      seen.forgotten += forgetIn(store, { series: [series], within: isWhole ? undefined : within }).rows;
      logged = logged.filter(
        (row) => row.series !== series || !(isWhole || (row.time >= first && row.time <= first + 2)),
      );
    }
    expectScores(statusIn(store));
  }
  return { seen, logged, store };
}

describe.each(Object.entries(JOBS))("%s", (name, job) => {
  test("changes of any age, and forgetting", () => {
    const { seen, logged, store } = live(name, job, { oldest: 45, forgets: true });
    expect(Object.values(seen)).not.toContain(0);
    const { forecasts, status } = readLog(store);
    expect(forecasts.values().sort()).toEqual(logged.map((row) => row.blend).sort());
    expect(status.every((each) => each <= RowStatus.awaiting)).toBe(true);
  });

  // The issues that are kept may not reach back to a slower series' last outcome.
  if (new Set(job.paces).size > 1) return;
  test("changes within a pruned log", () => {
    const { seen, logged, store } = live(name, job, { oldest: 6, keep: 20 });
    expect(seen.corrected).toBeGreaterThan(0);
    expect(readLog(store).status.length).toBeLessThan(logged.length / 2);
  });
});
