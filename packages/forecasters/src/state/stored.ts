import { InputError } from "@noregret/core";
import * as v from "valibot";
import type { Recipe } from "../learners/recipe.ts";
import type { Snapshot } from "../memory/keyed.ts";
import { pack, unpack } from "../memory/packed.ts";

// What a saved state and a saved blender have in common.

export const STATE_FORMAT = "noregret-state";
export const BLENDER_FORMAT = "noregret-blender";

export const finite = v.pipe(v.number(), v.finite());
export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const names = v.array(v.string());
export const packed = v.string();
/** A list of pairs, so that any text can be a name. */
export const prior = v.array(v.tuple([v.string(), finite]));

export const target = v.variant("kind", [
  v.object({ kind: v.literal("point") }),
  v.object({ kind: v.literal("quantiles"), levels: v.array(finite) }),
  v.object({ kind: v.literal("classes"), classes: names }),
]);

/** The quantiles that were last asked for. */
export const quantileRequest = {
  level: v.optional(v.array(finite)),
  quantiles: v.optional(v.array(finite)),
  cost: v.optional(v.array(finite)),
};

export const recipe: v.GenericSchema<Recipe> = v.object({
  use: v.string(),
  name: v.optional(v.string()),
  with: v.optional(v.record(v.string(), finite)),
  of: v.optional(v.array(v.lazy(() => recipe))),
  stages: v.optional(v.array(v.lazy(() => recipe))),
});

export const layout = v.array(v.tuple([v.string(), count]));
const keyed = v.object({ own: layout, steps: layout });
export const layouts = v.object({ experts: count, panel: keyed, series: keyed, ticket: layout });

export const memory = v.object({ own: packed, steps: packed });
export type SavedMemory = v.InferOutput<typeof memory>;

export function packMemory({ own, steps }: Snapshot): SavedMemory {
  return { own: pack(own), steps: pack(steps) };
}

export function unpackMemory({ own, steps }: SavedMemory): Snapshot {
  return { own: unpack(own), steps: unpack(steps) };
}

export function damaged(what: string): InputError {
  return new InputError(
    `The saved state is damaged: ${what}. Restore it from a backup, or start a new one.`,
    { code: "damaged-state" },
  );
}

/** FNV-1a over the content, whatever the spacing or the order of keys. It catches accidents, not forgery. */
export function checksumOf(body: object): string {
  let hash = 0x811c9dc5;
  const add = (text: string): void => {
    let next = hash;
    for (let i = 0; i < text.length; i++) next = Math.imul(next ^ text.charCodeAt(i), 0x01000193);
    hash = next;
  };
  const walk = (value: unknown): void => {
    if (Array.isArray(value)) value.forEach(walk);
    else if (typeof value === "object" && value !== null) {
      for (const key of Object.keys(value).sort()) {
        if (Reflect.get(value, key) === undefined) continue;
        add(key);
        walk(Reflect.get(value, key));
      }
    } else add(String(value));
    add(",");
  };
  walk({ ...body, checksum: null });
  return (hash >>> 0).toString(16).padStart(8, "0");
}

export function withChecksum<Body extends object>(body: Body): Body & { checksum: string } {
  return { ...body, checksum: checksumOf(body) };
}

/** Checks stored JSON against its schema and its checksum. */
export function parseStored<Stored extends { checksum: string }>(
  schema: v.GenericSchema<unknown, Stored>,
  json: unknown,
): Stored {
  const parsed = v.safeParse(schema, json, { abortEarly: true });
  if (!parsed.success) throw damaged(`"${v.getDotPath(parsed.issues[0])}" is missing or of the wrong kind`);
  if (checksumOf(parsed.output) !== parsed.output.checksum)
    throw damaged("its content does not match its checksum");
  return parsed.output;
}
