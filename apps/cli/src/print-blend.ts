import { type BlendOutcome, blendJson } from "@noregret/jobs";
import { blendText } from "@noregret/report";
import { withFlags } from "./flags.ts";
import { print } from "./print.ts";

/** Prints a blend's summary: on standard error, if `--out -` has taken standard output. */
export function printBlend(
  options: { json?: boolean; details?: boolean; out?: string },
  outcome: BlendOutcome,
  preface = "",
): void {
  const stream = options.out === "-" ? process.stderr : process.stdout;
  print(
    options,
    // The JSON has a scorecard for every series, which the text has no need of.
    options.json ? blendJson(outcome) : {},
    () => preface + blendText(outcome, { width: stream.columns, spell: withFlags, details: options.details }),
    stream,
  );
}
