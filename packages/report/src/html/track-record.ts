import type { PeriodScores, TrackRecord } from "@noregret/forecasters";
import { spellTime } from "../spell-time.ts";
import { formatScore, metricOf } from "../wording/metric.ts";
import { spansBlock } from "../wording/track-record.ts";
import { timeAxis, trace, valueAxis } from "./charts/axes.ts";
import { figure } from "./charts/figure.ts";
import { COLOUR } from "./page/colours.ts";
import type { Content } from "./page/markup.ts";
import { blockSection, tableOf } from "./page/table.ts";

const MOST_EXPERTS = 100;

function periodsFigure({ periods, scale }: TrackRecord, loss: string): Content {
  const metric = metricOf(loss);
  const shown = periods.filter(({ meanLoss, mean }) => Number.isFinite(meanLoss + mean));
  if (shown.length < 2) return null;
  const lines = [
    { label: "the blend", colour: COLOUR.accent, field: "meanLoss", width: 3 },
    { label: "the plain mean", colour: COLOUR.muted, field: "mean", width: 1.3 },
  ] as const;
  const unit = scale === "calendar" ? "day" : "time";
  const last = shown[shown.length - 1];
  const caption = `The ${metric.name} of each of the last ${shown.length} ${unit}s that have an outcome.`;
  return figure({
    id: "history",
    alternative: `${caption} At ${spellTime(scale, last.start)} the blend had ${formatScore(metric, last.meanLoss, 4)}, and the plain mean ${formatScore(metric, last.mean, 4)}.`,
    caption,
    legend: lines.map(({ label, colour }) => ({ label, colour, shape: "line" })),
    draw: (width) => ({
      x: timeAxis(scale, shown.length - 1, width),
      y: valueAxis(metric.heading, { zero: true }),
      marks: lines.toReversed().map(({ colour, field, width: strokeWidth }) =>
        trace(
          shown.map((period) => ({ x: period.start, y: metric.of(period[field]) })),
          width / 2,
          { stroke: colour, strokeWidth },
        ),
      ),
    }),
  });
}

/** The scores that a saved state keeps of its past. The last of the `spans` is all time. */
export function trackRecordSection(
  record: TrackRecord,
  spans: readonly [string, PeriodScores][],
  loss: string,
): Content {
  const block = spansBlock(spans, loss, MOST_EXPERTS);
  return blockSection(block, [tableOf(block), periodsFigure(record, loss)]);
}
