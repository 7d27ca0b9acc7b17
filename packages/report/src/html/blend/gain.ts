import type { Verdict } from "@noregret/forecasters";
import { formatNumber } from "../../format/index.ts";
import { type GainRow, gainCaption, gainNotes, gainRows, type Tested } from "../../wording/gain.ts";
import { metricOf } from "../../wording/metric.ts";
import { type Content, html } from "../page/markup.ts";
import { note, paragraph, section } from "../page/page.ts";
import { table } from "../page/table.ts";

const TONES: Partial<Record<Verdict, string>> = { better: "good", worse: "bad" };

export function gainSection(view: Tested): Content {
  const rows = gainRows(view);
  if (rows.length === 0) return null;
  return section(
    "Is the gain real?",
    paragraph(
      `${gainCaption(view)}.`,
      "An interval that is better at both ends means that the blend was ahead by more than chance would explain.",
    ),
    table<GainRow>("Is the gain real?", rows, [
      { heading: "Against", cell: ({ rival }) => rival },
      {
        heading: "Real gain?",
        cell: ({ test, answer }) => html`<b class="${TONES[test.verdict] ?? ""}">${answer}</b>`,
        kind: "words",
      },
      {
        heading: `The blend's ${metricOf(view.summary.loss).name}`,
        cell: ({ range }) => range,
        kind: "words",
      },
      { heading: "Issue times", cell: ({ test }) => formatNumber(test.issues), kind: "roomy" },
    ]),
    note(
      ...gainNotes(rows),
      "The test allows for serial dependence, overlapping horizons, skew and losses that change in size. Calm and stormy periods count alike.",
    ),
  );
}
