import { type Kernels, START, workspace } from "./instance.ts";

/** Rows of point forecasts under square loss, in the order in which they are played. */
export interface SquareLossRows {
  /** Rows by experts, row after row. */
  forecasts: Float64Array;
  outcomes: Float64Array;
  /** The blend of each row that is played is written here. */
  blends: Float64Array;
  /** The sizes of consecutive blocks, each forecast whole before any of its rows is learned. By default all are 1. */
  blockSizes?: Int32Array;
  /** Each expert's entry gains the linearised regrets `2 (blend - outcome) (blend - forecast)` of the rows played. */
  linearised: Float64Array;
  /** If given, each expert's entry gains its weights in the rows played. */
  weights?: Float64Array;
}

/** Past this size, the square of a regret could overflow. */
const LARGEST_VALUE = 1e60;

/** A chunk has at most so many rows, and about so many forecasts, which keeps it in cache. */
const CHUNK_ROWS = 256;
const CHUNK_FORECASTS = 8192;

// Where a chunk lies, in doubles. The layout is that of assembly/rows.ts.
const OUTCOMES = START / 8;
const BLENDS = OUTCOMES + CHUNK_ROWS;
const BLOCK_SIZES = OUTCOMES + 2 * CHUNK_ROWS;
const FORECASTS = OUTCOMES + 6 * CHUNK_ROWS;

/** Vectors start at even places, where the kernels load pairs fastest. */
const even = (length: number): number => length + (length % 2);

/**
 * Runs a rule's kernel over the rows, a chunk at a time, and returns how many it played. The kernel gets the
 * rule's `numbers`, a vector to work in, the prior and the rule's `vectors`. Both lists are updated in place.
 */
export function playRows(
  kernel: Extract<keyof Kernels, `play${string}`>,
  { forecasts, outcomes, blends, blockSizes, linearised, weights }: SquareLossRows,
  prior: Float64Array,
  vectors: Float64Array[],
  numbers: number[],
): number {
  const experts = prior.length;
  const capacity = Math.min(CHUNK_ROWS, Math.ceil(CHUNK_FORECASTS / experts));
  let end = FORECASTS;
  const reserve = (length: number): number => {
    end += even(length);
    return end - even(length);
  };
  reserve(capacity * experts);
  const [numbersAt, workAt, priorAt] = [numbers.length, experts, experts].map(reserve);
  const updated = [...vectors, linearised, ...(weights ? [weights] : [])];
  const places = updated.map(() => reserve(experts));
  const addresses = [numbersAt, workAt, priorAt, ...places.slice(0, vectors.length)].map(
    (place) => 8 * place,
  );

  const { kernels, doubles } = workspace(8 * end);
  kernels.sumWeightsAt(weights ? 8 * places[vectors.length + 1] : 0);
  doubles.set(numbers, numbersAt);
  doubles.set(prior, priorAt);
  for (const [v, vector] of updated.entries()) doubles.set(vector, places[v]);
  const sizes = doubles.subarray(BLOCK_SIZES, BLOCK_SIZES + CHUNK_ROWS).fill(1);

  let played = 0;
  let block = 0;
  for (;;) {
    let offered = Math.min(capacity, outcomes.length - played);
    if (blockSizes) {
      const room = offered;
      sizes.fill(0);
      for (offered = 0; block < blockSizes.length && offered + blockSizes[block] <= room; block++) {
        sizes[offered] = blockSizes[block];
        offered += blockSizes[block];
      }
    }
    doubles.set(outcomes.subarray(played, played + offered), OUTCOMES);
    doubles.set(forecasts.subarray(played * experts, (played + offered) * experts), FORECASTS);
    let rows = kernels.findRanges(START, START + 8 * offered, 8 * experts, LARGEST_VALUE);
    // A row that cannot be played takes the rest of its block with it.
    if (rows < offered) while (sizes[rows] === 0) rows--;
    if (rows === 0) break;
    kernels[kernel](START, START + 8 * rows, 8 * experts, ...addresses);
    kernels.addLinearised(START, START + 8 * rows, 8 * experts, 8 * places[vectors.length]);
    blends.set(doubles.subarray(BLENDS, BLENDS + rows), played);
    played += rows;
    if (rows < offered) break;
  }

  for (const [v, vector] of updated.entries()) vector.set(doubles.subarray(places[v], places[v] + experts));
  for (let i = 0; i < numbers.length; i++) numbers[i] = doubles[numbersAt + i];
  return played;
}
