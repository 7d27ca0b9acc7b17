import {
  type BlendResult,
  type BlendSummary,
  quantileColumns,
  Rows,
  type Target,
} from "@noregret/forecasters";
import { positionOf } from "@noregret/forecasters/internal";
import { numberColumn, type OutputCell, type OutputColumn } from "../output/output-table.ts";

/** What an earlier run issued for a row. */
export interface Issued {
  forecast: readonly number[];
  quantiles?: readonly number[];
  rough?: boolean;
  setAside?: boolean;
}

/** An output column of the blend. `of` gives its cell for a forecast that an earlier run issued. */
export interface BlendColumn extends OutputColumn {
  of(issued: Issued): OutputCell;
}

/** `name`, or for a vector `name_q0.05` or `name_<class>`. */
export function coordinateNames(name: string, target: Target): string[] {
  if (target.kind === "point") return [name];
  const suffixes = target.kind === "classes" ? target.classes : target.levels.map((level) => `q${level}`);
  return suffixes.map((suffix) => `${name}_${suffix}`);
}

/** For each calibrated level, its position among the blend's own, or -1. */
function ownPositions({ intervals }: BlendSummary, target: Target): number[] {
  return (intervals?.levels ?? []).map((level) =>
    target.kind === "quantiles" ? positionOf(target, level) : -1,
  );
}

/** The calibrated quantiles. A row that was issued before they were asked for has the quantiles of its blend. */
function issuedQuantiles({ summary, quantiles, forecasts }: BlendResult, target: Target): Rows | undefined {
  if (!quantiles || target.kind !== "quantiles" || !summary.state?.resumed) return quantiles;
  const own = ownPositions(summary, target);
  const { buffer, width } = quantiles;
  const filled = buffer.map((value, i) =>
    Number.isNaN(value) && own[i % width] >= 0
      ? forecasts.buffer[Math.floor(i / width) * forecasts.width + own[i % width]]
      : value,
  );
  return new Rows(filled, width);
}

function calibratedColumns(result: BlendResult, target: Target): BlendColumn[] {
  const { intervals } = result.summary;
  const quantiles = issuedQuantiles(result, target);
  if (!intervals || !quantiles) return [];
  const own = ownPositions(result.summary, target);
  return quantileColumns(intervals).map(([name, at]) => ({
    ...numberColumn(name, quantiles.buffer, quantiles.width, at),
    of: ({ quantiles: calibrated, forecast }) =>
      calibrated && !Number.isNaN(calibrated[at]) ? calibrated[at] : (forecast[own[at]] ?? null),
  }));
}

/** Names the best thing to do under a forecast. */
export type ActionOf = (forecast: readonly number[]) => string;

function actionColumn({ forecasts }: BlendResult, actionOf: ActionOf): BlendColumn {
  const of = (forecast: readonly number[] | null): OutputCell => forecast && actionOf(forecast);
  return {
    name: "action",
    type: "text",
    at: (row) => of(forecasts.vector(row)),
    of: ({ forecast }) => of(forecast),
  };
}

/** The blend's columns, then its action or intervals. Calibrated quantiles replace the blended ones. */
export function blendColumns(result: BlendResult, target: Target, actionOf?: ActionOf): BlendColumn[] {
  const { forecasts, quantiles, rough } = result;
  if (quantiles && target.kind === "quantiles") return calibratedColumns(result, target);
  const own = coordinateNames("blend", target).map(
    (name, at): BlendColumn => ({
      ...numberColumn(name, forecasts.buffer, forecasts.width, at),
      of: ({ forecast }) => forecast[at] ?? null,
    }),
  );
  if (actionOf) return [...own, actionColumn(result, actionOf)];
  if (!quantiles || !rough) return own;
  const mark: BlendColumn = {
    name: "rough",
    type: "text",
    stored: { kind: "boolean" },
    at: (row) => (quantiles.value(row, quantiles.width >> 1) === null ? null : String(rough[row] === 1)),
    of: (issued) => (issued.quantiles ? String(issued.rough) : null),
  };
  return [...own, ...calibratedColumns(result, target), mark];
}

/** Marks the rows in which the guard set a forecast aside. */
export function setAsideColumn({ summary, forecasts }: BlendResult): BlendColumn {
  const guarded = new Set(summary.exceptions.guarded);
  return {
    name: "set_aside",
    type: "text",
    stored: { kind: "boolean" },
    at: (row) => (forecasts.value(row) === null ? null : String(guarded.has(row))),
    of: ({ setAside = false }) => String(setAside),
  };
}

/** The blend's quantiles once more, under the names that Nixtla's tools give to a median and the ends of an interval. */
export function nixtlaColumns(columns: readonly BlendColumn[]): BlendColumn[] {
  const quantiles = columns.flatMap((column) => {
    const [, level] = /^blend_q(.+)$/.exec(column.name) ?? [];
    return level ? { column, width: Number((200 * Number(level) - 100).toFixed(6)) } : [];
  });
  return quantiles
    .filter(({ width }) => quantiles.some((other) => other.width === -width))
    .map(({ column, width }) => ({
      ...column,
      name: width === 0 ? "blend" : `blend-${width < 0 ? "lo" : "hi"}-${Math.abs(width)}`,
    }))
    .filter(({ name }) => !columns.some((column) => column.name === name));
}
