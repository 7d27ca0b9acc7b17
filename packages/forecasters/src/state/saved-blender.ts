import { InputError } from "@noregret/core";
import * as v from "valibot";
import {
  BLENDER_FORMAT,
  checksumOf,
  count,
  finite,
  layout,
  layouts,
  memory,
  names,
  packed,
  parseStored,
  prior,
  quantileRequest,
  recipe,
  STATE_FORMAT,
  target,
} from "./stored.ts";

export const BLENDER_HEAD = { format: BLENDER_FORMAT, version: 1 } as const;

const blender = v.object({
  format: v.literal(BLENDER_HEAD.format),
  version: v.literal(BLENDER_HEAD.version),
  checksum: v.string(),
  rule: v.string(),
  recipe: v.nullable(recipe),
  loss: v.string(),
  target,
  prior,
  ...quantileRequest,
  experts: names,
  layouts,
  memory,
  open: names,
  issued: count,
  stated: v.optional(v.boolean()),
});

const ticket = v.object({
  id: v.string(),
  checksum: v.string(),
  step: finite,
  forecasts: packed,
  activity: packed,
  layout,
  numbers: packed,
});

/** All that a blender knows, as JSON. */
export type SavedBlender = v.InferOutput<typeof blender>;

/** All that learning from one forecast needs. It is JSON, so it can wait anywhere for its outcome. */
export type Ticket = v.InferOutput<typeof ticket>;

export function parseBlender(json: unknown): SavedBlender {
  if (v.is(v.object({ format: v.literal(STATE_FORMAT) }), json)) {
    throw new InputError(
      "This is the state of a daily job, which parseState opens for resume, and not a saved blender.",
      {
        code: "not-a-blender",
      },
    );
  }
  return parseStored(blender, json);
}

/** Checks a ticket, and takes its id out of the `open` ones. Ids are random, so no other blender has the same. */
export function closeTicket(given: unknown, open: Set<string>): Ticket {
  if (v.is(ticket, given) && checksumOf(given) === given.checksum && open.delete(given.id)) return given;
  throw new InputError(
    "This ticket was already learned from, has been changed, or was not issued by this blender.",
    { code: "unknown-ticket" },
  );
}
