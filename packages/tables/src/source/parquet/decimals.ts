import type { SchemaElement } from "hyparquet";

function unscaled(cell: Uint8Array | bigint | number): bigint {
  if (!(cell instanceof Uint8Array)) return BigInt(cell);
  return BigInt.asIntN(
    8 * cell.length,
    cell.reduce((value, byte) => (value << 8n) | BigInt(byte), 0n),
  );
}

/**
 * Databases export their identifiers as decimals, which the decoder would round to doubles, so that long ones merge.
 * This changes the `element` of a decimal column so that it is decoded as it is stored, and gives the function that reads
 * such a cell: a whole number with all its digits, and any other as a double.
 */
export function takeOverDecimals(element: SchemaElement): ((cell: unknown) => unknown) | undefined {
  const { converted_type: converted, logical_type: logical } = element;
  // The decoder is told to leave bare bytes alone, so those that are no decimal must be marked as text.
  if (element.type === "BYTE_ARRAY" && (converted ?? logical?.type ?? "ENUM") === "ENUM")
    element.converted_type = "UTF8";
  if ((converted ?? logical?.type) !== "DECIMAL") return undefined;
  const scale = logical?.type === "DECIMAL" ? logical.scale : (element.scale ?? 0);
  const unit = 10n ** BigInt(Math.min(scale, 400));
  element.converted_type = undefined;
  element.logical_type = undefined;
  return (cell) => {
    if (cell === null || cell === undefined) return cell;
    const digits = unscaled(cell as Uint8Array | bigint | number);
    return digits % unit === 0n ? digits / unit : Number(`${digits}e-${scale}`);
  };
}
