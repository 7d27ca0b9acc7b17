import { InputError } from "@noregret/core";
import { type Blended, blendSources } from "@noregret/jobs/portable";
import { type BlendPanelName, blendPanels, type Panel } from "@noregret/report/html";
import { allOutputFiles, type Dataset, type Excerpt, readExcerpt } from "@noregret/tables/portable";
import { adjusted, type Settings, settingsOf } from "../blend/derive.ts";
import { filesOf, type Session } from "../blend/session.ts";
import { commandOf, withFlags } from "../command.ts";
import { requireSize, requireWithin } from "../limits.ts";
import { type Problem, problemOf } from "../problem.ts";
import { inWords } from "../words.ts";
import type { Reporter } from "./reporter.ts";

/** What was blended, and how. */
export interface Job {
  files: readonly File[];
  truth?: File;
  settings: Settings;
}

export interface Result {
  job: Job;
  finding: Panel;
  forecasts: Panel;
  /** The names of the series, where there are several. */
  series: readonly string[];
  /** The names of the forecasters, blended or compared. */
  models: readonly string[];
  /** What was assumed or left aside. */
  notes: string[];
  /** Whether any forecast awaits its outcome. */
  looksAhead: boolean;
  command: string;
}

/** The table as it was read, and either what stopped the blend or its result. */
export interface Answer {
  preview?: Excerpt;
  problem?: Problem;
  result?: Result;
  /** The names that have a role, and are no longer in the table. */
  absent?: string[];
}

const OUTPUTS = { out: "blend.xlsx", report: "report.html" };

/** The last blend, which stays here so that other panels and the downloads need not repeat it. */
let kept: { job: Job; blended: Blended; draw: ReturnType<typeof blendPanels> };

async function withExcerpt(problem: Problem, { files, truth, settings }: Job): Promise<Problem> {
  const { file: name, line } = problem.place ?? {};
  const holders = [...files, truth].filter((each) => each && each.name === name);
  const [file] = holders;
  // In a workbook that holds both forecasts and outcomes, the place does not say which sheet is meant.
  if (!file || holders.length > 1 || line === undefined) return problem;
  const options =
    file === truth ? { ...settings, sheet: settings.truthSheet, encoding: settings.truthEncoding } : settings;
  // A file that cannot be cut into cells has none to show.
  return { ...problem, excerpt: await readExcerpt(file, line, options).catch(() => undefined) };
}

/** Stops for what the command line leaves to its user to notice. */
function checked(dataset: Dataset, { answers, truth }: Session): Dataset {
  const { target, outcomes, experts } = dataset.table;
  if (outcomes.every(Number.isNaN)) {
    if (!truth) return dataset;
    const file = truth.file.name;
    throw new InputError(
      `${file}: none of its outcomes belongs to a forecast, so nothing can be learned or scored. Check that both files cover the same times.`,
      {
        code: "unmatched-truth",
        place: { file },
      },
    );
  }
  const isSettled = answers.chances !== undefined || answers.loss === "brier" || answers.loss === "log";
  const mayBeChances =
    target.kind === "point" &&
    outcomes.every((outcome) => outcome === 0 || outcome === 1 || Number.isNaN(outcome)) &&
    !experts.values.some((value) => value < 0 || value > 1);
  if (isSettled || !mayBeChances) return dataset;
  throw new InputError("Every outcome is a yes or a no, and every forecast lies between 0 and 1.", {
    code: "may-be-chances",
    remedies: [true, false].map((value) => ({ setting: "chances", value })),
  });
}

/** The preview in which a column that the reader has doubts about has no role yet. */
function withoutDoubted(preview: Excerpt, { code, remedies }: Problem): Excerpt {
  const offer = remedies.find(({ setting }) => setting === "experts");
  if (code !== "not-a-forecast" || !offer) return preview;
  const isDoubted = (name: string): boolean =>
    Boolean(offer.choices?.includes(name)) && ![offer.value].flat().includes(name);
  return {
    ...preview,
    columns: preview.columns.map((each) => (isDoubted(each.name) ? { name: each.name } : each)),
  };
}

/** A blend that has not been drawn yet, or what stopped it. */
interface Settled extends Omit<Answer, "result"> {
  done?: { job: Job; blended: Blended; command: string };
}

async function attempt(session: Session, { onProgress, onInterim }: Reporter): Promise<Settled> {
  const job = { files: session.files, truth: session.truth?.file, settings: settingsOf(session) };
  const { files, truth, settings } = job;
  const command = commandOf("blend", files, { truth: truth?.name, ...settings, ...OUTPUTS });
  let preview: Excerpt | undefined;
  try {
    const blended = await blendSources(
      files,
      { ...settings, ...OUTPUTS, truth, command },
      {
        onProgress,
        spell: withFlags,
        onPreview(seen) {
          preview = seen;
          requireWithin(seen.length, "rows");
        },
        onRead(dataset) {
          onInterim({ preview });
          return checked(dataset, session);
        },
      },
    );
    return { preview, done: { job, blended, command } };
  } catch (error) {
    const problem = await withExcerpt(problemOf(error), job);
    return { preview: preview && withoutDoubted(preview, problem), problem };
  }
}

/** Blends what a session asks for, or finds the next question. The first rows are reported as soon as they are read. */
export async function settle(given: Session, reporter: Reporter): Promise<Settled> {
  requireSize(filesOf(given));
  let session = given;
  for (;;) {
    const settled = await attempt(session, reporter);
    const next = adjusted(session, settled);
    if (!next)
      return { ...settled, absent: [...given.roles.keys()].filter((name) => !session.roles.has(name)) };
    session = next;
  }
}

/** The same as {@link settle}, with the first panels of the result drawn. */
export async function blend(session: Session, reporter: Reporter): Promise<Answer> {
  const { done, ...answer } = await settle(session, reporter);
  if (!done) return answer;
  const { job, blended, command } = done;
  const [{ dataset, result, found }] = blended.tables;
  const { table } = dataset;
  const draw = blendPanels({ ...found, table, result }, { spelling: dataset, spell: inWords });
  kept = { job, blended, draw };
  return {
    ...answer,
    result: {
      job,
      finding: draw("finding"),
      forecasts: draw("forecasts"),
      series: table.series && table.series.names.length > 1 ? table.series.names : [],
      models: [...table.experts.names, ...(table.compared?.names ?? [])],
      notes: [found.summary.timing, ...found.reading.notes].map(inWords),
      looksAhead: found.awaiting.length > 0,
      command,
    },
  };
}

export function panel({ name, series }: { name: BlendPanelName; series?: string }): Panel {
  return kept.draw(name, series);
}

/** An output of the last blend. The extension of its name chooses the format. */
export async function download(name: string): Promise<Blob> {
  const { job, blended } = kept;
  const { chunks } =
    blended.files.find(({ path }) => path === name) ??
    allOutputFiles(blended.tables, { ...job.settings, out: name }).files[0];
  const pieces: Blob[] = [];
  for await (const chunk of chunks) pieces.push(new Blob([chunk as BlobPart]));
  return new Blob(pieces);
}
