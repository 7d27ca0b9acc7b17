import type { RecentSteps, Target } from "@noregret/forecasters";

/** How a file spelled what a short file may leave open. */
export interface Spelling {
  dates?: "day-first" | "month-first";
  /** The decimal mark, which holds only for files with the same delimiter. */
  decimal?: { mark: "point" | "comma"; delimiter?: string };
  /** `2024:02` was a quarter, and no month. */
  quarters?: boolean;
  /** Hours ran from 1 to 24. */
  hourEnding?: boolean;
  /** Numbers under a name such as `time` were spreadsheet dates. */
  serialTimes?: boolean;
}

/** The kind of a table's origins, and how far its nearest forecast looks ahead: in whole months, or else a span. */
export interface Lead {
  kind: "cutoff" | "issued";
  months: number;
  span: number;
}

/** Rows that were forecast together: their origin, that as a clock time, and the last time forecast. */
export interface Block {
  name: string;
  start: number;
  local: number;
  end: number;
}

/** One round of a hub, as a run found it. */
export interface RoundRecord {
  /** Of its files, and of the options that they were read with. */
  digest: string;
  /** The next run need not read it, unless the digest changes. */
  settled: boolean;
  /** This run did not read it. */
  skipped: boolean;
}

/** What reading a file settled without a flag, as plain JSON. A later file follows it where it leaves a doubt. */
export interface Conventions extends Spelling {
  /** The names of the columns that had these roles. */
  columns?: Record<"series" | "label" | "model" | "rowNumber", string[]>;
  /** The names of the models that a tool numbers, since refitting may describe them anew. */
  models?: { number: string; name: string }[];
  /** What the outcome was called, for the output of a file that has only forecasts. */
  outcome?: string;
  target?: Target;
  lead?: Lead;
  /** Under a lead time, the outcomes of single steps that sums may still need. */
  steps?: RecentSteps;
  /** Oldest first. */
  blocks?: Block[];
  truth?: Spelling;
  /** For a hub, oldest first. */
  rounds?: RoundRecord[];
}
