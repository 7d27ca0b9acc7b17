import { createRandom } from "@noregret/core";
import { describe, expect, it } from "vitest";
import { read, refusal, rolesOf } from "../../test/files.ts";

const cents = (value) => Math.round(100 * value) / 100;
const random = createRandom("leaks");
/** Sales that depend on a price and on promotions, neither of which the experts know of. */
const DAYS = Array.from({ length: 120 }, (_, t) => {
  const [level, price, promo] = [100 + 2 * t, cents(5 * random.uniform()), Number(t % 6 === 0)];
  const [y, ets, arima] = [level - 4 * price + 60 * promo, level - 10, level + 8].map((x) =>
    cents(x + random.normal()),
  );
  return { t, y, ets, arima, price, promo };
});
const withColumn = (name, cell) =>
  `t,y,ets,arima,${name}\n${DAYS.map((day) => [day.t, day.y, day.ets, day.arima, cell(day)].join()).join("\n")}`;
const given = (name, cell) => read(withColumn(name, cell), { given: [name] });

describe("a given column", () => {
  it.each([
    ["price", ({ price }) => price],
    ["promo", ({ promo }) => promo],
    ["trend", ({ t }) => t],
    ["y_lag1", ({ t }) => DAYS[t - 1]?.y ?? ""],
  ])("is taken if it is honest, however much it explains: %s", async (name, cell) => {
    const dataset = await given(name, cell);
    expect(rolesOf(dataset)[name]).toBe("given");
    expect(dataset.table.experts.names).toEqual(["ets", "arima"]);
    expect(dataset.table.extra.values[6]).toBe(cell(DAYS[6]));
  });

  it("may hold true and false, and blanks", async () => {
    const { table } = await given("holiday", ({ t }) => ["TRUE", "False", ""][t % 3]);
    expect([...table.extra.values.subarray(0, 3)]).toEqual([1, 0, Number.NaN]);
  });

  it.each(["actual_units", "ets_error", "residual", "ape"])("is refused by its name: %s", async (name) => {
    expect(await refusal(given(name, ({ price }) => price))).toMatch(/is named like (the outcome|an error)/);
  });

  it.each([
    ["a copy", ({ y }) => y],
    ["another unit", ({ y }) => cents(1.8 * y + 32)],
    ["a logarithm", ({ y }) => Math.log(y)],
    ["an error", ({ y, arima }) => cents(arima - y)],
    ["a rounded error", ({ y, ets }) => Math.round(y - ets)],
    ["a ratio", ({ y, ets }) => y / ets],
    ["a squared error", ({ y, ets }) => (y - ets) ** 2],
    ["an average with a forecast", ({ y, ets }) => (y + ets) / 2],
    ["the sign of an error", ({ y, ets }) => y > ets],
  ])("is refused if it gives the outcome away: %s", async (_, cell) => {
    expect(await refusal(given("x", cell))).toContain('"x" gives the outcome away');
  });

  it("needs one value for each forecast of a long table", async () => {
    const long = (second) => `t,model,y,forecast,promo\n1,a,5,4,1\n1,b,5,6,${second}\n2,a,7,6,0\n2,b,7,8,0\n`;
    expect([...(await read(long(""), { given: ["promo"] })).table.extra.values]).toEqual([1, 0]);
    expect(await refusal(read(long(0), { given: ["promo"] }))).toMatch(/line 3.*one value for each forecast/);
  });

  it("is offered for a flag only, and last", async () => {
    const offers = async (name) =>
      (await read(withColumn(name, (day) => day[name])).catch((error) => error)).remedies;
    expect(await offers("promo")).toMatchObject([
      { setting: "experts" },
      { setting: "ignore" },
      { setting: "given", value: ["promo"] },
    ]);
    expect((await offers("price")).map(({ setting }) => setting)).toEqual(["experts", "ignore"]);
  });
});
