#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { explainFileError } from "@noregret/jobs/internal";
import { fail } from "./failure.ts";
import { createProgram } from "./program.ts";

// On a panel of very many series, V8 takes the short-lived objects of each series for long-lived ones. It then makes
// them in the old generation, where well over a gigabyte of them waits to be collected.
setFlagsFromString("--no-allocation-site-pretenuring");

// An exit code that is already set is that of the failure whose JSON could not be written.
process.stdout.on("error", (error) =>
  process.exit(process.exitCode || fail(explainFileError(error, "write", "standard output"))),
);
process.stderr.on("error", () => {});

// There is no handler for Ctrl-C on purpose: one would have to wait for a long computation to end.
try {
  await (await createProgram(process.argv[2])).parseAsync();
} catch (error) {
  // The arguments may not have been parsed. After `--`, they are names of files.
  const flags = process.argv.slice(0, [...process.argv, "--"].indexOf("--"));
  process.exitCode = fail(error, flags.includes("--json"));
}
