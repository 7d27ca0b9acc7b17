import { requireKnownOptions } from "@noregret/core";
import type { PredictDecision, PredictResult } from "@noregret/decisions";
import {
  columnFormat,
  formatCount,
  formatNumber,
  formatPercent,
  formatTable,
  formatUpperBound,
  paragraphs,
  safeName,
  wrap,
} from "../../format/index.ts";
import { asWritten, type SpellOptions } from "../../spell.ts";
import { trackingSentences } from "../../wording/tracking.ts";

const SHOWN = 8;

/** A probability that is not 0 or 1 never prints as either. */
function chance(probability: number): string {
  if (probability > 0 && probability < 0.0005) return "<0.1%";
  return probability < 1 && probability >= 0.9995 ? ">99.9%" : formatPercent(probability);
}

function byteName(byte: number): string {
  return byte < 127 ? `${byte} ${JSON.stringify(String.fromCharCode(byte))}` : String(byte);
}

function nextLetter({ alphabet, next, unit }: PredictResult): string {
  const ranked = alphabet.toSorted((a, b) => next[b] - next[a]);
  const rows = ranked
    .slice(0, SHOWN)
    .map((name) => [unit === "byte" ? byteName(Number(name)) : safeName(name), chance(next[name])]);
  const rest = ranked.slice(SHOWN);
  if (rest.length > 0) {
    rows.push([
      formatCount(rest.length, "other"),
      chance(rest.reduce((total, name) => total + next[name], 0)),
    ]);
  }
  return `Next ${unit === "byte" ? "byte" : "value"}\n${formatTable(rows)}`;
}

function advice({ action, actions, earned, bestFixed }: PredictDecision): string {
  const shown = actions.toSorted((a, b) => b.expected - a.expected).slice(0, SHOWN);
  const expected = columnFormat(
    shown.map((row) => row.expected),
    3,
  );
  const table = formatTable([
    ["action", "expected next", "total if always taken"],
    ...shown.map((row) => [safeName(row.name), expected(row.expected), formatNumber(row.earned)]),
  ]);
  const gain = earned - bestFixed.earned;
  const margin =
    gain === 0 ? "the same as" : `${formatNumber(Math.abs(gain))} ${gain > 0 ? "more" : "less"} than`;
  return paragraphs(
    `Best next action: ${safeName(action)}\n${table}`,
    wrap(
      `Acting on each forecast would have earned ${formatNumber(earned)} in all: ${margin} the best fixed action in hindsight, ${safeName(bestFixed.action)}.`,
    ),
  );
}

function scores({ models, bitsPerSymbol, alphabetCharge, unit, depth }: PredictResult): string {
  const label = (name: string): string => (["ctw", "cts"].includes(name) ? `${name}, depth ${depth}` : name);
  const rows = models
    .toSorted((a, b) => a.bits - b.bits)
    .map((model) => [label(model.name), model.bitsPerSymbol.toFixed(4), chance(model.weight)]);
  if (models.length > 1) rows.unshift(["mixture", bitsPerSymbol.toFixed(4)]);
  if (alphabetCharge)
    rows.splice(1, 0, ["with the alphabet's charge", alphabetCharge.totalBitsPerSymbol.toFixed(4)]);
  return formatTable([["model", `bits per ${unit === "byte" ? "byte" : "value"}`, "weight"], ...rows]);
}

/** The summary of `noregret predict`: the forecast and the advice first, then the models behind them. */
export function predictText(result: PredictResult, options: SpellOptions = {}): string {
  requireKnownOptions(options, ["spell"], "predictText");
  const { spell = asWritten } = options;
  const { source, symbols, unit, models, guarantee, decision, notes, alphabet } = result;
  const read = `${formatCount(symbols, unit === "byte" ? "byte" : "value")} from ${source}`;
  const even = formatNumber(Math.log2(alphabet.length), 4);
  const tracking = trackingSentences(result);
  return paragraphs(
    nextLetter(result),
    decision && advice(decision),
    `${wrap(`Each of ${read} was predicted from those before it${result.alphabetCharge ? " and the alphabet" : ""}. Fewer bits are better; even odds take ${even}.`)}\n${scores(result)}`,
    models.length > 1 &&
      wrap(
        `Guarantee: on any sequence the mixture takes at most ${formatUpperBound(guarantee.bound, 4)} bits more in all than the best of its ${models.length} models. Here it took ${formatNumber(guarantee.regret, 4)} more than ${guarantee.best}.`,
      ),
    tracking && wrap(tracking),
    notes.map((note) => wrap(spell(note), { hang: 2 })).join("\n"),
  );
}
