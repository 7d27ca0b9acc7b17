// For the other packages of noregret. These names may change in any release.
export { seriesShare } from "./blend/blend.ts";
export { dropExpert, optionsFor, requireUsedParameters, suitableRules } from "./blend/compare.ts";
export { type BlendedPart, blendPart, joinParts } from "./blend/parts.ts";
export { anomaliesIn } from "./evaluate/anomalies/index.ts";
export { columnsOf, placeIn } from "./evaluate/column.ts";
export { type Field, selectField } from "./evaluate/compare/field.ts";
export {
  METRIC_NAMES,
  needsHistory,
  needsQuantiles,
  resolveMetrics,
  usualInterval,
} from "./evaluate/compare/metrics.ts";
export { naiveScales } from "./evaluate/compare/scales.ts";
export { headToHead, scoreboard } from "./evaluate/compare/scoreboard.ts";
export { lossOfEachRow } from "./evaluate/metric.ts";
export { scoredIn } from "./evaluate/result.ts";
export {
  buildSummary,
  type RunScores,
  type SeriesLosses,
  scoresBehind,
  seriesCount,
  seriesLosses,
} from "./evaluate/run-scores.ts";
export { scorePeriod } from "./evaluate/score-period.ts";
export { type Cell, tableOf, totalOf } from "./evaluate/score-table.ts";
export { meanOf } from "./evaluate/scorecard.ts";
export { DEFAULT_LEVEL, type Evidence, testGain } from "./evaluate/significance/gain-test.ts";
export { addToBlocks, noBlocks, runningTest } from "./evaluate/significance/running.ts";
export {
  findBestExpert,
  mergeRivalLosses,
  type RivalLosses,
  rivalLosses,
  testRivals,
} from "./evaluate/significance/significance.ts";
export { rivalSums } from "./evaluate/totals.ts";
export { quantilesOfRow } from "./intervals/quantile-rows.ts";
export { criticalRatio, endsOf, positionOf } from "./intervals/request.ts";
export { hedgedBound } from "./learners/combinators/hedged.ts";
export { checkTable, LARGEST_VALUE } from "./losses/check-table.ts";
export { autoRecipe } from "./recipes/auto.ts";
export { countSums } from "./recipes/hierarchy.ts";
export { build } from "./recipes/registry.ts";
export { couldRepeat, DAY, monthOf } from "./schedule/calendar.ts";
export { countBelow } from "./schedule/order.ts";
export { Schedule } from "./schedule/schedule.ts";
export { settleTiming } from "./schedule/settle.ts";
export { rowsWith } from "./schedule/status.ts";
export { findSums, type Hierarchy } from "./stages/add-up/find-sums.ts";
export { Projection } from "./stages/add-up/projection.ts";
export { ALLOWANCE } from "./stages/corrector/budget.ts";
export { type Advanced, advance } from "./state/advance.ts";
export { forgetIn } from "./state/forget.ts";
export { loadHead } from "./state/head.ts";
export { load, readOnly, type Store, save } from "./state/log/store.ts";
export { mergeStateSummaries } from "./state/merge-summaries.ts";
export { type LoggedRows, readLog } from "./state/read-log.ts";
export { mergeRunning, type RunningLosses, runningSignificance } from "./state/running-verdict.ts";
export { requireKnownVersion, storeState } from "./state/saved-state.ts";
export { statusIn } from "./state/status.ts";
export { STATE_WINDOW } from "./state/window.ts";
export { mapColumns } from "./table/columns.ts";
export { onOwnClock } from "./table/own-clock.ts";
export { selectRows } from "./table/select-rows.ts";
export { allRows, MOST_SERIES, rowsBySeries, splitSeries, type TablePart } from "./table/series.ts";
export { sortQuantiles } from "./table/sort-quantiles.ts";
export { KEY_SEPARATOR, widthOf } from "./table/table.ts";
