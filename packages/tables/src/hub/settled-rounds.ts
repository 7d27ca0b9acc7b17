import { InputError } from "@noregret/core";
import type { RoundRecord } from "../conventions.ts";
import type { Dataset } from "../dataset.ts";
import type { ReadOptions } from "../options.ts";
import { readBytes } from "../read-text.ts";
import type { Hub, Submission } from "./hub.ts";
import type { HubContents } from "./read-hub.ts";
import { byRound } from "./targets.ts";

// A saved state needs only the rounds that can still affect it. It keeps a digest of each round, so the others need
// not be parsed again for as long as their files, and the way to read them, stay the same.

/** How many recent rounds are always read, since a state replays its last 7 issues and reports corrections to them. */
const REPLAYED = 8;

/** Options left out of a round's digest, as they do not affect its forecasts or they change from run to run. */
const BESIDE_THE_POINT = ["truth", "earlier", "knownExperts", "loss", "block", "delay", "allOutcomes"];

async function digestOf(bytes: Uint8Array): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>);
  return btoa(String.fromCharCode(...new Uint8Array(digest, 0, 18)));
}

async function describe({ source, model }: Submission, hub: Hub): Promise<unknown[]> {
  const content = await readBytes(source).then(digestOf, (error) => {
    // An unreadable file gets no digest here. Its fault is reported when the file is parsed.
    if (!(error instanceof InputError)) throw error;
  });
  return [model, hub.ensembles.includes(model), source.name.replace(/.*[\\/]/, ""), content];
}

/** A digest of each round's files and of how they are read, oldest first. It does not depend on where the hub is. */
export async function roundDigests(hub: Hub, options: ReadOptions<unknown>): Promise<Map<string, string>> {
  const given = Object.entries(options).filter(
    ([name, value]) => value !== undefined && !BESIDE_THE_POINT.includes(name),
  );
  const reading = [given.sort(), hub.config.roundColumn, hub.config.targetColumn];
  const all = [...hub.submissions.values()];
  const digests = new Map<string, string>();
  for (const round of [...new Set(all.map((each) => each.round))].sort(byRound)) {
    const files = await Promise.all(
      all.filter((each) => each.round === round).map((each) => describe(each, hub)),
    );
    digests.set(round, await digestOf(new TextEncoder().encode(JSON.stringify([reading, files]))));
  }
  return digests;
}

/** The rounds that need not be read, given what each of a state's tables recorded. */
export function roundsToSkip(
  digests: ReadonlyMap<string, string>,
  saved: readonly (readonly RoundRecord[])[],
): Set<string> {
  const today = [...digests.values()];
  const skippable = saved.map((records) => {
    // A retry must read the same rounds as the run that it repeats, or the state would not recognise it as a retry.
    const isRepeat =
      records.length === today.length && records.every(({ digest }, at) => digest === today[at]);
    return new Set(
      records.filter(({ settled, skipped }) => (isRepeat ? skipped : settled)).map(({ digest }) => digest),
    );
  });
  const agreed = [...digests].filter(
    ([, digest]) => saved.length > 0 && skippable.every((set) => set.has(digest)),
  );
  return new Set(agreed.map(([round]) => round));
}

/**
 * The rounds that must always be read: those with a faulty file, or the first use of a target or spelling. If the
 * files differ in their columns, that is every round.
 */
function foundingRounds({ hub, forecasts, targets }: HubContents): Set<string | undefined> {
  const { faults, names, columns } = forecasts;
  const roundOf = (file: string): string | undefined => hub.submissions.get(file)?.round;
  const sound = [...columns].filter(([file]) => !faults.has(file));
  const isUniform = new Set(sound.map(([, own]) => [...own].sort().join())).size === 1;
  return new Set(
    [...(isUniform ? faults : hub.submissions).keys()].map(roundOf).concat(
      targets.map(({ rounds }) => rounds[0]),
      [...names.values()].flatMap(({ founding }) => founding),
    ),
  );
}

/** The record of each round for the state to save. A settled round is old, and awaits no outcome in this dataset. */
export function roundRecords(
  contents: HubContents,
  { table, passthrough }: Dataset,
  digests: ReadonlyMap<string, string>,
  skipped: ReadonlySet<string>,
): RoundRecord[] {
  const awaiting = new Set<string | undefined>();
  for (let row = 0; row < passthrough.length; row++)
    if (Number.isNaN(table.outcomes[row])) awaiting.add(passthrough.hub?.roundOf(row));
  const founding = foundingRounds(contents);
  const old = new Set([...digests.keys()].filter((round) => !awaiting.has(round)).slice(0, -REPLAYED));
  return Array.from(digests, ([round, digest]) => ({
    digest,
    settled: old.has(round) && !founding.has(round),
    skipped: skipped.has(round),
  }));
}
