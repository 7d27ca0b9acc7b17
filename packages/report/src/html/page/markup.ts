import { safeText } from "../../format/index.ts";
import type { Stop } from "../charts/hover.ts";

/** A chart's values, which are worked out only for a page that can show them under a pointer. */
interface Hover {
  id: string;
  stops(): Stop[];
}

/** Text that is already HTML. Everything else that goes into a page is escaped. */
export class Markup {
  constructor(
    readonly source: string,
    readonly hovers: readonly Hover[] = [],
  ) {}
}

/** What may stand in a template: text, markup, lists of them, or nothing. */
export type Content = string | number | Markup | false | null | undefined | readonly Content[];

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === null || content === undefined) return "";
  return safeText(String(content)).replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

function hoversIn(content: Content): readonly Hover[] {
  if (content instanceof Markup) return content.hovers;
  return Array.isArray(content) ? content.flatMap(hoversIn) : [];
}

/** A template whose values stay text, in an element or in a quoted attribute. */
export function html(literals: TemplateStringsArray, ...values: readonly Content[]): Markup {
  // The indentation of the source would otherwise be repeated for every row of a table.
  const parts = literals.map((literal, i) => literal.replace(/\n\s+/g, "\n") + render(values[i]));
  return new Markup(parts.join(""), hoversIn(values));
}
