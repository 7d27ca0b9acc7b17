import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { isWhole } from "../cells/profile.ts";
import { quote } from "../words.ts";
import { hasSibling, isIdentifierName, mayBeRowIndex } from "./identifiers.ts";
import * as names from "./vocabulary.ts";
import { isNamed, keyOf, wordsOf } from "./vocabulary.ts";

/**
 * What a column's name shows. Either it tells why the column is no forecast, or it sets the factor by which the column's
 * error may differ from that of its peers. The factor is infinite where the name is evidence enough.
 */
export type NameEvidence = { against: string } | { tolerance: number };

const ENOUGH = { tolerance: Infinity };
/** The name calls the column a forecast, but perhaps of another quantity. */
const LIKELY = { tolerance: 10 };
const PLAIN = { tolerance: 3 };

const ERROR = /^(?:(?:abs|sq|squared|pct|rel)?err(?:or)?s?|resid[a-z]*|fehler|abweichung)$/;
const OUTCOME_WORDS = [...names.OUTCOME_WORDS, ...names.RELEASE_WORDS];
const LIKE_OUTCOME = "is named like the outcome";

const withoutDigits = (text: string): string => text.replace(/\d+/g, "");

/** A column's name, taken apart. */
interface Name {
  column: Column;
  /** How many of the words for the outcome's quantity it has: one for `Demand_Forecast` beside `Demand_Outturn`. */
  ownWords: number;
  /** Its other words, without numbers and single letters. */
  words: string[];
  /** Those of them that are not about forecasts or models, and so may name another quantity. */
  subject: string[];
  isForecast: boolean;
  isModel: boolean;
}

function parseName(column: Column, quantity: readonly string[]): Name {
  const all = wordsOf(column.name);
  const words = all
    .filter((word) => !quantity.includes(word))
    .map(withoutDigits)
    .filter((word) => word.length > 1);
  const has = (list: readonly string[]): boolean => words.some((word) => list.includes(word));
  const usual = [names.FORECAST_WORDS, names.SIMPLE_MODELS, names.MODEL_SETTINGS];
  const subject = words.filter(
    (word) => !names.MODEL_WORD.test(word) && !usual.some((list) => list.includes(word)),
  );
  const namesModel =
    [...words, keyOf(column.name)].some((word) => names.MODEL_WORD.test(word)) ||
    (has(names.SIMPLE_MODELS) && subject.length === 0);
  const isScore = has(names.SCORE_WORDS);
  return {
    column,
    ownWords: all.filter((word) => quantity.includes(word)).length,
    words,
    subject,
    isForecast: !isScore && all.some((word) => names.FORECAST_WORDS.includes(withoutDigits(word))),
    isModel: !isScore && namesModel && !has(names.MEASURES),
  };
}

/** What a name says that its column is, if that is something other than a forecast. */
function otherRole(frame: Frame, { column, words, isForecast }: Name, outcome: string): string | undefined {
  const { name } = column;
  if (column.unnamed || /^(?:\.\.\.|Unnamed: )\d/.test(name)) return "has no name";
  if (isWhole(frame, column) && mayBeRowIndex(column) && !hasSibling(frame, column))
    return "may be the row index of R";
  const isError = words.some((word) => ERROR.test(word)) && !words.includes("correction");
  if (isError || isNamed(column, names.SCORE_WORDS)) return "is named like an error or a score";
  const centre = name.replace(/[\s_.-](?:low|high|min|max)$/i, "");
  if (names.BOUND.test(name) || (centre !== name && frame.columns.some((other) => other.name === centre)))
    return "is named like the bound of an interval";
  const isRelease = /\d/.test(outcome) && withoutDigits(keyOf(name)) === withoutDigits(keyOf(outcome));
  if (
    !isForecast &&
    (isRelease || isNamed(column, names.OUTCOME) || words.some((word) => OUTCOME_WORDS.includes(word)))
  )
    return LIKE_OUTCOME;
  if (isNamed(column, names.MEASURES)) return "is named like a measurement";
  return isIdentifierName(frame, column) ? "is named like an identifier or a part of a date" : undefined;
}

/** Judges columns by their names, beside each other's and the outcome's. */
export function evidenceOfNames(frame: Frame, columns: readonly Column[], outcome: string): NameEvidence[] {
  const quantity = wordsOf(outcome).filter((word) => ![...OUTCOME_WORDS, ...names.OUTCOME].includes(word));
  const parsed = columns.map((column) => parseName(column, quantity));
  const roles = parsed.map((name) => otherRole(frame, name, outcome));
  const forecasts = parsed.filter(({ isForecast }, at) => isForecast && !roles[at]);
  const mostOwn = forecasts.reduce((most, { ownWords }) => Math.max(most, ownWords), 0);
  const example = forecasts.find(({ ownWords }) => ownWords === mostOwn);
  // One product that has "forecast" in its name, among many that do not, shows no habit of naming.
  const isHabit =
    forecasts.some(({ subject, isModel }) => subject.length === 0 && !isModel) ||
    5 * forecasts.length >= columns.length;
  // Beside `actual_home` and `actual_away`, the word "away" names another quantity.
  const otherSubjects = parsed
    .flatMap(({ subject }, at) => (roles[at] === LIKE_OUTCOME ? subject : []))
    .filter((word) => !OUTCOME_WORDS.includes(word));
  const beside = quote(example?.column.name ?? "");
  return parsed.map(({ isForecast, isModel, ownWords, subject }, at) => {
    const against = roles[at];
    if (against) return { against };
    const isOther =
      subject.some((word) => otherSubjects.includes(word)) ||
      (ownWords === 0 && mostOwn > 0 && subject.length > 0);
    if (isForecast && isOther) return { against: "is named as the forecast of another quantity" };
    if (isModel) return ENOUGH;
    if (!isForecast) return isHabit ? { against: `is not named as a forecast, as ${beside} is` } : PLAIN;
    if (subject.some((word) => names.MEASURES.includes(word))) return PLAIN;
    return ownWords < mostOwn || (ownWords === 0 && subject.length > 0) ? LIKELY : ENOUGH;
  });
}
