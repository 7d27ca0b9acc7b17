import { type Distribution, SUM_TOLERANCE } from "../distribution.ts";
import { Sum } from "../sum.ts";
import { CHUNK, copyIn, wasm } from "./heap.ts";
import { results } from "./operations.ts";

/**
 * The relative entropy in nats, checked and summed in one pass. Undefined unless the pair is plainly valid, finite
 * and clear of the subnormal range: the scalar code deals with those, and words the errors.
 */
export function ordinaryRelativeEntropy(p: Distribution, q: Distribution): number | undefined {
  const total = new Sum();
  let massP = 0;
  let massQ = 0;
  for (let at = 0; at < p.length; at += CHUNK) {
    const length = Math.min(CHUNK, p.length - at);
    if (!wasm.entropyTerms(copyIn(p, 0, at, length), copyIn(q, 1, at, length), 8 * length)) return undefined;
    total.add(results[0]);
    massP += results[1];
    massQ += results[2];
  }
  const valid = Math.abs(massP - 1) <= SUM_TOLERANCE && Math.abs(massQ - 1) <= SUM_TOLERANCE;
  return valid && total.value > 1e-280 ? total.value : undefined;
}
