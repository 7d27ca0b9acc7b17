type Integers = Int8Array | Int16Array | Int32Array;

/** A column of numbers in the shortest form that gives each of them back exactly. */
export type PackedColumn =
  | number
  | { first: number; step: number }
  /** Decimals as whole numbers, of which the lowest that the array can hold stands for NaN. */
  | { scale: number; integers: Integers }
  | Float64Array;

const LARGEST_SCALE = 1e9;

const missingIn = (integers: { BYTES_PER_ELEMENT: number }): number =>
  -(2 ** (8 * integers.BYTES_PER_ELEMENT - 1));

/** What people and their programs write mostly has few decimals, and then fits in half the bytes or fewer. */
function asDecimals(values: Float64Array): PackedColumn | undefined {
  let [scale, largest] = [1, 0];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Number.isNaN(value)) continue;
    while (Math.round(value * scale) / scale !== value) {
      scale *= 10;
      if (scale > LARGEST_SCALE) return undefined;
    }
    largest = Math.max(largest, Math.abs(value));
  }
  const Kind = [Int8Array, Int16Array, Int32Array].find((each) => largest * scale + 1 < -missingIn(each));
  if (!Kind) return undefined;
  const [integers, missing] = [new Kind(values.length), missingIn(Kind)];
  for (let i = 0; i < values.length; i++)
    integers[i] = Number.isNaN(values[i]) ? missing : Math.round(values[i] * scale);
  return { scale, integers };
}

export function packColumn(values: Float64Array): PackedColumn {
  const [first, second] = values;
  let i = 1;
  while (i < values.length && Object.is(values[i], first)) i++;
  if (i === values.length) return first;
  const step = second - first;
  for (i = 0; i < values.length && values[i] === first + i * step; ) i++;
  return i === values.length ? { first, step } : (asDecimals(values) ?? values);
}

/** The `count` numbers of a column, or just one if they are all the same. */
export function unpackColumn(packed: PackedColumn, count: number): Float64Array {
  if (typeof packed === "number") return Float64Array.of(packed);
  if (packed instanceof Float64Array) return packed;
  const values = new Float64Array(count);
  if ("step" in packed) for (let i = 0; i < count; i++) values[i] = packed.first + i * packed.step;
  else {
    const { scale, integers } = packed;
    const missing = missingIn(integers);
    for (let i = 0; i < count; i++) values[i] = integers[i] === missing ? Number.NaN : integers[i] / scale;
  }
  return values;
}
