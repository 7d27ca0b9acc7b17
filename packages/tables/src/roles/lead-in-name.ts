import { FORECAST_WORDS, wordsOf } from "./vocabulary.ts";

const HOURS: Record<string, number> = { h: 1, d: 24, w: 168, m: 730, q: 2190, y: 8760 };

/** `Step5`, `lead_2`, `t+3` and `3_step` can only be horizons. */
const STEPS = /(?:\b(?:step|horizon|lead) ?|\+)(\d+)|\b(\d+) ?steps?\b/;
const AHEAD = /(?:(\d+) ?|\b)(h|d|w|m|q|y)[a-z]* ?ahead/;
/** `24h`, `lag 2` and `D-1` are horizons in the name of a forecast. In that of a model they are settings, as in `ma_7d`. */
const SPAN = /\b(\d+) ?(h|d|w|m|q|y)(?:ours?|ays?|eeks?|k|onths?)?\b|\b(?:lag|[dwm]) ?(\d+)\b/;

/** How far ahead a column's name says that it looks. `steps` is given where the name counts steps of the table's own. */
export function leadInName(name: string): { lead: number; steps?: number } | undefined {
  const words = wordsOf(name.replace(/[()[\]]/g, " "));
  const text = words.join(" ");
  const steps = STEPS.exec(text);
  if (steps) return { lead: Number(steps[1] ?? steps[2]), steps: Number(steps[1] ?? steps[2]) };
  const span =
    AHEAD.exec(text) ?? (words.some((word) => FORECAST_WORDS.includes(word)) ? SPAN.exec(text) : null);
  if (span) return { lead: Number(span[1] ?? span[3] ?? 1) * (HOURS[span[2]] ?? 1) };
  // A larger number after "h" is more likely the size of a network than a horizon.
  const short = /\bh ?([01]?\d|2[0-4])\b/.exec(text);
  return short ? { lead: Number(short[1]) } : undefined;
}
