import { RULE_NAMES, RULE_PARAMETERS } from "@noregret/forecasters";
import { choice, number, numbers, ratio, text, toggle } from "./kinds.ts";
import { PERIOD } from "./period.ts";
import { READING } from "./reading.ts";
import { type Setting, setting, type Values, withDefaults } from "./setting.ts";

export const LOSS = setting(
  text("name"),
  "square, absolute, percentage, pinball:TAU, expectile:TAU, wis, brier or log; if left out, square for points, wis for quantiles and brier for classes",
);

const PARAMETERS = Object.fromEntries(
  Object.entries(RULE_PARAMETERS).map(([name, { about }]) => [
    name,
    setting(number(), `${about}; tuned online if left out`),
  ]),
) as Record<keyof typeof RULE_PARAMETERS, Setting<number>>;

/** What the engine is told: each goes to `blend` of `@noregret/forecasters` under its own name. */
export const BLENDING = withDefaults(
  { group: "Blending" },
  {
    rule: setting(choice(RULE_NAMES), "how weights are learned; auto if left out"),
    loss: LOSS,
    level: setting(numbers("80,95"), "add calibrated intervals at these levels, in percent"),
    quantiles: setting(numbers("0.05,0.5"), "add calibrated quantiles at these levels"),
    cost: setting(
      ratio("short:over"),
      "add the quantity to order or bid, given the cost of a unit short and of a unit over",
    ),
    ...PARAMETERS,
    pool: setting(toggle(), "learn one set of weights for all series"),
    separate: setting(toggle(), "let each series learn alone; under auto they learn from each other"),
    guard: setting(
      toggle({ onByDefault: true }),
      "the guard of auto, which sets wild forecasts aside, is on unless turned off",
    ),
    correct: setting(
      toggle({ onByDefault: true }),
      "the corrector of auto, which learns from the blend's own errors, is on unless turned off",
    ),
    given: READING.given,
    addUp: READING.addUp,
    min: setting(number(), "the least that the blend, its quantiles and the decision can be"),
    max: setting(number(), "the most that the blend, its quantiles and the decision can be"),
  },
);

/** What the outputs hold. */
export const WRITING = withDefaults(
  { group: "Output" },
  { latest: setting(toggle(), "write only the forecasts that were made last") },
);

/** Everything that decides what a blend's outputs hold, wherever they go. */
export const SETTINGS = { ...BLENDING, ...READING, ...WRITING, ...PERIOD };

/** How to read and blend a table. Each field is the flag of `noregret blend` with the same name. */
export type BlendSettings = Values<typeof SETTINGS>;
