import { InputError } from "@noregret/core";
import * as v from "valibot";
import { fromBase64, toBase64 } from "../memory/packed.ts";
import { migrate } from "./earlier-formats/migrate.ts";
import { loadHead } from "./head.ts";
import type { Store } from "./log/store.ts";
import { BLENDER_FORMAT, names, parseStored, STATE_FORMAT, withChecksum } from "./stored.ts";

export const STATE_VERSION = 3;

const savedState = v.object({
  format: v.literal(STATE_FORMAT),
  version: v.literal(STATE_VERSION),
  checksum: v.string(),
  /** Everyone who has given a forecast so far. */
  experts: names,
  /** The bytes of the store under their keys, in base 64. */
  parts: v.record(v.string(), v.string()),
});

/** What `resume` carries from one run to the next. It is JSON, and grows with its log unless that is pruned. */
export type SavedState = v.InferOutput<typeof savedState>;

/** A store that starts as a copy of a state's JSON. */
export class JsonStore implements Store {
  private readonly parts: Map<string, string>;

  constructor(saved?: SavedState) {
    this.parts = new Map(Object.entries(saved?.parts ?? {}));
  }

  get(key: string): Uint8Array | undefined {
    const text = this.parts.get(key);
    return text === undefined ? undefined : fromBase64(text);
  }

  set(key: string, bytes: Uint8Array): void {
    this.parts.set(key, toBase64(bytes));
  }

  delete(key: string): void {
    this.parts.delete(key);
  }

  state(): SavedState {
    const experts = [...loadHead(this).shape.experts.names];
    return withChecksum({
      format: STATE_FORMAT,
      version: STATE_VERSION,
      experts,
      parts: Object.fromEntries(this.parts),
    });
  }
}

/** Throws unless this release can read a state of that version. */
export function requireKnownVersion(version: number): void {
  if (version <= STATE_VERSION) return;
  throw new InputError(
    `The saved state has format version ${version}, and this release reads up to ${STATE_VERSION}. Upgrade noregret.`,
    { code: "newer-state" },
  );
}

function requireVersion(json: unknown): number {
  if (v.is(v.object({ format: v.literal(STATE_FORMAT), version: v.number() }), json)) return json.version;
  const isBlender = v.is(v.object({ format: v.literal(BLENDER_FORMAT) }), json);
  throw new InputError(
    isBlender
      ? "This is a saved blender, which restoreBlender opens in code, and not the state of a daily job."
      : "This is not a noregret state. Check the path; a state is created where there is no file.",
    { code: "not-a-state" },
  );
}

/** Checks parsed JSON as a saved state of any format, and puts it in an empty store in the present one. */
export function storeState(json: unknown, store: Store): void {
  const version = requireVersion(json);
  requireKnownVersion(version);
  if (version < STATE_VERSION) migrate(json, version, store);
  else
    for (const [key, text] of Object.entries(parseStored(savedState, json).parts))
      store.set(key, fromBase64(text));
}

/** Checks parsed JSON as a saved state, and brings it up to the present format. An `InputError` says what is wrong. */
export function parseState(json: unknown): SavedState {
  if (requireVersion(json) === STATE_VERSION) return parseStored(savedState, json);
  const store = new JsonStore();
  storeState(json, store);
  return store.state();
}
