import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  columnFormat,
  displayWidth,
  formatCount,
  formatList,
  formatLowerBound,
  formatNumber,
  formatPercent,
  formatTable,
  formatUpperBound,
  safeName,
  safeText,
  wrap,
} from "./index.ts";

const read = (text) => Number(text.replaceAll(",", ""));

describe("numbers", () => {
  test.each([
    [1457.4812, "1,457.48"],
    [0.0123, "0.0123"],
    [1200, "1,200"],
    [-1234567.8, "-1,234,568"],
    [999999.7, "1,000,000"],
    [3.2e-9, "3.2e-9"],
    [4.5e15, "4.5e15"],
    [5e-324, "5e-324"],
    [-0, "0"],
    [Infinity, "Infinity"],
    [null, "-"],
  ])("%s is written %s", (value, text) => expect(formatNumber(value)).toBe(text));

  test("a printed bound is still a bound, and within a last digit of the true one", () => {
    const values = fc.tuple(fc.double({ min: -10, max: 10, noNaN: true }), fc.integer({ min: -20, max: 20 }));
    fc.assert(
      fc.property(values, fc.integer({ min: 2, max: 10 }), ([mantissa, power], digits) => {
        fc.pre(Math.abs(mantissa) > 1e-30);
        const value = mantissa * 10 ** power;
        const [low, high] = [read(formatLowerBound(value, digits)), read(formatUpperBound(value, digits))];
        expect(low).toBeLessThanOrEqual(value);
        expect(high).toBeGreaterThanOrEqual(value);
        expect(high - low).toBeLessThanOrEqual(2.01 * Math.abs(value) * 10 ** (1 - digits));
      }),
      { seed: 1, numRuns: 3000 },
    );
    expect([formatUpperBound(1.38629, 3), formatLowerBound(1.38629, 3), formatUpperBound(1.5, 3)]).toEqual([
      "1.39",
      "1.38",
      "1.5",
    ]);
  });

  test("a column shares its decimals", () => {
    const values = [1457.48, 12000, null, Infinity];
    expect(values.map(columnFormat(values))).toEqual(["1,457.48", "12,000.00", "-", "Infinity"]);
  });

  test("percentages, counts and lists read as English", () => {
    expect([formatPercent(0.1234), formatPercent(-1e-9), formatPercent(null)]).toEqual([
      "12.3%",
      "0.0%",
      "-",
    ]);
    expect([formatCount(1, "row"), formatCount(1200, "row")]).toEqual(["1 row", "1,200 rows"]);
    expect([formatList(["a"]), formatList(["a", "b", "c"]), formatList(["a", "b", "c"], 1)]).toEqual([
      "a",
      "a, b and c",
      "a and 2 more",
    ]);
  });
});

describe("names", () => {
  test("wide characters take two columns and accents none", () => {
    expect(["abc", "予測", "e\u0301", "🌧️", "👩‍🔬"].map(displayWidth)).toEqual([3, 4, 1, 2, 2]);
  });

  test("whatever a terminal would act on is spelled out", () => {
    expect(safeText("a\u001b[31m\nb\u009b\u202ec é予")).toBe("a\\u001b[31m\\nb\\u009b\\u202ec é予");
  });

  test("a long name keeps both ends and never exceeds its room", () => {
    expect(safeName("gradient-boosting-window-1456", 15)).toBe("gradien…ow-1456");
    expect(safeName("planner (compared)", 12)).toBe("planner");
    for (let width = 3; width < 12; width++)
      expect(displayWidth(safeName("東京電力の需要予測", width))).toBeLessThanOrEqual(width);
  });
});

describe("layout", () => {
  test("columns line up past wide characters", () => {
    expect(
      formatTable([
        ["予測", "1.5"],
        ["a", "10.25"],
      ]),
    ).toBe("  予測    1.5\n  a     10.25");
  });

  test("wrapping keeps every word, and a long path whole", () => {
    expect(wrap("one two three /a/very/long/path four", { width: 12, hang: 2 })).toBe(
      "one two\n  three\n  /a/very/long/path\n  four",
    );
  });
});
