import type { Block, Column } from "../../wording/block.ts";
import { type Content, html, type Markup } from "./markup.ts";
import { note, paragraph, section } from "./page.ts";

const TONES: Record<string, string> = { better: "good", worse: "bad" };

function cellOf<Row>({ cell, tone, isMarked }: Column<Row, Content>, row: Row): Content {
  const content = isMarked?.(row) ? html`<b>${cell(row)}</b>` : cell(row);
  return tone ? html`<span class="${TONES[tone(row) ?? ""]}">${content}</span>` : content;
}

/** A table whose first column heads its rows. `isSubject` picks the row to stress. */
export function table<Row>(
  label: string,
  rows: readonly Row[],
  columns: readonly (Column<Row, Content> | false)[],
  isSubject?: (row: Row) => boolean,
): Markup {
  const [first, ...others] = columns
    .filter((column) => column !== false)
    .filter(({ only }) => only !== "terminal");
  const classOf = (name?: string | false): Content => name && html` class="${name}"`;
  const heads = [first, ...others].map(
    ({ heading, kind }) => html`<th scope="col"${classOf(kind)}>${heading}</th>`,
  );
  const lines = rows.map((row) => {
    const cells = others.map((column) => html`<td${classOf(column.kind)}>${cellOf(column, row)}</td>`);
    return html`<tr${classOf(isSubject?.(row) && "subject")}><th scope="row">${first.cell(row)}</th>${cells}</tr>
      `;
  });
  return html`<div class="scroll"><table aria-label="${label}"><thead><tr>${heads}</tr></thead><tbody>${lines}</tbody></table></div>`;
}

/** Content that starts folded away. */
export function folded(title: string, content: Content): Markup {
  return html`<details><summary>${title}</summary>${content}</details>`;
}

/** A block's table, or that of some of its rows. */
export function tableOf<Row>(block: Block<Row, Content>, rows = block.rows, label = block.title): Content {
  return rows.length > 0 && table(label, rows, block.columns, block.isSubject);
}

/** A block for a page. A `body` stands in place of its table, and may set charts around that. */
export function blockSection<Row>(block: Block<Row, Content> | undefined, body?: Content): Content {
  if (!block) return null;
  const { title, lead, notes = [], help = [] } = block;
  return section(title, lead && paragraph(...lead), body ?? tableOf(block), note(...notes, ...help));
}
