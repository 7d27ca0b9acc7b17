import type { BlendResult } from "../evaluate/result.ts";
import { buildSummary, type RunScores, scoresBehind } from "../evaluate/run-scores.ts";
import type { Loss } from "../losses/loss.ts";
import { RowError } from "../table/row-error.ts";
import { Rows } from "../table/rows.ts";
import { scatterRows } from "../table/select-rows.ts";
import type { TablePart } from "../table/series.ts";
import type { ForecastTable } from "../table/table.ts";
import { blend } from "./blend.ts";
import type { BlendOptions } from "./options.ts";

/** The blend of some whole series, as data that can be sent between threads. Row numbers are the whole table's. */
export interface BlendedPart extends Omit<BlendResult, "loss" | "summary"> {
  rows: Int32Array;
  scores: RunScores;
}

/** Blends one of the parts that `splitSeries` made. A fault names its row in the whole table. */
export function blendPart({ rows, table, options }: TablePart & { options: BlendOptions }): BlendedPart {
  try {
    const { loss: _loss, summary, issued, trace, ...result } = blend(table, options);
    const inWhole = <Item extends { row: number }>(item: Item): Item => ({ ...item, row: rows[item.row] });
    const { exceptions } = summary;
    exceptions.guarded = exceptions.guarded.map((row) => rows[row]);
    exceptions.awaitingSetAside = exceptions.awaitingSetAside.map(inWhole);
    return {
      ...result,
      rows,
      scores: scoresBehind(summary),
      // Without times, an issue is a row number.
      issued: table.time ? issued : issued.map((row) => rows[row] ?? rows[0] + row),
      trace: trace?.map((points) => points.map(inWhole)),
    };
  } catch (error) {
    throw error instanceof RowError
      ? new RowError(error.problem, rows[error.row], error.expert, error)
      : error;
  }
}

/** Puts the parts of a table together, exactly as one run would have given them. */
export function joinParts(
  { outcomes }: ForecastTable,
  loss: Loss,
  parts: readonly BlendedPart[],
): BlendResult {
  const { length } = outcomes;
  function joined<Values extends Float64Array | Uint8Array>(
    into: Values,
    pick: (part: BlendedPart) => Values | undefined,
  ): Values {
    for (const part of parts) scatterRows(pick(part) as Values, part.rows, into, into.length / length);
    return into;
  }
  function column(pick: (part: BlendedPart) => Rows | undefined): Rows {
    const { width } = pick(parts[0]) as Rows;
    return new Rows(
      joined(new Float64Array(length * width), (part) => pick(part)?.buffer),
      width,
    );
  }
  const [{ averages, weights, uncorrected, quantiles, trace }] = parts;
  const noOffsets = ({ buffer, width }: Rows): Rows =>
    new Rows(
      buffer.map((value) => value - value),
      width,
    );
  const summary = buildSummary(parts.map(({ scores }) => scores));
  summary.exceptions.guarded.sort((a, b) => a - b);
  summary.exceptions.awaitingSetAside.sort((a, b) => a.row - b.row);
  return {
    summary,
    loss,
    forecasts: column((part) => part.forecasts),
    averages: averages && {
      mean: column((part) => part.averages?.mean),
      median: column((part) => part.averages?.median),
    },
    status: joined(new Uint8Array(length), (part) => part.status),
    issued: joined(new Float64Array(length), (part) => part.issued),
    overlap: Math.max(...parts.map(({ overlap }) => overlap)),
    weights: weights && column((part) => part.weights),
    offsets: parts.some(({ offsets }) => offsets)
      ? column((part) => part.offsets ?? noOffsets(part.forecasts))
      : undefined,
    ...(uncorrected && { uncorrected: column((part) => part.uncorrected) }),
    trace: trace && parts.flatMap((part) => part.trace ?? []),
    ...(quantiles && {
      quantiles: column((part) => part.quantiles),
      rough: joined(new Uint8Array(length), (part) => part.rough),
    }),
  };
}
