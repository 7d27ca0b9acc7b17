import { InputError } from "@noregret/core";
import {
  guess,
  type PayoffTable,
  type PredictOptions,
  type PredictResult,
  payoffTable,
  predictSequence,
} from "@noregret/decisions";
import { parseTable } from "@noregret/decisions/internal";
import { type ColumnCells, encodeTable, readBytes, readColumn, tableOf } from "@noregret/tables";
import { checkDestinations } from "../files/check-destinations.ts";
import { type OutputFile, writeFiles } from "../files/write-files.ts";
import type { LearningHooks } from "../hooks.ts";
import { FILE_FORMAT } from "../settings/reading.ts";
import { parseWith, pick } from "../settings/setting.ts";
import { withAlphabetCharge } from "./alphabet-charge.ts";
import { ForecastLog, type Placed } from "./forecast-log.ts";
import { PREDICT_JOB_SCHEMA, type PredictJob } from "./jobs.ts";
import { encodeLetters, letterFinder, spelling } from "./letters.ts";
import { inFile, readPayoff } from "./read-payoff.ts";
import { buildSequence, requireLength } from "./sequence.ts";

interface Prepared extends Pick<PredictOptions, "alphabet" | "payoff"> {
  letters: ArrayLike<number>;
  source: string;
  notes: string[];
  /** Whether the alphabet was read from the sequence itself. */
  lookedAhead?: boolean;
  placed?: Placed;
}

interface PayoffFile {
  path: string;
  table: PayoffTable;
  /** Whether the file names its outcomes. */
  named: boolean;
}

async function readPayoffFile({
  payoff: path,
  decimal,
  encoding,
}: PredictJob): Promise<PayoffFile | undefined> {
  if (path === undefined || path === "guess") return undefined;
  const content = await readPayoff(path, { decimal, encoding });
  return inFile(path, () => {
    const { payoff, ...names } = parseTable(content);
    return { path, table: payoffTable(payoff, names), named: names.outcomes !== undefined };
  });
}

/** Puts a payoff table's columns in the alphabet's order. Columns without names are taken to be in that order. */
function aligned({ path, table, named }: PayoffFile, alphabet: string[], column: ColumnCells): PayoffTable {
  const outcomes = named ? table.outcomes.map((name) => spelling(column, name)) : alphabet;
  const places = alphabet.map(letterFinder(outcomes)).map((place) => place ?? -1);
  if (table.size !== alphabet.length || places.includes(-1) || new Set(places).size < places.length) {
    const listed = alphabet.slice(0, 12).map((name) => JSON.stringify(name));
    throw new InputError(
      `${path}: payoff needs one column for each of the ${alphabet.length} values: ${listed.join(", ")}.`,
      { code: "invalid-payoff", place: { file: path } },
    );
  }
  const rows = table.actions.map((_, action) => places.map((place) => table.payoff(action, place)));
  return payoffTable(rows, { actions: table.actions, outcomes: alphabet });
}

async function fromColumn(job: PredictJob, file: string): Promise<Prepared> {
  if (job.cut && job.alphabet)
    throw new InputError("`cut` names its own classes, so it cannot go with `alphabet`.", {
      code: "conflicting-settings",
    });
  const payoffFile = await readPayoffFile(job);
  const column = await readColumn(job.input, job.column, { ...pick(job, FILE_FORMAT), time: job.time });
  const source = `column ${JSON.stringify(column.name)} of ${file}`;
  requireLength(column.cells.filter((cell) => cell !== null).length, source);
  const outcomes = payoffFile?.named
    ? { names: payoffFile.table.outcomes, from: `the outcomes of ${payoffFile.path}` }
    : undefined;
  const lettering = encodeLetters(
    column,
    job.cut,
    job.alphabet ? { names: job.alphabet, from: "`alphabet`" } : outcomes,
  );
  const { alphabet } = lettering;
  const { letters, positions, notes } = buildSequence(column, lettering);
  const payoff =
    job.payoff === "guess"
      ? guess(alphabet.length, alphabet)
      : payoffFile && aligned(payoffFile, alphabet, column);
  if (payoffFile && !payoffFile.named) {
    notes.push(
      `The payoff names no outcomes, so its columns were taken as: ${alphabet.slice(0, 12).join(", ")}.`,
    );
  }
  const lookedAhead = !(job.cut?.length || job.alphabet || outcomes);
  const placed = { column, positions };
  return { letters, alphabet, payoff, source, notes: [...column.notes, ...notes], lookedAhead, placed };
}

async function fromBytes(job: PredictJob, file: string): Promise<Prepared> {
  const { input, bytes, models, depth, out, report, ...forColumns } = job;
  const clash = Object.entries(forColumns).find(([, value]) => value !== undefined)?.[0];
  if (clash) throw new InputError(`\`bytes\` cannot go with \`${clash}\`.`, { code: "conflicting-settings" });
  const letters = await readBytes(input);
  requireLength(letters.length, file);
  return { letters, alphabet: "bytes", source: file, notes: [] };
}

/** Predicts what comes next in a column or in a file's bytes, and writes the files asked for. */
export async function runPredict(given: PredictJob, hooks: LearningHooks = {}): Promise<PredictResult> {
  const job = parseWith(PREDICT_JOB_SCHEMA, given);
  const inputs = [job.input, job.payoff].filter((path) => path !== undefined);
  checkDestinations(job, { inputs });
  // Encoding an empty table refuses an unknown extension now, and not after the work is done.
  if (job.out !== undefined) encodeTable(tableOf({}), job.out);
  const file = job.input === "-" ? "standard input" : job.input;
  const prepared = await (job.bytes ? fromBytes : fromColumn)(job, file);
  const { letters, source, notes, lookedAhead, placed, ...stated } = prepared;
  const log =
    job.out === undefined ? undefined : new ForecastLog(letters, placed ? stated.alphabet.length : 0);
  const onProgress = (share: number): void => hooks.onProgress?.(share, 1, "Predicting");
  const options = { ...stated, models: job.models, depth: job.depth, onForecast: log?.add, onProgress };
  const predicted = { ...predictSequence(letters, options), source, notes };
  const result = lookedAhead ? withAlphabetCharge(predicted) : predicted;

  const files: OutputFile[] = [];
  if (log && job.out !== undefined) {
    const table = placed ? log.columnTable(placed, result) : log.byteTable();
    files.push({ path: job.out, chunks: encodeTable(table, job.out) });
  }
  if (job.report !== undefined) {
    const { predictPage } = await import("@noregret/report/html");
    const page = predictPage(result, { command: hooks.command, spell: hooks.spell });
    files.push({ path: job.report, chunks: page });
  }
  await writeFiles(files, { inputs });
  return result;
}
