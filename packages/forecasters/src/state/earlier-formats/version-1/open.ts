import { InputError } from "@noregret/core";
import type { RecordLayouts } from "../../../memory/keyed.ts";
import { RULE_NAMES, type RuleName } from "../../../recipes/resolve-rule.ts";
import { widthOf } from "../../../table/table.ts";
import type { EarlierState } from "../earlier-state.ts";
import { migrateMemory, ticketLayout } from "./memory.ts";
import { version1Recipe } from "./recipe.ts";
import { numberOf, type Stream, type Version1 } from "./schema.ts";
import { historyOf } from "./scores.ts";
import { openSeries } from "./series.ts";

/** A pool had one stream for all series. Each now keeps its own rows. */
function splitPool({ series, streams: [pool] }: Version1): Stream[] {
  const streams: Stream[] = series.map(() => ({ ...pool, pending: [], recent: [] }));
  for (const row of pool.pending) streams[row.series].pending.push(row);
  for (const row of pool.recent) streams[row.series].recent.push(row);
  return streams;
}

/** A state of format 1, unpacked. Where it stands is its checkpoint, so it goes on with the same forecasts. */
export function openVersion1(old: Version1): EarlierState {
  const { settings, experts, compared, labelled } = old;
  if (!RULE_NAMES.includes(settings.rule as RuleName)) {
    throw new InputError(
      `The saved state is of format 1 and has a learner of your own, ${settings.rule}, whose memory has no names. Start a new state from the whole history.`,
      { code: "state-mismatch" },
    );
  }
  const width = widthOf(settings.target);
  const recipe = version1Recipe(settings, width);
  const learned = old.streams.map(({ forecaster }) => migrateMemory(recipe, forecaster));
  const { pool } = settings;
  const streams = pool ? splitPool(old) : old.streams;
  // Only a series that has learned a step shows the names of a step's numbers.
  const layoutsOf = (owner: "panel" | "series"): RecordLayouts =>
    (learned.find((each) => each[owner].layouts.steps.length > 0) ?? learned[0])[owner].layouts;
  const pending = old.streams.flatMap((stream) => stream.pending);
  return {
    settings: { ...settings, separate: !pool },
    recipe,
    experts,
    compared,
    labelled,
    graded: pending.some(({ activity }) => activity.length > 0),
    spelling: {
      time: { zoned: pending.some(({ time, local }) => local !== time) },
      origin: { zoned: false },
    },
    layouts: {
      experts: experts.length,
      panel: layoutsOf("panel"),
      series: layoutsOf("series"),
      ticket: ticketLayout(recipe, width),
    },
    panel: {
      memory: learned[0].panel.memory,
      learnedThrough: pool ? numberOf(old.streams[0].learnedThrough) : -Infinity,
    },
    history: historyOf(old),
    overlap: 0,
    series: old.series.map((series, s) =>
      openSeries(series, streams[s], old, recipe, learned[pool ? 0 : s].series.memory),
    ),
  };
}
