import { blend } from "@noregret/forecasters";
import fc from "fast-check";
import { expect, it } from "vitest";
import { csv, HEADER, HUB, openHub, pathOf, week } from "../../test/hubs.ts";

const ROUNDS = 7;
const [TARGETS, PLACES, MODELS] = [
  ["cases", "deaths"],
  ["06", "US"],
  ["t-a", "t-b", "t-c"],
];

const hubs = fc.record({
  /** The day of issue, counted from the Saturday that ends the week of horizon 0. */
  issueDay: fc.constantFrom(-3, 0, 2),
  versioned: fc.boolean(),
  dated: fc.boolean(),
  pool: fc.boolean(),
  rule: fc.constantFrom("auto", "ml-poly", "boa"),
  moment: fc.integer({ min: 2, max: ROUNDS - 2 }),
  numbers: fc.noShrink(fc.infiniteStream(fc.noBias(fc.integer({ min: 0, max: 99 })))),
});

/** Submissions with files and whole rounds missing, and outcomes that come late and are revised. */
function makeHub({ issueDay, versioned, dated, moment, numbers }) {
  const next = () => numbers.next().value;
  const series = TARGETS.flatMap((target) => PLACES.map((place) => [target, place]));
  const files = {};
  for (let round = 0; round < ROUNDS; round++) {
    if (round > 0 && round !== moment && next() < 15) continue;
    const issued = week(round, issueDay);
    for (const model of MODELS.filter((_, at) => at === 0 || next() >= 15)) {
      const rows = series.flatMap(([target, place]) =>
        [-1, 0, 1, 2].flatMap((h) => {
          const low = next();
          return [0.25, 0.75].map((q) => [
            issued,
            target,
            h,
            week(round + h),
            place,
            "quantile",
            q,
            low + 20 * q,
          ]);
        }),
      );
      // Without a column of target dates, they follow from the horizon.
      const kept = [HEADER.split(","), ...rows].map((cells) =>
        dated || issueDay !== 0 ? cells : cells.toSpliced(3, 1),
      );
      files[pathOf(model, round).replace(week(round), issued)] = kept.join("\n");
    }
  }
  const outcomes = series.flatMap(([target, place]) =>
    Array.from({ length: ROUNDS + 2 }, (_, n) => n - 1).flatMap((n) =>
      (versioned ? [1 + (next() % 9), 10 + (next() % 20)] : [0]).map((lag) => ({
        key: `${week(n)},${target},${place}${versioned ? `,${week(n, lag)}` : ""}`,
        // A version is known on the day of its publication, and a bare outcome once its week is over.
        known: week(n, versioned ? lag : 1),
        values: [next(), 1000 + next()],
      })),
    ),
  );
  const header = `date,target,location,${versioned ? "as_of," : ""}observation`;
  return (isChanged) => ({
    ...files,
    "target-data/time-series.csv": csv(
      header,
      outcomes.map(({ key, known, values }) => `${key},${values[Number(isChanged(known))]}`),
    ),
  });
}

async function blendsIssuedBy(files, day, settings) {
  return (await openHub(files)).flatMap(({ table }) => {
    const { forecasts } = blend(table, settings);
    const rows = [...table.outcomes.keys()].filter((row) => table.origin.values[row] <= Date.parse(day));
    return rows.map((row) => [...forecasts.vector(row)]);
  });
}

it("an outcome or a version that was unknown when a row was issued never changes its blend", async () => {
  let learned = 0;
  const property = fc.asyncProperty(hubs, async (hub) => {
    const day = week(hub.moment, hub.issueDay);
    const filesWith = makeHub(hub);
    const blends = (isChanged) =>
      blendsIssuedBy(filesWith(isChanged), day, { rule: hub.rule, pool: hub.pool });
    const original = await blends(() => false);
    expect(await blends((known) => known > day)).toEqual(original);
    if (String(await blends((known) => known <= day)) !== String(original)) learned++;
  });
  await fc.assert(property, { seed: 11, numRuns: 30 });
  // The same change to what was known does show, so the blends above had something to learn from.
  expect(learned).toBeGreaterThan(25);
});

it.each([
  ["a version", (value) => `date,location,as_of,observation\n${week(0)},06,${week(1, -2)},${value}`],
  ["an outcome without versions", (value) => `date,location,observation\n${week(0)},06,${value}`, -7],
])(
  "%s that came after a round's deadline does not reach it, and reaches the next",
  async (_, truth, end = -3) => {
    const task_ids = { reference_date: { optional: [0, 1, 2].map((round) => week(round)) } };
    const round = { round_id_from_variable: true, round_id: "reference_date", model_tasks: [{ task_ids }] };
    const blends = async (value, days, by) => {
      const submissions_due = { relative_to: "reference_date", start: -9, end: days };
      const tasks = JSON.stringify({ rounds: [{ ...round, submissions_due }] });
      const files = { ...HUB, "hub-config/tasks.json": tasks, "target-data/time-series.csv": truth(value) };
      return blendsIssuedBy(files, week(by), { rule: "ml-poly" });
    };
    expect(await blends(10, end, 1)).toEqual(await blends(21, end, 1));
    expect(await blends(10, end, 2)).not.toEqual(await blends(21, end, 2));
    expect(await blends(10, end + 1, 1)).not.toEqual(await blends(21, end + 1, 1));
  },
);
