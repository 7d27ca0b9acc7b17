import type { Target } from "@noregret/forecasters";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { categories } from "../cells/groups.ts";
import { Missing } from "../cells/missing.ts";
import { readNumbers } from "../cells/numbers.ts";
import { isNumeric } from "../cells/profile.ts";
import { findNamed } from "../roles/roles.ts";
import { list, quote } from "../words.ts";

const BINARY = new Map(
  Object.entries({ true: 1, yes: 1, t: 1, y: 1, "1": 1, false: 0, no: 0, f: 0, n: 0, "0": 0 }),
);

/** A tie counts half. */
const TIE = /^(?:tie|draw|0[.,]50*)$/i;

/** The position among `classes` of each code 0, 1, 2, as the option `classes` says. */
function classCodes(frame: Frame, classes: readonly string[]): number[] {
  const given = frame.options.classes;
  const named = classes.map((name, value) => ({ name, value }));
  const codes = given?.map((name) => findNamed(named, name)?.value ?? -1) ?? [];
  if (!given || (codes.length === classes.length && classes.every((_, at) => codes.includes(at))))
    return codes;
  throw frame.problem(`\`classes\` must name each of the classes once: ${list(classes)}.`, {
    code: "unknown-class",
  });
}

function readClasses(frame: Frame, column: Column, classes: readonly string[]): Float64Array {
  const missing = new Missing(column, frame.options);
  const { names, index, first } = categories(column);
  const named = classes.map((name, value) => ({ name, value }));
  const codes = classCodes(frame, classes);
  const values = names.map((text, at) => {
    const bare = text.replace(/\.0+$/, "");
    const isCode = /^\d+$/.test(bare);
    const value =
      isCode && codes.length > 0
        ? codes[Number(bare)]
        : (findNamed(named, text) ?? findNamed(named, bare))?.value;
    if (value !== undefined || missing.at(first[at])) return value ?? Number.NaN;
    const lacksKey = isCode && codes.length === 0;
    const coded = codes.length > 0 ? `, nor a code from 0 to ${codes.length - 1}` : "";
    throw frame.fault(
      first[at],
      column,
      `${quote(text)} is not one of the classes ${list(classes)}${coded}.${lacksKey ? "" : " Correct it."}`,
      {
        code: "unknown-class",
        remedies: lacksKey
          ? [
              {
                setting: "classes",
                choices: classes,
                when: "with the classes that 0, 1, 2 stand for, in that order",
              },
            ]
          : [],
      },
    );
  });
  return Float64Array.from(index, (at) => values[at]);
}

/** A column of outcomes: numbers, TRUE and FALSE as 1 and 0, or the positions of classes. NaN where missing. */
export function readOutcomes(frame: Frame, column: Column, target: Target): Float64Array {
  if (target.kind === "classes") return readClasses(frame, column, target.classes);
  if (frame.options.classes) {
    throw frame.problem("`classes` is for class probabilities, and these forecasts are none.", {
      code: "conflicting-settings",
    });
  }
  return readNumbersOrFlags(frame, column);
}

/** A column as numbers, with TRUE and FALSE, or yes and no, as 1 and 0. NaN where missing. */
export function readNumbersOrFlags(frame: Frame, column: Column): Float64Array {
  const binary = !isNumeric(frame, column) && column.texts.some((text) => BINARY.has(text.toLowerCase()));
  if (!binary) return readNumbers(frame, column);
  const missing = new Missing(column, frame.options);
  const { names, index, first } = categories(column);
  const values = names.map((text, at) => {
    const value = TIE.test(text) ? 0.5 : BINARY.get(text.toLowerCase());
    if (value !== undefined || missing.at(first[at])) return value ?? Number.NaN;
    throw frame.fault(
      first[at],
      column,
      `${quote(text)} is not yes or no, as others in the column are. Correct it.`,
      { code: "not-an-outcome" },
    );
  });
  return Float64Array.from(index, (at) => values[at]);
}

/** One value for each group of rows. Rows of a group may leave it out, but may not disagree. */
export function agreedOutcomes(
  frame: Frame,
  column: Column,
  values: Float64Array,
  { index, first }: { index: Int32Array; first: Int32Array },
  advice?: string,
): Float64Array {
  const agreed = new Float64Array(first.length).fill(Number.NaN);
  for (let row = 0; row < values.length; row++) {
    const group = index[row];
    if (Number.isNaN(values[row]) || agreed[group] === values[row]) continue;
    if (!Number.isNaN(agreed[group])) {
      const other = index.findIndex((own, at) => own === group && !Number.isNaN(values[at]));
      const both = `${quote(column.textAt(row))} here and ${quote(column.textAt(other))} at ${frame.other(other, row)}`;
      throw frame.fault(row, column, `two outcomes for one target: ${both}. ${advice ?? "Correct one."}`, {
        code: "conflicting-outcomes",
        remedies: advice ? [] : [{ setting: "series", when: "if they are of different series" }],
      });
    }
    agreed[group] = values[row];
  }
  return agreed;
}
