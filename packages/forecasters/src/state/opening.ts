import { requireInteger, requireKnownOptions } from "@noregret/core";
import { BLEND_OPTIONS, type BlendOptions } from "../blend/options.ts";
import type { Recipe } from "../learners/recipe.ts";
import { checkTable } from "../losses/check-table.ts";
import { resolveLoss } from "../losses/named.ts";
import { resolveMethod } from "../recipes/method.ts";
import { delayDiffers } from "../schedule/paces.ts";
import { settleTiming } from "../schedule/settle.ts";
import { sortQuantiles } from "../table/sort-quantiles.ts";
import type { ForecastTable, Target } from "../table/table.ts";
import { align, emptyTable, givenIn } from "./align.ts";
import { deleteCheckpoint } from "./checkpoint.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { type Head, holdsState, type LastRun, loadHead, NO_HEAD } from "./head.ts";
import type { IntakeOptions } from "./intake.ts";
import { Log } from "./log/log.ts";
import { readOnly, type Store } from "./log/store.ts";
import type { Today } from "./reconcile.ts";
import { checkedSettings, inherit, requireSameKind } from "./settings.ts";

/** Up to so many rows, a log that is to be pruned is replayed to get a checkpoint in just the right place. */
const QUICK_TO_REPLAY = 1e6;

export interface ResumeOptions extends BlendOptions, IntakeOptions {
  /** Rows whose origin is before this are never blended again, as befits the closed rounds of a hub. */
  closedBefore?: number;
  /** Prune the log to so many settled issues, from now on. */
  keep?: number;
  /** False leaves `carried` empty, which saves reading every forecast that awaits its outcome. */
  carry?: boolean;
}

/** A state and a table that have been checked against each other. */
export interface Opening {
  /** The state's head as it was saved, with this run's settings. */
  head: Head;
  log: Log;
  today: Today;
  /** The run's options, with those that were left out taken from the state. */
  options: ResumeOptions;
  /** The table's fingerprint. `repeats` is the last run, if that had the same fingerprint. */
  input: string;
  repeats?: LastRun;
  isFirst: boolean;
  /** Something has changed that every checkpoint depends on. */
  startsOver: boolean;
  /** How many of the experts' forecasts had crossed quantiles. */
  sorted: number;
}

/** Serialises the settings that a later run may change, and whose change invalidates the checkpoints. */
export function tuningOf(options: BlendOptions, target: Target, recipe?: Recipe | null): string {
  const { intervals, rule } = resolveMethod(options, target, recipe);
  return JSON.stringify([intervals, rule.recipe]);
}

/** Opens the state in a store for a table. If this run only repeats the last, its log ignores every change. */
export function openFor(given: ForecastTable, store: Store, asked: ResumeOptions): Opening {
  requireKnownOptions(
    asked,
    [...BLEND_OPTIONS, "identify", "closedBefore", "acceptGap", "keep", "carry"],
    "resume",
  );
  const { directory = [], ...saved } = (holdsState(store) ? loadHead(store) : {}) as Partial<
    ReturnType<typeof loadHead>
  >;
  requireSameKind(given, saved.settings);
  const inherited = inherit(asked, saved.settings);
  checkTable(given, resolveLoss(inherited.loss, given.target));
  const aligned = align(given, saved.shape);
  const own = givenIn(given, aligned);
  const input = fingerprintOf(aligned, [own, asked.closedBefore]);
  const repeats = saved.lastRun?.input === input ? saved.lastRun : undefined;

  const isNew = !saved.settings;
  const timing = settleTiming(aligned, inherited.timing, inherited.pool);
  const separate = inherited.separate || (isNew && !inherited.pool && delayDiffers(aligned, timing));
  const options = { ...inherited, separate, ...(isNew && { timing }) };
  const settings = checkedSettings(aligned, { ...options, timing }, saved.settings);
  const keep = asked.keep === undefined ? saved.keep : requireInteger(asked.keep, "`keep`", 1);
  const isRetuned = !isNew && tuningOf(options, aligned.target, saved.recipe) !== saved.tuning;
  const isChanged = isRetuned || keep !== saved.keep;
  const target = repeats && !isChanged ? readOnly(store) : store;

  // The first run may have pruned what it wrote, so it is repeated from the very start.
  const isFirst = isNew || repeats?.from === null;
  if (isFirst) {
    new Log(target, directory).clear();
    for (const issue of saved.checkpoints ?? []) deleteCheckpoint(target, issue, saved.windows?.length ?? 0);
  }
  const head = {
    ...NO_HEAD,
    shape: emptyTable(aligned),
    ...(!isFirst && saved),
    settings,
    recipe: saved.recipe,
    keep,
  };
  // Most rules are tuned to the number of experts, which one run over the log knows from its first row.
  const isJoined = aligned.experts.names.length > head.shape.experts.names.length && settings.rule !== "auto";
  const { table, sorted } = sortQuantiles(aligned);
  return {
    head,
    log: new Log(target, isFirst ? [] : directory, head.shape.series?.names),
    today: {
      table,
      given: own,
      run: head.runs + Number(isFirst || !repeats),
      isRepeat: repeats !== undefined,
      closedBefore: asked.closedBefore ?? -Infinity,
      newestOrigin:
        table.origin?.values.reduce(
          (most, origin) => (Number.isNaN(origin) ? most : Math.max(most, origin)),
          -Infinity,
        ) ?? Infinity,
    },
    options,
    input,
    repeats,
    isFirst,
    startsOver: isRetuned || isJoined || (keep !== saved.keep && head.rows <= QUICK_TO_REPLAY),
    sorted,
  };
}
