import type { ReadOptions, SourceOptions } from "./options.ts";

// These are records, not lists, so that the compiler notices a missing option.
const SOURCE: Record<keyof SourceOptions, true> = {
  sheet: true,
  encoding: true,
  missing: true,
  decimal: true,
  dates: true,
  classes: true,
  earlier: true,
};
const READ: Record<keyof ReadOptions, true> = {
  ...SOURCE,
  outcome: true,
  time: true,
  series: true,
  truth: true,
  truthSheet: true,
  truthEncoding: true,
  experts: true,
  ignore: true,
  compare: true,
  given: true,
  cutoff: true,
  issued: true,
  model: true,
  value: true,
  target: true,
  modelId: true,
  block: true,
  delay: true,
  leadTime: true,
  addUp: true,
  loss: true,
  allOutcomes: true,
  history: true,
  groupBy: true,
  knownExperts: true,
};

export const SOURCE_OPTIONS: readonly string[] = Object.keys(SOURCE);
export const READ_OPTIONS: readonly string[] = Object.keys(READ);
