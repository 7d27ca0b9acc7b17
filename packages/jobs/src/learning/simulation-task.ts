import type { Learning } from "@noregret/decisions";
import { parseLearning } from "@noregret/decisions/internal";
import { type BatchSummary, type SimulationPlan, simulateBatch } from "@noregret/processes";

/** One batch of a spec's simulation. Plain JSON. */
export interface SimulationTask {
  spec: unknown;
  plan: SimulationPlan;
  batch: number;
}

// The last spec is cached, because a thread gets many batches of it and a large model is slow to build.
let latest: { text: string; learning: Learning } | undefined;

/** Runs one batch of a `learn` simulation from its description alone, so that any thread can. */
export function simulationTask({ spec, plan, batch }: SimulationTask): BatchSummary {
  const text = JSON.stringify(spec);
  if (latest?.text !== text) latest = { text, learning: parseLearning(spec) };
  const { truth, belief, problem } = latest.learning;
  return simulateBatch({ truth, belief, quantity: problem?.cost }, plan, batch);
}
