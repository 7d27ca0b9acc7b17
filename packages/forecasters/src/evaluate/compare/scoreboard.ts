import { allRows } from "../../table/series.ts";
import { evaluate, lossOfEachRow, MEAN, meanLoss } from "../metric.ts";
import { DEFAULT_LEVEL, type Evidence, testGain } from "../significance/gain-test.ts";
import { type PairedLosses, pairWith } from "../significance/paired-losses.ts";
import type { GainTest } from "../significance/verdict.ts";
import { averaged, groupIntoCells } from "./averaging.ts";
import { testChange } from "./change.ts";
import { entrantsOf, type Field } from "./field.ts";
import type { MetricFactory } from "./metrics.ts";
import { relativeSkills } from "./relative-skill.ts";
import type { Scoreboard, Standing } from "./standing.ts";
import { valueAdded } from "./value-added.ts";

/** The chance, over all the tests together, of leaving the truly best out of the set. */
const ERROR_RATE = 0.05;

/** The level at which a test against the leader rules a forecaster out, by Bonferroni's rule. */
function levelAmong(forecasters: number): number {
  return Math.max(DEFAULT_LEVEL, 1 - (2 * ERROR_RATE) / (forecasters - 1));
}

/** A forecaster's losses against the leader's, from the leader's against that forecaster's. */
function againstLeader({ blend, rival, series, rounds }: PairedLosses): Evidence {
  return { rounds, blend: rival, rival: blend, series: { blend: series.rival, rival: series.blend } };
}

function isBeaten({ verdict, difference }: GainTest): boolean {
  return verdict.startsWith("worse") || difference === Infinity;
}

/** Ranks the forecasters on all the rows of a field, and finds those that cannot be told from the best. */
export function scoreboard(field: Field, metrics: ReadonlyMap<string, MetricFactory>): Scoreboard {
  const { table, loss, issued, overlap } = field;
  const { outcomes } = table;
  const rows = allRows(table);
  const entrants = entrantsOf(field);
  const totals = entrants.map((column) => evaluate(column, meanLoss(loss), outcomes, rows));
  const skills = relativeSkills(totals, rows.length, (k) => lossOfEachRow(entrants[k], loss, outcomes, rows));
  // Rounding alone must not put a rule ahead of the one expert that it repeats.
  const ranks = skills.map((skill) =>
    skill === null ? Infinity : Math.min(Number.MAX_VALUE, Number(skill.toPrecision(12))),
  );
  const order = [...entrants.keys()].sort((a, b) => ranks[a] - ranks[b] || a - b);
  const most = totals.reduce((rounds, { count }) => Math.max(rounds, count), 0);
  const leader = order.findIndex((k) => 2 * totals[k].count >= most);
  const pair = pairWith(entrants[order[leader]], { table, loss, issued, rows });
  const level = levelAmong(totals.filter(({ count }) => count > 0).length);
  const cells = groupIntoCells(table);
  const scores = [...metrics].map(([name, metric]) => [name, averaged(metric(field), cells)] as const);
  const forecasters = order.map((k, place): Standing => {
    const column = entrants[k];
    const evidence = place === leader ? null : againstLeader(pair(column));
    const versusLeader = evidence && testChange(evidence, overlap);
    const isOut =
      evidence && versusLeader && isBeaten(versusLeader) && isBeaten(testGain(evidence, overlap, level));
    return {
      name: column.name,
      kind: column.kind,
      rounds: totals[k].count,
      meanLoss: MEAN.value(totals[k]),
      relativeSkill: skills[k],
      metrics: Object.fromEntries(
        scores.map(([name, metric]) => [name, metric.value(evaluate(column, metric, outcomes, rows))]),
      ),
      amongBest: totals[k].count > 0 && !isOut,
      versusLeader,
      ...(column.kind === "compared" && valueAdded(field, column, scores)),
    };
  });
  return { rounds: rows.length, forecasters, leader };
}

/** Tests the field's first expert against its second. */
export function headToHead(field: Field): GainTest {
  const [first, second] = entrantsOf(field);
  return testGain(pairWith(first, { ...field, rows: allRows(field.table) })(second), field.overlap);
}
