import { sum } from "@noregret/core";
import { type Evidence, testGain } from "../significance/gain-test.ts";
import type { ChangeTest } from "./standing.ts";

/** The test of one forecaster against another, with how far the first one's loss lies above the other's. */
export function testChange(evidence: Evidence, overlap: number): ChangeTest {
  const test = testGain(evidence, overlap);
  const base = sum(evidence.rival);
  const change = test.reason === "identical" ? 0 : (sum(evidence.blend) - base) / base;
  return { ...test, change: Number.isFinite(change) ? change : null };
}
