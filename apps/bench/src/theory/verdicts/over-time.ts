import type { Random } from "@noregret/core";
import type { Verdict } from "@noregret/forecasters";
import { addToBlocks, noBlocks, runningTest, testGain } from "@noregret/forecasters/internal";
import type { Section } from "../../section.ts";
import { Rates } from "./rates.ts";
import { DEFEATING, HARD, LEARNING, LOPSIDED, type Scenario, USUAL, withGain } from "./scenarios.ts";

/** The least power, by scenario and number of issue times. */
const POWER: Record<string, number> = { "plain 200": 90, "skew 200": 65, "trend 200": 70, "AR 0.5 50": 80 };
const DAYS = 365;

/** False verdicts and power, for one look at the end. */
export function singleLook(share: number): Section {
  const rates = new Rates(
    "Verdicts over time",
    "A false verdict is better or worse where the expected losses are equal. Power is better where the blend's is 40% lower.",
    2000,
    share,
  );
  let contradictions = 0;
  const verdictOf = ({ draw, overlap = 0 }: Scenario, random: Random, n: number): Verdict => {
    const losses = draw(random, n);
    const { verdict } = testGain({ ...losses, rounds: n }, overlap);
    const lead = losses.rival.reduce((total, loss, t) => total + loss - losses.blend[t], 0);
    if (verdict === (lead > 0 ? "worse" : "better")) contradictions++;
    return verdict;
  };
  for (const [name, scenario] of Object.entries({ ...USUAL, ...HARD, ...DEFEATING })) {
    for (const n of [16, 50, 200]) {
      const most = name in DEFEATING ? 100 : 7.5;
      rates.measure(
        name,
        `false, n=${n}`,
        { most },
        (random) => verdictOf(scenario, random, n) !== "undecided",
      );
    }
    for (const n of [50, 200])
      rates.measure(
        name,
        `power, n=${n}`,
        { least: POWER[`${name} ${n}`] },
        (random) => verdictOf(withGain(scenario), random, n) === "better",
      );
  }
  rates.measure(
    "learning",
    "power, n=40",
    { least: 94 },
    (random) => verdictOf(LEARNING, random, 40) === "better",
  );
  for (const n of [50, 200])
    rates.measure("lopsided", `false, n=${n}`, {}, (random) => verdictOf(LOPSIDED, random, n) === "better");
  rates.note("all", "against the score", contradictions, contradictions === 0);
  return rates.section;
}

/** The first verdict in a year of daily looks. */
function firstVerdict({ draw, overlap = 0 }: Scenario, random: Random): Verdict {
  const { blend, rival } = draw(random, DAYS);
  let blocks = noBlocks();
  for (let t = 0; t < DAYS; t++) {
    blocks = addToBlocks(blocks, { rounds: 1, times: [t], blend: [blend[t]], rival: [rival[t]] });
    const { verdict } = runningTest(blocks, overlap);
    if (verdict !== "undecided") return verdict;
  }
  return "undecided";
}

/** The same for the running verdict. */
export function dailyLooks(share: number): Section {
  const rates = new Rates(
    "The running verdict",
    `It is looked at on each of ${DAYS} days, and any verdict counts.`,
    1000,
    share,
  );
  for (const [name, scenario] of Object.entries(USUAL))
    rates.measure(name, "false", { most: 5 }, (random) => firstVerdict(scenario, random) !== "undecided");
  rates.measure(
    "plain",
    "power",
    { least: 88 },
    (random) => firstVerdict(withGain(USUAL.plain), random) === "better",
  );
  return rates.section;
}
