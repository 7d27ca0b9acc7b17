import { InputError } from "@noregret/core";
import type { ForecastTable, Times } from "@noregret/forecasters";
import { countBelow, DAY, monthOf, rowsBySeries } from "@noregret/forecasters/internal";
import type { Dataset } from "@noregret/tables/portable";

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);

/** A way to group rows. `of` takes a blend's issue times and gives each row's group; `names` labels numbered ones. */
interface Key {
  of(issued: Float64Array): (row: number) => number | string;
  names?: readonly string[];
}

function rising(times: Iterable<number>): Float64Array {
  return Float64Array.from(new Set(times)).sort();
}

/** How many periods lie between a row's origin and its time. A period is the least gap between two times. */
function periodsAhead(time: Times, origin: Times): (row: number) => number {
  const [to, from] = time.local && origin.local ? [time.local, origin.local] : [time.values, origin.values];
  if (time.scale === "index") return (row) => Number((to[row] - from[row]).toPrecision(9));
  const gap = rising(to).reduce(
    (least, date, i, dates) => Math.min(least, date - dates[i - 1] || least),
    Infinity,
  );
  if (gap < 28 * DAY || gap === Infinity) {
    // The 0.05 keeps the extra hour, on the day that the clocks go back, from counting as another period.
    return (row) => Math.ceil((to[row] - from[row]) / (gap === Infinity ? DAY : gap) - 0.05) + 0;
  }
  return (row) => Math.ceil((monthOf(to[row]) - monthOf(from[row])) / Math.round(gap / (30.4 * DAY))) + 0;
}

/** Without an origin: how many of its series' times, up to a row's own, were still unknown at its issue. */
function timesAhead(table: ForecastTable, issued: Float64Array): (row: number) => number {
  const timeOf = (row: number): number => table.time?.values[row] ?? row;
  const times = rowsBySeries(table).map((rows) => rising(Array.from(rows, timeOf)));
  return (row) => {
    const own = times[table.series?.index[row] ?? 0];
    return 1 + countBelow(own, timeOf(row)) - countBelow(own, issued[row]);
  };
}

/** The groupings that need no column of their name, such as `horizon` and `weekday`. */
function builtInKeys(table: ForecastTable): Map<string, Key> {
  const { series, time, origin } = table;
  const keys = new Map<string, Key>();
  if (series) keys.set("series", { of: () => (row) => series.names[series.index[row]] });
  keys.set("horizon", {
    of: (issued) => (time && origin ? periodsAhead(time, origin) : timesAhead(table, issued)),
  });
  if (time?.scale !== "calendar") return keys;
  const clock = (row: number): Date => new Date((time.local ?? time.values)[row]);
  keys.set("hour", { of: () => (row) => clock(row).getUTCHours() });
  keys.set("weekday", { of: () => (row) => (clock(row).getUTCDay() + 6) % 7, names: WEEKDAYS });
  keys.set("month", { of: () => (row) => clock(row).getUTCMonth(), names: MONTHS });
  return keys;
}

/** The key that `by` names. A column of that name counts first, unless it is the time itself. */
export function resolveKey({ groups, reading }: Dataset, table: ForecastTable, by: string): Key {
  const builtIn = builtInKeys(table);
  const key = builtIn.get(by.toLowerCase());
  if (groups && !(key && groups.role === "time")) return { of: () => (row) => groups.cells[row] };
  if (key) return key;
  const columns = reading.columns.filter(
    ({ role }) => !/^(expert|compared|outcome|model|value|level)$/.test(role),
  );
  const choices = [...new Set([...builtIn.keys(), ...columns.map(({ name }) => name)])];
  const quoted = choices.slice(0, 40).map((choice) => JSON.stringify(choice));
  throw new InputError(
    `This table has no ${JSON.stringify(by)} to group by. Choose from: ${quoted.join(", ")}.`,
    {
      code: "unknown-key",
    },
  );
}

const COLLATOR = new Intl.Collator("en", { numeric: true });

/** The groups of some rows in their natural order, each with the positions of its own among those rows. */
export function groupRows(
  { of, names }: Key,
  issued: Float64Array,
  rows: Int32Array,
): { key: string; positions: Int32Array }[] {
  const keyOf = of(issued);
  const groups = new Map<number | string, number[]>();
  for (const [position, row] of rows.entries()) {
    const key = keyOf(row);
    if (!groups.get(key)?.push(position)) groups.set(key, [position]);
  }
  const areNumbers = [...groups.keys()].every((key) => Number.isFinite(Number(key)));
  return [...groups]
    .sort(([a], [b]) => (areNumbers ? Number(a) - Number(b) : COLLATOR.compare(String(a), String(b))))
    .map(([key, positions]) => ({
      key: names?.[Number(key)] ?? String(key),
      positions: Int32Array.from(positions),
    }));
}
