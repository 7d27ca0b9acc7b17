import { DAY, monthOf } from "../../schedule/calendar.ts";
import { countBelow } from "../../schedule/order.ts";
import type { Times } from "../../table/table.ts";

const WEEK = 7 * DAY;

function usualStep(times: readonly number[]): number {
  const gaps = Float64Array.from(times.slice(1), (time, i) => time - times[i]);
  return gaps.sort()[(gaps.length - 1) >> 1] || 1;
}

function inSteps(times: readonly number[], step: number): number[] {
  return times.map((time) => Math.round((time - times[0]) / step));
}

/**
 * Numbers a series' rising times by period, so that a period without a row still counts. A part of the week that never
 * has a row, such as a weekend, is no period.
 */
export function periodNumbers(times: readonly number[], scale: Times["scale"] | undefined): number[] {
  const step = usualStep(times);
  if (scale !== "calendar") return inSteps(times, step);
  if (step > 4 * WEEK) return periodNumbers(times.map(monthOf), "index");
  const steps = inSteps(times, step);
  const perWeek = WEEK / step;
  if (!Number.isInteger(perWeek)) return steps;
  const open = [...new Set(steps.map((each) => each % perWeek))].sort((a, b) => a - b);
  return steps.map((each) => Math.floor(each / perWeek) * open.length + countBelow(open, each % perWeek));
}
