import { requireKnownOptions } from "@noregret/core";
import type { BlendReport } from "../../blend-report.ts";
import { paragraphs, wrap } from "../../format/index.ts";
import { asWritten } from "../../spell.ts";
import { screenWidth, type TextOptions } from "../layout.ts";
import { detailsText } from "./details.ts";
import { shortText } from "./short.ts";

/** Much of what is noted holds for the whole hub, so it is said once, at the end. */
function sharingNotes({ written }: BlendReport, targets: readonly BlendReport[]): BlendReport[] {
  const isShared = (note: string): boolean => targets.every(({ reading }) => reading?.notes.includes(note));
  return targets.map(({ reading, ...target }, position) =>
    position === targets.length - 1
      ? { ...target, reading, written }
      : {
          ...target,
          reading: reading && { ...reading, notes: reading.notes.filter((note) => !isShared(note)) },
        },
  );
}

/** The summary of a blend, for a terminal: at most 24 lines for each table, unless `details` are asked for. */
export function blendText(report: BlendReport, options: TextOptions = {}): string {
  requireKnownOptions(options, ["width", "spell", "details"], "blendText");
  const { spell = asWritten } = options;
  const width = screenWidth(options.width);
  if (report.targets) {
    const each = sharingNotes(report, report.targets).map((target) =>
      paragraphs(wrap(`TARGET ${target.name}`, { width }), blendText(target, options)),
    );
    return each.join("\n\n\n");
  }
  return (options.details ? detailsText : shortText)(report, { width, spell });
}
