import { InputError } from "@noregret/core";
import { dig } from "../hub-config.ts";
import { readText } from "../read-text.ts";
import type { Input } from "../source/source.ts";
import { list, quote } from "../words.ts";

/** Whether a model's metadata calls it an ensemble of the hub. Undefined if the file cannot be read. */
export async function isEnsemble(source: Input): Promise<boolean | undefined> {
  const { parseDocument } = await import("yaml");
  try {
    // Teams' files are often not quite valid YAML, so the document's errors are passed over.
    const fields = parseDocument(await readText(source));
    return (
      /^(?:true|yes)$/i.test(String(fields.get("ensemble_of_hub_models"))) ||
      /^ensemble$/i.test(String(fields.get("team_model_designation")))
    );
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A pattern that JavaScript cannot compile counts as matched, so that no name is refused for it. */
function matches(pattern: unknown, text: string): boolean {
  try {
    return new RegExp(String(pattern), "u").test(text);
  } catch {
    return true;
  }
}

/** Why the hub's `model-metadata-schema.json` refuses a model id, for each of its parts. */
function refusals(modelId: string, schema: unknown): string[] {
  const [team, model] = modelId.split("-");
  return Object.entries({ team_abbr: team, model_abbr: model, model_id: modelId }).flatMap(
    ([field, text]) => {
      const rule = (name: string): unknown[] => dig(schema, "properties", field, name);
      const broken = [
        ...rule("maxLength").flatMap((most) =>
          text.length > Number(most) ? `have at most ${Number(most)} characters` : [],
        ),
        ...rule("pattern").flatMap((pattern) =>
          matches(pattern, text) ? [] : `match ${quote(String(pattern))}`,
        ),
      ];
      return broken.length > 0 ? `its ${field} ${quote(text)} must ${broken.join(" and ")}` : [];
    },
  );
}

/** Notes on what the user must do before the hub accepts a submission: change the model id, or add metadata. */
export function missingForSubmission(modelId: string, schema: unknown, hasMetadata: boolean): string[] {
  const refused = refusals(modelId, schema);
  if (refused.length > 0)
    return [
      `The hub will refuse the model id ${quote(modelId)}: ${refused.join(", and ")}. Choose another with \`modelId\`.`,
    ];
  if (hasMetadata) return [];
  const required = dig(schema, "required").map(String);
  const fields = required.length > 0 ? `, with the fields ${list(required, 40)}` : "";
  return [
    `To submit, the hub also needs the file model-metadata/${modelId}.yml${fields}. Say in it that the model is an ensemble of the hub's models.`,
  ];
}
