import type { PredictResult } from "@noregret/decisions";
import { formatCount } from "@noregret/report";

/**
 * Adds the cost of an alphabet that was read from the whole column, which is a look at the future. The charge is
 * the bits needed to send the values first, in UTF-8, with a byte to end each and one to end the list.
 */
export function withAlphabetCharge(result: PredictResult): PredictResult {
  const { alphabet, symbols, notes } = result;
  const bits = 8 * (new TextEncoder().encode(alphabet.join("")).length + alphabet.length + 1);
  const totalBits = result.bits + bits;
  const note = `The alphabet of ${formatCount(alphabet.length, "value")} was read from the whole column and taken as known, so a new value would change earlier forecasts. Spelling it out is charged at ${formatCount(bits, "bit")}. List the values with \`alphabet\` to predict from the past alone.`;
  return {
    ...result,
    alphabetCharge: { bits, totalBits, totalBitsPerSymbol: totalBits / symbols },
    notes: [...notes, note],
  };
}
