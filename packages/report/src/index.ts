export type {
  AwaitingRow,
  BlendReport,
  Earnings,
  InputReading,
  NamedRows,
  RivalEarnings,
} from "./blend-report.ts";
export type { CompareReport, TableComparison } from "./compare-report.ts";
export { formatTable, paragraphs, type TableOptions, type WrapOptions, wrap } from "./format/layout.ts";
export { formatCount, formatLowerBound, formatNumber, formatUpperBound } from "./format/numbers.ts";
export { safeName, safeText } from "./format/terminal.ts";
export { nameRows, type Spelling } from "./name-rows.ts";
export type { Spell, SpellOptions } from "./spell.ts";
export { blendText } from "./text/blend/index.ts";
export { compareText } from "./text/compare.ts";
export type { TextOptions as BlendTextOptions } from "./text/layout.ts";
export { learnText } from "./text/learning/learn.ts";
export { predictText } from "./text/learning/predict.ts";
export { statusText } from "./text/status.ts";
export { boundsText } from "./text/theory/bounds.ts";
export { type DivergenceReport, divergenceText } from "./text/theory/divergence.ts";
export { fitText } from "./text/theory/fit.ts";
export { type Alert, blendAlerts, statusAlerts } from "./wording/alerts.ts";
export type { StatusReport } from "./wording/status.ts";
