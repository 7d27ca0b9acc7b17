import { FORECAST_WORDS, MODEL_SETTINGS, MODEL_WORD, SIMPLE_MODELS, wordsOf } from "./vocabulary.ts";

const WINDOWS = [...SIMPLE_MODELS, ...MODEL_SETTINGS, "avg", "lag"];
const HOURS: Record<string, number> = { h: 1, d: 24, w: 168, m: 730, q: 2190, y: 8760 };

/** Matches `Step5`, `lead_2`, `t+3` and `3_step`. A number over 18 after "h" is more likely a network's size. */
const STEPS = /(?:\b(?:step|horizon|lead) ?|\+)(\d+)|\b(\d+) ?steps?\b|\bh ?(0?\d|1[0-8])\b/;
/** `AHEAD` matches horizons like `2_days_ahead`, and `NUMBERED` those like `day5` or a weather model's `f024`. */
const AHEAD = /(?:(?<n>\d+) ?|\b)(?<unit>[hdwmqy])[a-z]* ?ahead/;
const NUMBERED = /\b(?:(?<unit>d|w|m)(?:ay|eek|onth|ía)|tag|jour|f(?=\d{3}\b)) ?(?<n>\d+)\b/;
/** `24h`, `lag 2` and `D-1` may be horizons too, but in a model's name, such as `ma_7d`, they are parameters. */
const SPAN = /\b(?<n>\d+) ?(?<unit>[hdwmqy])(?:ours?|ays?|eeks?|k|onths?)?\b/;
const LAG = /\b(?:lag|[dwm]) ?(?<n>\d+)\b/;

/** The horizon that a column's name states, if any. `steps` is set if it counts the table's own time steps. */
export function leadInName(name: string): { lead: number; steps?: number } | undefined {
  const words = wordsOf(name.replace(/[()[\]]/g, " "));
  const text = words.join(" ");
  const steps = Number(STEPS.exec(text)?.slice(1).find(Boolean));
  if (steps >= 0) return { lead: steps, steps };
  const isForecast = words.some((word) => FORECAST_WORDS.includes(word));
  const isModel = words.some((word) => MODEL_WORD.test(word) || WINDOWS.includes(word));
  const forms = [AHEAD, NUMBERED, ...(isForecast ? [SPAN, LAG] : isModel ? [] : [SPAN])];
  const found = forms.map((form) => form.exec(text)?.groups).find(Boolean);
  return found && { lead: Number(found.n ?? 1) * (HOURS[found.unit] ?? 1) };
}
