import type { Remedy } from "@noregret/core";
import type { Excerpt } from "@noregret/tables/portable";
import type { Problem } from "../problem.ts";
import { inWords, LOSSES, labelOf, phraseOf, SETTINGS } from "../words.ts";
import { ASKING } from "./asking.ts";
import { settingsOf } from "./derive.ts";
import { type Session, withSetting } from "./session.ts";

/** A session, and the change that led to it, which can be taken back. */
export interface Step {
  session: Session;
  change?: {
    before: Step;
    /** The change, in the words of its button. */
    phrase: string;
    /** The key of the problem that it was the answer to. */
    answered?: string;
    /** Whether the session before it had been blended. */
    followsBlend?: boolean;
  };
}

/** What stopped a blend, as the page puts it. */
export interface Question {
  heading: string;
  text: string;
  /** A remedy that has no value leaves it to the user. */
  ways: Remedy[];
  /** The file that the user could mend. */
  faulty?: File;
}

type Columns = Excerpt["columns"];

/** Settings of which the reader suggests the likeliest value, and only the user knows if it is another. */
const SUGGESTED = ["encoding", "truthEncoding", "delay", "experts"];

const MISFIT = "One of your choices does not fit";

/** What makes two problems one question. A workbook's sheets are asked for twice in the same words, for different settings. */
function keyOf({ description, remedies }: Problem): string {
  return `${remedies[0]?.setting} ${description}`;
}

function isAboutTruth({ files, truth }: Session, { place }: Problem): boolean {
  return truth !== undefined && place?.file === truth.file.name && !files.includes(truth.file);
}

/** The step that follows from answering a problem. */
export function answered(
  step: Step,
  problem: Problem,
  columns: Columns,
  setting: string,
  value: unknown,
): Step {
  const { session } = step;
  const context = { columns: columns.map(({ name }) => name), isAboutTruth: isAboutTruth(session, problem) };
  const earlier = (context.isAboutTruth ? session.truth : session)?.answers.missing ?? [];
  // A file can have several marks of a missing value, which are met one at a time.
  const whole = setting === "missing" ? [...new Set([earlier, value].flat())] : value;
  return {
    session: withSetting(session, setting, whole, context),
    change: { before: step, phrase: phraseOf(setting, value), answered: keyOf(problem) },
  };
}

/** The columns that a setting could name, where its remedy does not list them. */
function candidates(setting: string, columns: Columns): string[] | undefined {
  const isLong = columns.some(({ role }) => role === "model");
  const namesColumns =
    setting === "series" || (!isLong && ["experts", "ignore", "compare"].includes(setting));
  if (namesColumns)
    return columns.filter(({ role }) => role !== "time" && role !== "outcome").map(({ name }) => name);
  return SETTINGS[setting]?.argument === "column" ? columns.map(({ name }) => name) : undefined;
}

/** The columns that the user has made the time, the outcome and the like. Taking one for something else would undo that answer. */
function isSpokenFor({ roles }: Session, name: unknown): boolean {
  const role = roles.get(name as string);
  return role !== undefined && !["expert", "compared", "given", "ignored"].includes(role);
}

/** The remedies that the page can apply, that would change something, and that undo no earlier answer. */
function waysOf(step: Step, problem: Problem, columns: Columns): Remedy[] {
  const { session } = step;
  const helps = (setting: string, value: unknown): boolean => {
    const next = answered(step, problem, columns, setting, value).session;
    const undoes = [...session.roles].some(
      ([name, role]) => isSpokenFor(session, name) && next.roles.get(name) !== role,
    );
    return !undoes && JSON.stringify(settingsOf(next)) !== JSON.stringify(settingsOf(session));
  };
  const usable = problem.remedies.filter(
    ({ setting, value }) =>
      (setting in SETTINGS || setting in ASKING) && (value === undefined || helps(setting, value)),
  );
  const [first] = usable;
  const leavesOpen = usable.some(({ setting, value }) => setting === first.setting && value === undefined);
  const other = first && SUGGESTED.includes(first.setting) && !leavesOpen;
  return [...usable, ...(other ? [{ setting: first.setting, choices: first.choices }] : [])].flatMap(
    (way) => {
      if (way.value !== undefined) return way;
      const isFree = (name: string): boolean =>
        !isSpokenFor(session, name) || session.roles.get(name) === way.setting;
      const choices = (way.choices ?? candidates(way.setting, columns))?.filter(isFree);
      return choices?.length === 0 ? [] : { ...way, choices };
    },
  );
}

/** Whether the user has asked for numbers from a column that has none in sight. It is not the file's fault then. */
function isWrongColumn({ roles }: Session, { code, place, excerpt }: Problem): boolean {
  if (code !== "not-a-number" || !excerpt || !roles.has(place?.column ?? "")) return false;
  const position = excerpt.columns.findIndex(({ name }) => name === place?.column);
  return !excerpt.rows.some(({ cells }) => /^-?[\d.,]+$/.test(cells[position]));
}

/** Whether a run of answers has led back to a problem that one of them was meant to settle. */
function wasAnswered({ change }: Step, problem: Problem): boolean {
  if (change?.answered === undefined) return false;
  return change.answered === keyOf(problem) || wasAnswered(change.before, problem);
}

/** The engine's complaint about a setting, in the names that the page's controls have. */
function complaintOf({ description }: Problem, { answers }: Session): string {
  const loss = LOSSES.find(([name]) => name === answers.loss)?.[1];
  if (loss && description.includes("is not a loss for"))
    return `“${loss}” cannot judge these forecasts. Choose another under “${labelOf("loss")}”.`;
  return inWords(description.replace(/(?<!["`\w])(eta|alpha|lambda)(?!["`\w])/g, "`$1`"));
}

export function questionOf(step: Step, problem: Problem, columns: Columns): Question {
  const { session, change } = step;
  const { code, description, place } = problem;
  const text = inWords(description);
  if (code === "past-limit") return { heading: "This is too large for the page", text, ways: [] };
  if (code === "internal-fault") return { heading: "Something went wrong", text, ways: [] };
  if (wasAnswered(step, problem)) return { heading: "That answer does not settle it", text, ways: [] };
  if (isWrongColumn(session, problem)) return { heading: MISFIT, text, ways: [] };
  const ways = waysOf(step, problem, columns);
  const files = [...session.files, session.truth?.file];
  const faulty = files.find((file) => file && file.name === place?.file);
  if (ways.length > 0) {
    const heading = ASKING[ways[0].setting]?.question ?? "One thing is not clear";
    const isShared = session.truth && ["dates", "decimal"].includes(ways[0].setting);
    return {
      heading,
      text: isShared ? `${text} Your answer holds for the forecasts and the outcomes alike.` : text,
      ways,
      faulty: place?.line === undefined ? undefined : faulty,
    };
  }
  if (change && (change.followsBlend || !place || /`\w+` names /.test(description)))
    return {
      heading: MISFIT,
      text: place ? text : complaintOf(problem, session),
      ways,
    };
  const heading =
    place?.line === undefined ? "This cannot be blended as it is" : "Something in the file needs mending";
  return { heading, text, ways, faulty };
}
