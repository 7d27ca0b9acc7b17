import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { isWhole } from "../cells/profile.ts";
import { quote } from "../words.ts";
import { hasSibling, isIdentifierName, mayBeRowIndex } from "./identifiers.ts";
import * as names from "./vocabulary.ts";
import { isNamed, keyOf, wordsOf } from "./vocabulary.ts";

/**
 * What a column's name shows. `against` says why it is no forecast. With a `tolerance` its values decide: if it
 * moves with the outcome, its error may differ from the other columns' by that factor. With neither, it is a
 * forecast.
 */
export type NameEvidence = { against: string } | { tolerance?: number };

const ENOUGH = {};
/** The name mentions a model, but the column could hold that model's weight or running time. */
const OF_MODEL = { tolerance: Infinity };
/** The name calls the column a forecast, but perhaps of another quantity. */
const LIKELY = { tolerance: 10 };
export const PLAIN = { tolerance: 3 };

const SIDE = /^(?:low|high|min|max|inf|sup|unten|oben|untere?|obere?)$/;
const ERROR = /^(?:(?:abs|sq|squared|pct|rel)?err(?:or)?s?|resid[a-z]*|fehler|abweichung)$/;
const OUTCOME_WORDS = [...names.OUTCOME_WORDS, ...names.RELEASE_WORDS];
const NO_QUANTITY = [...OUTCOME_WORDS, ...names.OUTCOME, ...names.RELEASE_ORDER];
const LIKE_ERROR = "is named like an error or a score";
const LIKE_OUTCOME = "is named like the outcome";

const withoutDigits = (text: string): string => text.replace(/\d+/g, "");

/** A column's name, taken apart. */
interface Name {
  column: Column;
  /** How many words it shares with the outcome's quantity: one for `Demand_Forecast` beside `Demand_Outturn`. */
  ownWords: number;
  /** Its other words, without numbers and single letters. */
  words: string[];
  /** The `words` that are not about forecasts or models, and so may name another quantity. */
  subject: string[];
  /** The word that it adds to another column's name, as `arima_upper` does to `arima`. */
  added?: string;
  isForecast: boolean;
  isModel: boolean;
}

function parseName(column: Column, outcome: readonly string[], keys: ReadonlySet<string>): Name {
  const all = wordsOf(column.name);
  const words = all
    .filter((word) => !outcome.includes(word) || OUTCOME_WORDS.includes(word))
    .map(withoutDigits)
    .filter((word) => word.length > 1);
  const has = (list: readonly string[]): boolean => words.some((word) => list.includes(word));
  const usual = [...names.FORECAST_WORDS, ...names.SIMPLE_MODELS, ...names.MODEL_SETTINGS, ...OUTCOME_WORDS];
  const subject = words.filter((word) => !names.MODEL_WORD.test(word) && !usual.includes(word));
  const namesModel =
    [...words, keyOf(column.name)].some((word) => names.MODEL_WORD.test(word)) ||
    (has(names.SIMPLE_MODELS) && subject.length === 0);
  return {
    column,
    ownWords: all.filter((word) => outcome.includes(word) && !NO_QUANTITY.includes(word)).length,
    words,
    subject,
    added: all.find((_, at) => all.length > 1 && keys.has(all.toSpliced(at, 1).join(""))),
    isForecast: !has(names.SCORE_WORDS) && has(names.FORECAST_WORDS),
    isModel: !has(names.SCORE_WORDS) && namesModel && !has(names.MEASURES),
  };
}

function isNamedLikeError({ words }: Name): boolean {
  return words.some((word) => ERROR.test(word)) && !words.includes("correction");
}

function isNamedLikeOutcome({ column, words, isForecast }: Name, outcome: string): boolean {
  const isOrdered = wordsOf(outcome).some((word) => names.RELEASE_ORDER.includes(word));
  const isRelease =
    (/\d/.test(outcome) && withoutDigits(keyOf(column.name)) === withoutDigits(keyOf(outcome))) ||
    words.some((word) => OUTCOME_WORDS.includes(word) || (isOrdered && names.RELEASE_ORDER.includes(word)));
  return !isForecast && (isRelease || isNamed(column, names.OUTCOME));
}

/** Why a column's name suggests that it was made from the outcome, if it does. */
export function leakInName(column: Column, outcome: string): string | undefined {
  const name = parseName(column, wordsOf(outcome), new Set());
  if (isNamedLikeError(name) || name.words.some((word) => names.ERROR_MEASURES.includes(word)))
    return LIKE_ERROR;
  return isNamedLikeOutcome(name, outcome) || keyOf(column.name) === keyOf(outcome)
    ? LIKE_OUTCOME
    : undefined;
}

/** What a name says that its column is, if that is something other than a forecast. */
function otherRole(frame: Frame, parsed: Name, outcome: string): string | undefined {
  const { column, added = "" } = parsed;
  const { name } = column;
  if (column.unnamed || /^(?:\.\.\.|Unnamed: )\d/.test(name)) return "has no name";
  if (isWhole(frame, column) && mayBeRowIndex(column) && !hasSibling(frame, column))
    return "may be the row index of R";
  if (isNamedLikeError(parsed) || names.SCORE_WORDS.includes(added || keyOf(name))) return LIKE_ERROR;
  if (names.BOUND.test(name) || SIDE.test(added)) return "is named like the bound of an interval";
  if (isNamedLikeOutcome(parsed, outcome)) return LIKE_OUTCOME;
  if (isNamed(column, [...names.MEASURES, ...names.COVARIATES])) return "is named like a measurement";
  return isIdentifierName(frame, column) ? "is named like an identifier or a part of a date" : undefined;
}

/** Judges each column by its name, in the light of the other columns' names and the outcome's. */
export function evidenceOfNames(frame: Frame, columns: readonly Column[], outcome: string): NameEvidence[] {
  const keys = new Set(columns.map(({ name }) => keyOf(name)));
  const parsed = columns.map((column) => parseName(column, wordsOf(outcome), keys));
  const roles = parsed.map((name) => otherRole(frame, name, outcome));
  const forecasts = parsed.filter(({ isForecast }, at) => isForecast && !roles[at]);
  const mostOwn = forecasts.reduce((most, { ownWords }) => Math.max(most, ownWords), 0);
  const example = quote(forecasts.find(({ ownWords }) => ownWords === mostOwn)?.column.name ?? "");
  // One product that has "forecast" in its name, among many that do not, shows no habit of naming.
  const isHabit =
    forecasts.some(({ subject, isModel }) => subject.length === 0 && !isModel) ||
    5 * forecasts.length >= columns.length;
  // Beside the outcome `actual_home`, a column `actual_away` shows that "away" names another quantity. So does
  // `away_goals` beside the outcome `home_goals`, where other columns are named as forecasts.
  const otherSubjects = parsed.flatMap(({ subject, isForecast, isModel, ownWords }, at) =>
    roles[at] === LIKE_OUTCOME || (isHabit && ownWords > 0 && !isForecast && !isModel) ? subject : [],
  );
  return parsed.map(({ isForecast, isModel, ownWords, subject, added }, at) => {
    const against = roles[at];
    if (against) return { against };
    if (!isForecast && !isModel && isHabit)
      return { against: `is not named as a forecast, as ${example} is` };
    const lacksOwn = isForecast && ownWords === 0 && mostOwn > 0 && subject.length > 0;
    if (lacksOwn || subject.some((word) => otherSubjects.includes(word)))
      return { against: "is named for another quantity than the outcome" };
    if (isModel) return subject.length > 0 || added?.length === 1 ? OF_MODEL : ENOUGH;
    if (!isForecast || subject.some((word) => names.MEASURES.includes(word))) return PLAIN;
    return ownWords < mostOwn || (ownWords === 0 && subject.length > 0) ? LIKELY : ENOUGH;
  });
}
