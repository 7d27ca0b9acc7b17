import { InputError } from "@noregret/core";
import { quote } from "../words.ts";

/** The blend's name in a hub. Hubs take `team-model`, with no other hyphen. */
export function requireModelId(given = "noregret-blend"): string {
  if (/^[\w+]+-[\w+]+$/.test(given)) return given;
  throw new InputError(
    `\`modelId\` must be team-model, each of letters, digits and underscores, not ${quote(given)}.`,
    { code: "invalid-model-id" },
  );
}
