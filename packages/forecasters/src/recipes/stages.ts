import { InputError, requireFinite } from "@noregret/core";
import { OWN, type Recipe } from "../learners/recipe.ts";
import { type Loss, scoresProbabilities } from "../losses/loss.ts";
import type { CorrectorOptions } from "../stages/corrector/inputs.ts";
import type { Bounds } from "../stages/row-bounds.ts";
import type { StageFactory } from "../stages/stage.ts";

/** What is to happen to a blend before it is issued. */
export interface StageChoice extends Bounds {
  /** False leaves the blend of `auto` uncorrected. */
  correct?: boolean;
  /** The names of `extra` columns that the corrector is to learn from. They turn it on under any rule. */
  given?: readonly string[];
  /** Stages of your own by name, which follow the corrector in this order. Adding up and calibration come after them. */
  stages?: Readonly<Record<string, StageFactory>>;
}

/** The stages between the blend and its calibration, in their order. */
export interface Stages {
  bounds?: Bounds & { infersFloor: boolean };
  corrector?: CorrectorOptions;
  own: [name: string, stage: StageFactory][];
}

export interface StageConditions {
  loss: Loss;
  isAuto: boolean;
  /** The user or the table stated the timing, so the corrector may use the latest outcomes. */
  isStated: boolean;
}

const CONFLICT = { code: "conflicting-options" };

const isCorrectable = ({ form }: Loss): boolean => form?.kind === "square" || form?.kind === "absolute";

const quoted = (names: readonly string[]): string => names.map((name) => JSON.stringify(name)).join(", ");

function newStages(
  { correct, given = [], stages = {} }: StageChoice,
  { loss, isAuto, isStated }: StageConditions,
): Stages {
  if (given.length > 0 && correct === false)
    throw new InputError(
      "`given` columns are used by the corrector, which `correct` has turned off. Choose one.",
      CONFLICT,
    );
  if (given.length > 0 && !isCorrectable(loss))
    throw new InputError(
      `\`given\` needs point forecasts under square or absolute loss, and the loss is ${loss.name}.`,
      CONFLICT,
    );
  const corrects = given.length > 0 || (isAuto && correct !== false && isCorrectable(loss));
  return {
    bounds: corrects || (isAuto && !scoresProbabilities(loss)) ? { infersFloor: true } : undefined,
    corrector: corrects ? { latest: isStated, given: [...new Set(given)] } : undefined,
    own: Object.entries(stages),
  };
}

/** Throws if a saved state and this run differ. Both are described in the words of the message. */
export function requireSame(was: string, now: string): void {
  if (was === now) return;
  throw new InputError(
    `The saved state was made with ${was}, but this run has ${now}. Run as before, or start a new state.`,
    {
      code: "state-mismatch",
    },
  );
}

/** A stage's memory would be wrong if it had missed some rounds, so a state keeps the stages that it began with. */
function savedStages({ correct, given, stages = {} }: StageChoice, listed: readonly Recipe[]): Stages {
  const namesOf = (recipes: readonly Recipe[] = []): string[] => recipes.map(({ name = "" }) => name);
  const spell = (option: string, names: readonly string[]): string =>
    names.length === 0 ? `no \`${option}\`` : `\`${option}\` ${quoted(names)}`;
  const [bound, corrector] = ["bound", "correct"].map((use) => listed.find((stage) => stage.use === use));
  const known = namesOf(corrector?.of);
  const own = namesOf(listed.filter(({ use }) => use === OWN));
  requireSame(spell("stages", own), spell("stages", Object.keys(stages)));
  if (given) requireSame(spell("given", known.toSorted()), spell("given", [...new Set(given)].sort()));
  if (correct !== undefined)
    requireSame(corrector ? "the corrector" : "no corrector", correct ? "the corrector" : "no corrector");
  const { floor, ...bounds } = bound?.with ?? {};
  return {
    bounds: bound && { ...bounds, infersFloor: floor === 1 },
    corrector: corrector && { latest: corrector.with?.latest === 1, given: known },
    own: Object.entries(stages),
  };
}

/** `min` and `max` need no memory, so a saved state can gain or change them at any time. */
function withBounds(stages: Stages, choice: Bounds, loss: Loss): Stages {
  if (choice.min === undefined && choice.max === undefined) return stages;
  if (scoresProbabilities(loss) && loss.width > 1)
    throw new InputError(
      "`min` and `max` cannot bound class probabilities, which must add up to 1.",
      CONFLICT,
    );
  const bounds = { infersFloor: false, ...stages.bounds };
  for (const end of ["min", "max"] as const)
    if (choice[end] !== undefined) bounds[end] = requireFinite(choice[end], `\`${end}\``);
  const { min = -Infinity, max = Infinity } = bounds;
  if (min > max) throw new InputError(`\`min\` ${min} is above \`max\` ${max}. Correct one.`, CONFLICT);
  return { ...stages, bounds };
}

/** The stages that the options ask for or, where there is a saved recipe, those that it lists. */
export function resolveStages(choice: StageChoice, context: StageConditions, saved?: Recipe | null): Stages {
  const stages = saved === undefined ? newStages(choice, context) : savedStages(choice, saved?.stages ?? []);
  return withBounds(stages, choice, context.loss);
}

/** Stages as a recipe lists them. Saved states hold these names, so none may change its meaning. */
export function listStages({ bounds, corrector, own }: Stages): Recipe[] {
  const listed: Recipe[] = [];
  if (bounds) {
    const { infersFloor, ...ends } = bounds;
    listed.push({ use: "bound", with: { floor: Number(infersFloor), ...ends } });
  }
  if (corrector) {
    const of = corrector.given.map((name) => ({ use: "given", name }));
    listed.push({ use: "correct", with: { latest: Number(corrector.latest) }, of });
  }
  return [...listed, ...own.map(([name]) => ({ use: OWN, name }))];
}
