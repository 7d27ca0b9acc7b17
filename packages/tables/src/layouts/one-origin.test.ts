import { blend } from "@noregret/forecasters";
import { expect, it } from "vitest";
import { read } from "../../test/files.ts";

const day = (at) => new Date(Date.UTC(2024, 0, 1 + at)).toISOString().slice(0, 10);
const lines = (length, line) => Array.from({ length }, (_, at) => line(at)).join("\n");
const y = (at) => 100 + 3 * at + ((at * 7) % 3);
const fromOneOrigin = (at) => [y(at), 100, 100 + 5 * at];
const codeOf = (text, options = {}) =>
  read(text, options).then(
    () => "read",
    ({ code }) => code,
  );

it.each([
  ["dates", `date,y,ets,arima\n${lines(20, (at) => [day(at), ...fromOneOrigin(at)])}`],
  [
    "dates in falling order",
    `date,y,ets,arima\n${lines(20, (at) => [day(19 - at), ...fromOneOrigin(19 - at)])}`,
  ],
  ["no times", `y,ets,arima\n${lines(20, fromOneOrigin)}`],
  [
    "a panel",
    `store,t,y,ets,arima\n${lines(60, (at) => ["pqr"[at % 3], Math.floor(at / 3), ...fromOneOrigin(Math.floor(at / 3)).map((value) => value * (1 + (at % 3)))])}`,
  ],
  [
    "a long table",
    `t,model,y,value\n${lines(40, (at) => [at >> 1, "ab"[at % 2], y(at >> 1), fromOneOrigin(at >> 1)[1 + (at % 2)]])}`,
  ],
])("asks about a hold-out set from one origin, and the first advice learns nothing: %s", async (_, text) => {
  const { code, remedies } = await read(text).catch((error) => error);
  expect([code, remedies[0]]).toMatchObject(["timing-unstated", { setting: "block", value: "all" }]);
  expect(blend((await read(text, { block: "all" })).table).summary.feedback).toBe(false);
  expect(blend((await read(text, { delay: 0 })).table).summary.feedback).toBe(true);
});

it("does not ask with under 12 issues, beside one good forecast, or where a state has settled the timing", async () => {
  expect(await codeOf(`y,ets,arima\n${lines(11, fromOneOrigin)}`)).toBe("read");
  expect(
    await codeOf(`y,ets,arima,naive\n${lines(20, (at) => [...fromOneOrigin(at), y(at - 1) + (at % 2)])}`),
  ).toBe("read");
  expect(await codeOf(`y,ets,arima\n${lines(20, fromOneOrigin)}`, { knownExperts: ["ets"] })).toBe("read");
});

it("does not hold the last hour against a forecast of the day ahead", async () => {
  const load = (at) => 100 + 30 * Math.sin((at * Math.PI) / 12);
  const hour = (at) => new Date(Date.UTC(2024, 0, 1, at)).toISOString();
  const text = `time,y,ets\n${lines(24 * 14, (at) => [hour(at), load(at), load(at) + (at % 2 ? 15 : -15)])}`;
  expect(await codeOf(text)).toBe("read");
});

it("asks where every expert is named for several steps ahead", async () => {
  const text = "t,y,a_step1,a_step4\n1,5,6,7\n2,6,5,7\n";
  const { remedies } = await read(text, { experts: ["a_step4"] }).catch((error) => error);
  expect(remedies[0]).toMatchObject({ setting: "delay", value: 3 });
  expect(await codeOf(text, { experts: ["a_step4"], delay: 3 })).toBe("read");
  expect(await codeOf(text, { experts: ["a_step1", "a_step4"] })).toBe("read");
});

it("takes a column named all for the blocks", async () => {
  const { table } = await read("t,all,y,a\n1,1,5,4\n2,1,6,4\n3,2,6,5\n", { block: "all" });
  expect([...table.origin.values]).toEqual([1, 1, 3]);
});
