import type { Role } from "@noregret/tables/portable";

/** Values by the name of a setting. The libraries' errors name the settings, so any name may come. */
export type Values = Record<string, unknown>;

/** The roles that a user can give, each with the setting that tells the reader of it. */
export const SETTING_OF_ROLE = {
  time: "time",
  outcome: "outcome",
  expert: "experts",
  compared: "compare",
  given: "given",
  series: "series",
  ignored: "ignore",
  issued: "issued",
  cutoff: "cutoff",
  block: "block",
  model: "model",
  value: "value",
} as const satisfies Partial<Record<Role, string>>;

export type ChosenRole = keyof typeof SETTING_OF_ROLE;
export const CHOSEN_ROLES = Object.keys(SETTING_OF_ROLE) as ChosenRole[];

/** The roles that several columns can have at once. */
export const SHARED_ROLES: readonly ChosenRole[] = ["expert", "compared", "given", "ignored", "series"];

/**
 * All that the user has given the page. The settings of the blend are derived from it, and cannot contradict each
 * other, because a column has only one role and an answer is dropped with the file that it is about.
 */
export interface Session {
  /** The files of forecasts, which make one table. */
  files: readonly File[];
  /** The role of each column that the user has given one. In a long table, a model can have a role too. */
  roles: ReadonlyMap<string, ChosenRole>;
  /** Whether only the forecasts among `roles` are blended. Otherwise the reader may find more. */
  isClosed: boolean;
  /** The other answers about the forecasts, and the choices of how to blend them. */
  answers: Values;
  truth?: { file: File; answers: Values };
}

/** How text, dates and numbers are written. A spreadsheet that saves a file again may write them another way. */
const SPELLING = { encoding: undefined, truthEncoding: undefined, dates: undefined, decimal: undefined };

/** These are about the file of outcomes whenever there is one. */
const ABOUT_TRUTH = ["outcome", "truthSheet", "truthEncoding"];

/** The values with some changed. One that is undefined is dropped. */
export function changed(values: Values, changes: Values): Values {
  return Object.fromEntries(
    Object.entries({ ...values, ...changes }).filter(([, value]) => value !== undefined),
  );
}

export function begun(files: readonly File[], truth?: File): Session {
  return {
    files,
    roles: new Map(),
    isClosed: false,
    answers: {},
    truth: truth && { file: truth, answers: {} },
  };
}

export function filesOf({ files, truth }: Session): File[] {
  return [...new Set([...files, ...(truth ? [truth.file] : [])])];
}

/** Whether the user has said anything that a mended copy of the file would keep. */
export function hasAnswers({ roles, answers, truth }: Session): boolean {
  return roles.size > 0 || truth !== undefined || Object.keys(changed(answers, SPELLING)).length > 0;
}

export function holdersOf({ roles }: Session, role: ChosenRole): string[] {
  return [...roles].flatMap(([name, its]) => (its === role ? [name] : []));
}

/** The session in which nothing has one of these roles. */
export function withoutRoles(session: Session, ...dropped: ChosenRole[]): Session {
  return {
    ...session,
    roles: new Map([...session.roles].filter(([, role]) => !dropped.includes(role))),
    isClosed: session.isClosed && !dropped.includes("expert"),
    answers: changed(
      session.answers,
      Object.fromEntries(dropped.map((role) => [SETTING_OF_ROLE[role], undefined])),
    ),
  };
}

/** The session in which these columns have a role, in place of any other, and of any column that it excludes. */
export function withRole(session: Session, names: readonly string[], role: ChosenRole): Session {
  // These two roles both say when forecasts were made.
  const rivals: ChosenRole[] = role === "issued" || role === "cutoff" ? ["issued", "cutoff"] : [role];
  const cleared =
    role === "series" || !SHARED_ROLES.includes(role) ? withoutRoles(session, ...rivals) : session;
  return { ...cleared, roles: new Map([...cleared.roles, ...names.map((name) => [name, role] as const)]) };
}

/** What the page knows when a setting is given. */
export interface Context {
  columns: readonly string[];
  /** The setting answers a question about the file of outcomes. */
  isAboutTruth?: boolean;
}

/** The session with a setting given, or taken away if its value is undefined. A setting that names columns gives them a role. */
export function withSetting(session: Session, setting: string, value: unknown, context: Context): Session {
  const { truth } = session;
  const role = CHOSEN_ROLES.find((each) => SETTING_OF_ROLE[each] === setting);
  if (truth && (ABOUT_TRUTH.includes(setting) || (context.isAboutTruth && !role)))
    return { ...session, truth: { ...truth, answers: changed(truth.answers, { [setting]: value }) } };
  if (role === "expert" && value !== undefined)
    return { ...withRole(withoutRoles(session, role), value as string[], role), isClosed: true };
  if (role && (Array.isArray(value) || context.columns.includes(value as string)))
    return withRole(session, [value].flat() as string[], role);
  const cleared = role ? withoutRoles(session, role) : session;
  return { ...cleared, answers: changed(cleared.answers, { [setting]: value }) };
}

/** The session with this file of outcomes, about which nothing has been answered, or with none. */
export function withTruth(session: Session, file: File | undefined): Session {
  if (!file) return { ...session, truth: undefined };
  // The reader takes one order of dates and one decimal mark for both files, so they are asked for again.
  const answers = changed(session.answers, { dates: undefined, decimal: undefined });
  const superseded = withRole({ ...session, answers }, holdersOf(session, "outcome"), "ignored");
  return { ...superseded, truth: { file, answers: {} } };
}

/** The session with more files of forecasts, whose spelling is not known to be that of the others. */
export function withMoreFiles(session: Session, files: readonly File[]): Session {
  return { ...session, files: [...session.files, ...files], answers: changed(session.answers, SPELLING) };
}

/** The session with a mended copy in place of a file. It keeps every answer but those on spelling. */
export function withMended(session: Session, old: File, copy: File): Session {
  const { files, answers, truth } = session;
  return {
    ...session,
    files: files.map((file) => (file === old ? copy : file)),
    answers: files.includes(old) ? changed(answers, SPELLING) : answers,
    truth: truth?.file === old ? { file: copy, answers: changed(truth.answers, SPELLING) } : truth,
  };
}
