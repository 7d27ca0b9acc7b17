import type { InputErrorOptions } from "@noregret/core";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import type { Conventions } from "../conventions.ts";
import type { ColumnReading, Excerpt, Role } from "../reading.ts";
import { list, quote } from "../words.ts";

function fold(name: string): string {
  return name.replace(/\s+/g, " ").trim().normalize().toLowerCase();
}

/** Finds an item by its exact name, or else by ignoring case and spacing if only one item then matches. */
export function findNamed<T extends { name: string }>(items: readonly T[], name: string): T | undefined {
  const exact = items.find((item) => item.name === name);
  if (exact) return exact;
  const folded = fold(name);
  const alike = items.filter((item) => fold(item.name) === folded);
  return alike.length === 1 ? alike[0] : undefined;
}

/** The reason that is reported for ignoring a column that got no role. */
export const NOT_A_FORECAST = "not among the forecasts";

/** Keeps track of what each column has been taken for. */
export class Roles {
  private readonly taken = new Map<Column, Omit<ColumnReading, "name">>();
  /** Caches the results of `one` until a role changes, because it is called for each of thousands of columns. */
  private readonly firsts = new Map<Role, Column | undefined>();
  /** Columns that the user or the state calls forecasts. No heuristic may give them another role. */
  readonly reserved = new Set<Column>();
  /** Each input file is one model's, and the column of models was made from their names. */
  hasFileModels = false;
  /** The name of each model that the tool numbers. */
  modelNumbers: Conventions["models"];

  constructor(readonly frame: Frame) {}

  /** The columns that have no role yet and are not reserved. */
  free(): Column[] {
    return this.untaken().filter((column) => !this.reserved.has(column));
  }

  untaken(): Column[] {
    return this.frame.columns.filter((column) => !this.taken.has(column));
  }

  take(column: Column, role: Role, reason?: string): Column {
    this.taken.set(column, reason === undefined ? { role } : { role, reason });
    this.firsts.clear();
    return column;
  }

  /** Takes away a column's role. */
  release(column: Column): void {
    this.taken.delete(column);
    this.firsts.clear();
  }

  roleOf(column: Column): Role | undefined {
    return this.taken.get(column)?.role;
  }

  /** The columns of some roles, in the file's order. */
  all(...roles: Role[]): Column[] {
    return this.frame.columns.filter((column) => roles.includes(this.roleOf(column) as Role));
  }

  /** The columns that were left aside only because others hold the forecasts. */
  leftAside(): Column[] {
    return this.all("ignored").filter((column) => this.taken.get(column)?.reason === NOT_A_FORECAST);
  }

  one(role: Role): Column | undefined {
    if (!this.firsts.has(role)) this.firsts.set(role, this.all(role)[0]);
    return this.firsts.get(role);
  }

  /** The column that a setting names. Throws if there is none. */
  named(name: string, setting: string): Column {
    const column = findNamed(this.frame.columns, name);
    if (column) return column;
    throw this.ask(`\`${setting}\` names ${quote(name)}, and there is no such column.`, {
      code: "unknown-column",
    });
  }

  /** Takes the column that a setting names. */
  claim(name: string, role: Role, setting: string = role): Column {
    const column = this.named(name, setting);
    if (this.taken.has(column) && this.roleOf(column) !== role) {
      const problem = `${quote(column.name)} is named by \`${setting}\` and by another setting. Give it one role.`;
      throw this.frame.problem(problem, { code: "conflicting-settings" });
    }
    return this.take(column, role);
  }

  /** Adds a column that is computed and not read. Its name gets underscores appended until it is unique. */
  derive(name: string, textAt: (row: number) => string): Column {
    const { frame } = this;
    if (findNamed(frame.columns, name)) return this.derive(`${name}_`, textAt);
    const column = frame.column(name);
    column.keep([]);
    for (let row = 0; row < frame.length; row++) column.pushText(textAt(row));
    return column;
  }

  /** An error that lists the table's columns, and offers them as choices in each remedy that has no value. */
  ask(problem: string, { remedies, ...options }: InputErrorOptions = {}): Error {
    const { columns } = this.frame;
    const choices = columns.map(({ name }) => name);
    return this.frame.problem(`${problem} The columns are ${listNames(columns, 40)}.`, {
      ...options,
      remedies: remedies?.map((remedy) =>
        remedy.value === undefined && remedy.setting !== "truth" ? { choices, ...remedy } : remedy,
      ),
    });
  }

  /** Each column, with its role if it has one yet. */
  settled(): Excerpt["columns"] {
    return this.frame.columns.map((column) => ({ name: column.name, ...this.taken.get(column) }));
  }

  report(): ColumnReading[] {
    return this.settled().map(({ name, ...taken }) => ({ name, role: "ignored", ...taken }));
  }
}

/** The columns' names, quoted and joined for a message. */
export function listNames(columns: readonly { name: string }[], most?: number): string {
  return list(
    columns.map(({ name }) => name),
    most,
  );
}
