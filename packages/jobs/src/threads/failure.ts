import { type ErrorPlace, InputError, LimitError, type Remedy } from "@noregret/core";
import { RowError } from "@noregret/forecasters";
import { SystemError } from "../files/file-error.ts";

/** An error as plain data, because an error's class is lost when it is sent to another thread or machine. */
export interface Failure {
  name: string;
  message: string;
  code?: string;
  /** Of an `InputError`: the message without its remedies. */
  description?: string;
  /** Of a `RowError`: the description without its place. */
  problem?: string;
  place?: ErrorPlace;
  remedies?: readonly Remedy[];
}

/** Describes an error that is fit to show to a user. Any other is a fault of the program, and gives undefined. */
export function toFailure(error: unknown): Failure | undefined {
  if (error instanceof SystemError) return { name: error.name, message: error.message, code: error.code };
  if (!(error instanceof InputError)) return undefined;
  const { message, code, description, place, remedies } = error;
  if (error instanceof RowError)
    return { name: "RowError", message, code, description, problem: error.problem, place, remedies };
  const name = error instanceof LimitError ? "LimitError" : "InputError";
  return { name, message, code, description, place, remedies };
}

/** The error that a failure describes. */
export function fromFailure(failure: Failure): Error {
  const { name, message, description = message, problem = description, code, place, remedies } = failure;
  if (name === "RowError") return new RowError(problem, place?.row ?? 0, place?.column, { code, remedies });
  if (name === "InputError") return new InputError(description, { code, place, remedies });
  if (name === "LimitError") return new LimitError(description, { code, place, remedies });
  return name === "SystemError" ? new SystemError(message, { code }) : new Error(message);
}

/** Describes any error, for work that must go on after one of its parts has failed. */
export function describeFailure(error: unknown): Failure {
  return (
    toFailure(error) ?? { name: "Error", message: error instanceof Error ? error.message : String(error) }
  );
}
