import { InputError } from "@noregret/core";
import { playAdversaries, RULE_NAMES, regretBounds, regretCurves } from "@noregret/forecasters";
import { writeFiles } from "@noregret/jobs";
import { checkDestinations } from "@noregret/jobs/internal";
import { JOB_SETTINGS, kinds, setting, type Values } from "@noregret/jobs/portable";
import { boundsText } from "@noregret/report";
import type { Command } from "commander";
import { commandLine } from "../command-line.ts";
import { JSON_FLAG } from "../flags.ts";
import { addSettings, examples } from "../options.ts";
import { print, tell } from "../print.ts";
import { withProgress } from "../progress.ts";

const { eta, alpha, lambda } = JOB_SETTINGS.blend;
const PLAYERS = [...RULE_NAMES, "leader"] as const;
const FLAGS = {
  rounds: setting(kinds.whole(1), "how many rounds are played, up to 1e12"),
  experts: setting(kinds.whole(1), "how many experts there are"),
  play: setting(kinds.choice(PLAYERS), "play this rule against five adversaries; leader follows the leader"),
  runs: setting(kinds.whole(2), "games against each adversary; up to 200 if left out"),
  seed: setting(kinds.whole(0), "the seed of the games; 1 if left out"),
  eta,
  alpha,
  lambda,
  report: setting(kinds.path(), "write a page with the bounds against the number of rounds"),
  json: JSON_FLAG,
};
type BoundsFlags = Values<typeof FLAGS> & { rounds: number; experts: number };

async function bounds({ rounds, experts, play, report, json, ...games }: BoundsFlags): Promise<void> {
  const stray = Object.entries(games).find(([, value]) => value !== undefined)?.[0];
  if (stray && play === undefined) {
    throw new InputError(`\`${stray}\` is for playing a rule, and none is chosen.`, {
      code: "conflicting-settings",
      remedies: [{ setting: "play", value: "auto", choices: PLAYERS, when: "or another rule" }],
    });
  }
  checkDestinations({ report }, {});
  const played =
    play &&
    (await withProgress("Playing", (progress) =>
      playAdversaries({ rounds, experts, rule: play, ...games, onProgress: (share) => progress(share, 1) }),
    ));
  const result = { ...regretBounds(rounds, experts), play: played };
  if (report !== undefined) {
    const { boundsPage } = await import("@noregret/report/html");
    const page = boundsPage({ ...result, curves: regretCurves(rounds, experts) }, { command: commandLine() });
    await writeFiles([{ path: report, chunks: page }]);
    tell(`Wrote ${report}.`);
  }
  print({ json }, result, () => boundsText(result));
}

/** `noregret bounds`: the limits on regret for a number of rounds and experts. */
export function addBounds(program: Command): void {
  const command = program
    .command("bounds")
    .description("the regret that any forecaster can and cannot promise");
  addSettings(command, FLAGS, ["rounds", "experts"])
    .addHelpText(
      "after",
      examples(
        "noregret bounds --rounds 365 --experts 10",
        "noregret bounds --rounds 365 --experts 10 --play ml-poly",
        "noregret bounds --rounds 100 --experts 2 --play leader",
        "noregret bounds --rounds 1e6 --experts 2 --report bounds.html",
      ),
    )
    .action(bounds);
}
