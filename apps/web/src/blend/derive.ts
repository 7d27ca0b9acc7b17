import type { BlendSettings } from "@noregret/jobs/portable";
import type { Excerpt } from "@noregret/tables/portable";
import type { Problem } from "../problem.ts";
import {
  CHOSEN_ROLES,
  changed,
  holdersOf,
  SETTING_OF_ROLE,
  type Session,
  SHARED_ROLES,
  type Values,
  withRole,
} from "./session.ts";

export type Settings = Omit<BlendSettings, "truth">;

/** The interval that the page adds unless the user chooses another, or none. */
export const USUAL_LEVEL = [80];

/** The settings of the blend that a session asks for. */
export function settingsOf(session: Session): Settings {
  const { isClosed, truth } = session;
  const { chances, ...answers } = session.answers;
  const settings: Values = chances ? { loss: "brier", ...answers } : { level: USUAL_LEVEL, ...answers };
  if (truth) {
    // Left to itself, the reader would take the forecasts' encoding for that of the outcomes too.
    if (answers.encoding) settings.truthEncoding = "utf-8";
    const missing = [answers.missing ?? [], truth.answers.missing ?? []].flat();
    Object.assign(settings, truth.answers, { missing: [...new Set(missing)] });
  }
  for (const role of CHOSEN_ROLES) {
    const names = holdersOf(session, role);
    if (names.length > 0 && (role !== "expert" || isClosed))
      settings[SETTING_OF_ROLE[role]] = SHARED_ROLES.includes(role) ? names : names[0];
  }
  return Object.fromEntries(
    Object.entries(settings).filter(([, value]) => !Array.isArray(value) || value.length > 0),
  );
}

/** What came of blending a session. */
interface Attempt {
  preview?: Excerpt;
  problem?: Problem;
}

/** A role can outlive its column, which the user may have deleted from a mended copy of the file. */
function withoutAbsent(session: Session, { problem }: Attempt): Session | undefined {
  if (problem?.code !== "unknown-column" && problem?.code !== "unknown-expert") return undefined;
  const absent = [...session.roles.keys()].find((name) =>
    problem.description.includes(`names ${JSON.stringify(name)}`),
  );
  if (absent === undefined) return undefined;
  return { ...session, roles: new Map([...session.roles].filter(([name]) => name !== absent)) };
}

/** Only a closed list makes the reader blend a column that it doubts, or takes for something else. */
function withClosedList(session: Session, { preview, problem }: Attempt): Session | undefined {
  if (session.isClosed || !preview) return undefined;
  const offer = problem?.remedies.find(({ setting }) => setting === "experts");
  const blended = preview.columns.filter(({ role }) => role === "expert").map(({ name }) => name);
  const accepted = offer ? ((offer.value ?? []) as string[]) : blended;
  const isRefused = ({ name, role }: Excerpt["columns"][number]): boolean =>
    session.roles.get(name) === "expert" &&
    (offer ? !accepted.includes(name) : (role ?? "expert") !== "expert" || problem?.place?.column === name);
  if (!preview.columns.some(isRefused)) return undefined;
  const found = accepted.filter((name) => !session.roles.has(name));
  return { ...withRole(session, found, "expert"), isClosed: true };
}

/** The usual interval must never be what stops a blend: probabilities have none, and a file's quantiles may not reach it. */
function withoutInterval(session: Session, { problem }: Attempt): Session | undefined {
  if (session.answers.level || !["not-an-amount", "invalid-level"].includes(problem?.code ?? ""))
    return undefined;
  return { ...session, answers: changed(session.answers, { level: [] }) };
}

/**
 * The session to try next, where an attempt shows something that the page can settle without asking. The user's own
 * session stays as it is, so none of this outlasts its cause.
 */
export function adjusted(session: Session, attempt: Attempt): Session | undefined {
  return (
    withoutAbsent(session, attempt) ?? withClosedList(session, attempt) ?? withoutInterval(session, attempt)
  );
}
