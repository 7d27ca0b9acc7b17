// The tables of flags in the manual are built from the commands' own definitions. After changing a flag or its
// help, rewrite them with `npx vitest run flags-reference -u` in apps/cli.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Command, Option } from "commander";
import { expect, test } from "vitest";
import { createProgram } from "../src/program.ts";

const PAGE = fileURLToPath(new URL("../../../docs/reference/cli.md", import.meta.url));
const TABLES = /<!-- flags of (\w+) -->\n[\s\S]*?<!-- end -->/g;

const { commands } = await createProgram();
const named = (name: string) => commands.find((command) => command.name() === name) as Command;
const visibleOptions = (command: Command) => command.options.filter((option) => !option.hidden);
const code = (text = "") => `\`${text}\``;

function row({ flags, description, argChoices, defaultValue, mandatory }: Option): string {
  const parts = [
    description,
    argChoices && `one of ${argChoices.map(code).join(", ")}`,
    defaultValue !== undefined && `${defaultValue} if left out`,
    mandatory && "required",
  ];
  return `| ${code(flags)} | ${parts.filter(Boolean).join("; ").replaceAll("|", "\\|")} |`;
}

/** A table for each group of the command's help. Flags that mean what they do for `blend` are only named. */
function tables(command: Command): string {
  const blendRows = command.name() === "blend" ? [] : visibleOptions(named("blend")).map(row);
  const shared = visibleOptions(command).filter((option) => blendRows.includes(row(option)));
  const own = visibleOptions(command).filter((option) => !shared.includes(option));
  const heading = (option: Option) => (option.helpGroupHeading ?? "Options").replace(/:$/, "");
  const blocks = [...new Set(own.map(heading))].map((group) =>
    [`| ${group} | |`, "| --- | --- |", ...own.filter((option) => heading(option) === group).map(row)].join(
      "\n",
    ),
  );
  if (shared.length > 0)
    blocks.push(`As for [\`blend\`](#blend): ${shared.map(({ long }) => code(long)).join(", ")}.`);
  return blocks.join("\n\n");
}

test("the reference has a place for the flags of every command that has any", () => {
  const listed = [...readFileSync(PAGE, "utf8").matchAll(TABLES)].map(([, name]) => name);
  const withFlags = commands.filter((command) => visibleOptions(command).length > 0);
  expect(listed).toEqual(withFlags.map((command) => command.name()));
});

test("the reference describes each flag as its definition does", async () => {
  const page = readFileSync(PAGE, "utf8").replace(
    TABLES,
    (_, name) => `<!-- flags of ${name} -->\n\n${tables(named(name))}\n\n<!-- end -->`,
  );
  await expect(page).toMatchFileSnapshot(PAGE);
});
