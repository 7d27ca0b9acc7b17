import { createRandom } from "@noregret/core";
import { blend, type ForecastTable, forecastTable } from "@noregret/forecasters";
import type { Benchmark } from "../section.ts";
import { bestOf, rounded, verdict } from "./measure.ts";

const KEYS = ["state", "store", "category", "department", "item"];
/** The twelve levels of the M5 competition, by the keys that each is split by. */
const LEVELS = ["", "0", "01", "2", "23", "02", "023", "012", "0123", "234", "0234", "01234"];
const EXPERTS = 8;

/** One time of some items in 10 stores. Most sell little, and the forecasts of each series err in their own way. */
function crossedGroups(items: number): ForecastTable {
  const random = createRandom("crossed groups");
  const totals = new Map<string, { rate: number; outcome: number }>();
  for (let item = 0; item < items; item++) {
    const size = Math.exp(1.3 * random.normal());
    for (let store = 0; store < 10; store++) {
      const cells = [store % 3, store, (item % 7) % 3, item % 7, item];
      const rate = size * Math.exp(0.7 * random.normal());
      const outcome = Math.round(2 * rate * random.uniform());
      for (const level of LEVELS) {
        const name = cells.map((cell, key) => (level.includes(String(key)) ? cell : "Total")).join();
        const total = totals.get(name) ?? { rate: 0, outcome: 0 };
        totals.set(name, { rate: total.rate + rate, outcome: total.outcome + outcome });
      }
    }
  }
  const cells = [...totals.keys()].map((name) => name.split(","));
  const centres = [...totals.values()].map(
    ({ rate }) => rate * Math.exp((0.1 + 0.5 / Math.sqrt(1 + rate)) * random.normal()),
  );
  const forecasts = (): number[] => centres.map((centre) => centre * Math.exp(0.1 * random.normal()));
  return forecastTable({
    series: Object.fromEntries(KEYS.map((name, key) => [name, cells.map((own) => own[key])])),
    time: cells.map(() => 1),
    outcomes: [...totals.values()].map(({ outcome }) => outcome),
    experts: Object.fromEntries(Array.from({ length: EXPERTS }, (_, k) => [`model ${k + 1}`, forecasts()])),
  });
}

function cpuSeconds(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** What adding up costs in crossed groups, where its solver has the most to do. */
export const addingUp: Benchmark = ({ short }) => {
  const table = crossedGroups(short ? 300 : 3049);
  const [plain, added] = bestOf(
    3,
    ...[false, true].map((addUp) => () => cpuSeconds(() => blend(table, { addUp }))),
  );
  const row = {
    series: table.outcomes.length,
    "blend, s": rounded(plain),
    "with addUp, s": rounded(added),
    ratio: rounded(added / plain),
    "at most 2": verdict(added <= 2 * plain),
  };
  const method = `CPU time of blend on one target time with ${EXPERTS} experts, the best of 3. Finding the sums is included.`;
  return [{ title: "Adding up in crossed groups", method, rows: [row], failures: [] }];
};
