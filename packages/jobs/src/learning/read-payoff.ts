import { InputError } from "@noregret/core";
import type { TableSpec } from "@noregret/decisions/internal";
import { readJson, readTable, type SourceOptions } from "@noregret/tables";

const TABLE_FILE = /\.(csv|tsv|txt|xlsx|parquet)(\.gz)?$/i;

/** Runs `check`, and adds the file's name to any `InputError` that it throws. */
export function inFile<Result>(path: string | undefined, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    if (!path || !(error instanceof InputError)) throw error;
    const file = path === "-" ? "standard input" : path;
    const { description, code, place, remedies } = error;
    throw new InputError(`${file}: ${description}`, {
      code,
      place: { ...place, file },
      remedies,
      cause: error,
    });
  }
}

function numberIn(cell: string | number | null): number {
  return cell === null ? Number.NaN : Number(cell);
}

async function readPayoffTable(path: string, options: SourceOptions): Promise<TableSpec> {
  const fault = (problem: string): InputError =>
    new InputError(`${path}: ${problem}`, { code: "invalid-payoff", place: { file: path } });
  const all = (await readTable(path, options)).columns;
  const names =
    all.find(({ name }) => /^actions?$/i.test(name)) ?? (all[0].type === "text" ? all[0] : undefined);
  // A column without a single number holds remarks, or nothing.
  const columns = all.filter(
    (column) => column !== names && column.values.map(numberIn).some(Number.isFinite),
  );
  if (!names || columns.length === 0) {
    throw fault(`a payoff table needs a column "action" of names, and a column of numbers for each outcome.`);
  }
  const actions = names.values.map((name) => String(name ?? ""));
  const payoff = actions.map((action, row) => {
    if (action === "") throw fault(`action ${row + 1} has no name. Name it, or remove its row.`);
    if (/^(grand )?totals?:?$/i.test(action)) {
      throw fault(`the row ${JSON.stringify(action)} looks like a sum, not an action. Remove or rename it.`);
    }
    return columns.map(({ name, values }) => {
      if (!Number.isNaN(numberIn(values[row]))) return numberIn(values[row]);
      throw fault(`the payoff of ${JSON.stringify(action)} on ${JSON.stringify(name)} must be a number.`);
    });
  });
  return { actions, outcomes: columns.map(({ name }) => name), payoff };
}

/** What a payoff file holds: JSON, or a table with a row for each action and a column for each outcome. */
export function readPayoff(path: string, options: SourceOptions = {}): Promise<unknown> {
  return TABLE_FILE.test(path) ? readPayoffTable(path, options) : readJson(path);
}
