// biome-ignore-all lint/correctness/noPrecisionLoss: these literals are 64-bit integers.
import { powerOfFive, powerOfTen, significandOf, twosOf } from "./radix";

// The spellings of src/kernels/decimals.ts.
const OTHER = 0;
const INTEGER = 3;
const POINT = 16;
const COMMA = 32;
// A double holds up to 15 digits, and 64 bits hold 19.
const EXACT_DIGITS: usize = 15;
const WORD_DIGITS: usize = 19;

/** How many digits there are from `at` on, up to 8. */
function countDigits(at: usize): usize {
  const offsets = i8x16.sub(v128.load64_zero(at), i8x16.splat(48));
  return ctz(i8x16.bitmask(i8x16.gt_u(offsets, i8x16.splat(9))));
}

/** The number that 1 to 8 digits spell: neighbours are joined into pairs, then fours, then all eight. */
function joinDigits(at: usize, count: usize): u64 {
  let word = (load<u64>(at) & 0x0f0f0f0f0f0f0f0f) << u64(64 - 8 * count);
  word = ((word * 2561) >> 8) & 0x00ff00ff00ff00ff;
  word = ((word * 6553601) >> 16) & 0x0000ffff0000ffff;
  return (word * 42949672960001) >> 32;
}

/** The double nearest to `digits/10^places`, or NaN in the rare cases that 64 bits cannot settle. */
function quotient(digits: u64, places: usize): f64 {
  // Where both are exact, one division rounds correctly.
  if (digits >> 53 === 0) return f64(i64(digits)) / f64(i64(powerOfTen(places)));
  const near = reinterpret<u64>(f64(digits) / f64(i64(powerOfTen(places))));
  const shift = -twosOf(near) - i32(places);
  // Beside a power of two, the doubles are not evenly spaced.
  if (shift < 0 || significandOf(near + 4) < (u64(1) << 52) + 8) return NaN;
  // The remainder is small, so it comes out exactly although both of its terms overflow.
  const remainder = i64((digits << u64(shift)) - significandOf(near) * powerOfFive(places));
  return reinterpret<f64>(i64(near) + i64(nearest(f64(remainder) / f64(powerOfFive(places)))));
}

/** Stores the value of the cell if it is a plain decimal, and returns its spelling. */
function readCell(start: usize, end: usize, value: usize): i32 {
  const negative = load<u8>(start) === 45;
  const first = start + usize(negative);
  let mark = end;
  let digits: u64 = 0;
  for (let at = first; at < end; ) {
    const count = inline.always(countDigits(at));
    if (count > 0) digits = digits * powerOfTen(count) + inline.always(joinDigits(at, count));
    at += count;
    if (count === 8 || at === end) continue;
    if (mark < end || (load<u8>(at) | 2) !== 46) return OTHER;
    mark = at++;
  }
  const whole = mark - first;
  // A leading zero, or more digits than a double holds, is the mark of an identifier.
  if (whole === 0 || whole > EXACT_DIGITS || (whole > 1 && load<u8>(first) === 48)) return OTHER;
  const places: usize = mark === end ? 0 : end - mark - 1;
  if (mark < end && (places === 0 || places > 400)) return OTHER;
  const size = whole + places > WORD_DIGITS ? NaN : inline.always(quotient(digits, places));
  store<u64>(value, reinterpret<u64>(size) | (u64(negative) << 63));
  if (mark === end) return INTEGER;
  return (load<u8>(mark) === 46 ? POINT : COMMA) + (whole + places > EXACT_DIGITS ? 0 : i32(places));
}

function cellEnd(start: usize, delimiter: v128, lineEnd: v128): usize {
  let at = start - 16;
  let found = 0;
  while (found === 0) {
    at += 16;
    const codes = v128.load(at);
    found = i8x16.bitmask(v128.or(i8x16.eq(codes, delimiter), i8x16.eq(codes, lineEnd)));
  }
  return at + ctz(found);
}

export function readDecimals(
  text: usize,
  length: usize,
  delimiter: u8,
  lineEnd: u8,
  spellings: usize,
  values: usize,
  starts: usize,
  lines: usize,
): usize {
  let cell: usize = 0;
  let line: usize = 0;
  for (let start = text; start < text + length; ) {
    const end = inline.always(cellEnd(start, i8x16.splat(delimiter), i8x16.splat(lineEnd)));
    store<u8>(spellings + cell, inline.always(readCell(start, end, values + (cell << 3))));
    start = end + 1;
    store<u32>(starts + (++cell << 2), start - text);
    if (load<u8>(end) === lineEnd) store<u32>(lines + (++line << 2), cell);
  }
  store<u32>(starts, 0);
  store<u32>(lines, 0);
  return line;
}
