import { Command } from "commander";
import { version } from "../package.json";
import { examples } from "./options.ts";
import { safeLines } from "./print.ts";

const COMMANDS = new Map<string, () => Promise<(program: Command) => void>>([
  ["blend", async () => (await import("./commands/blend.ts")).addBlend],
  ["compare", async () => (await import("./commands/compare.ts")).addCompare],
  ["status", async () => (await import("./commands/status.ts")).addStatus],
  ["forget", async () => (await import("./commands/forget.ts")).addForget],
  ["worker", async () => (await import("./commands/worker.ts")).addWorker],
  ["fit", async () => (await import("./commands/fit.ts")).addFit],
  ["learn", async () => (await import("./commands/learn.ts")).addLearn],
  ["predict", async () => (await import("./commands/predict.ts")).addPredict],
  ["bounds", async () => (await import("./commands/bounds.ts")).addBounds],
  ["divergence", async () => (await import("./commands/divergence.ts")).addDivergence],
  ["page", async () => (await import("./commands/page.ts")).addPage],
  ["demo", async () => (await import("./commands/demo.ts")).addDemo],
]);

/** The command line. If `first`, the first argument, names a command, the others are not loaded. */
export async function createProgram(first = ""): Promise<Command> {
  const program = new Command("noregret")
    .description("Blend several forecasts into one with an interval, and price the cost of learning.")
    .version(version, "-V, --version", "print the version")
    .helpOption("-h, --help", "print this help")
    .helpCommand("help [command]", "print the help of a command")
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      outputError: (text, write) => write(safeLines(text.replace(/^error: /, "noregret: "))),
    })
    .addHelpText(
      "after",
      examples(
        "noregret demo",
        "noregret blend forecasts.csv --out blend.csv --report report.html",
        "noregret blend --help",
      ),
    );
  const named = COMMANDS.get(first);
  for (const load of named ? [named] : COMMANDS.values()) (await load())(program);
  for (const command of program.commands) {
    command.showHelpAfterError(`See noregret ${command.name()} --help.`);
  }
  return program.showHelpAfterError("See noregret --help.");
}
