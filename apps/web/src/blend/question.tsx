import type { Remedy } from "@noregret/core";
import type { Excerpt } from "@noregret/tables/portable";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { FileButton } from "../parts/fields.tsx";
import type { Problem } from "../problem.ts";
import { capitalised, inWords, labelOf, phraseOf } from "../words.ts";
import { ASKING } from "./asking.ts";
import { Control } from "./control.tsx";
import type { Question } from "./questions.ts";
import { Sheet } from "./sheet.tsx";

interface Answering {
  columns: Excerpt["columns"];
  onAnswer(setting: string, value: unknown): void;
  onTruth(files: File[]): void;
  /** Only for a workbook with several sheets. */
  onOtherSheet?(): void;
}

/** Settings whose phrase on a button already states the condition. */
const SAY_IT_ALL = ["block", "delay", "issued", "missing", "decimal", "experts"];

/** When a remedy applies. Advice such as "to choose one" ends a sentence elsewhere, and adds nothing to a control. */
function conditionOf({ when = "" }: Remedy): string | undefined {
  const [condition] = /\bif\b.*/.exec(when) ?? [];
  return condition && `${capitalised(inWords(condition))}.`;
}

/** A remedy whose value only the user knows. */
function Ask({ remedy, columns, onAnswer }: Answering & { remedy: Remedy }): JSX.Element {
  const { setting, choices } = remedy;
  const [draft, setDraft] = useState<unknown>();
  // Enter changes a field and submits its form before anything is drawn again.
  const latest = useRef(draft);
  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        if (event.currentTarget.checkValidity() && String(latest.current ?? "") !== "")
          onAnswer(setting, latest.current);
      }}
    >
      <Control
        name={setting}
        value={draft}
        hint={ASKING[setting]?.hint ?? conditionOf(remedy)}
        choices={choices}
        columns={columns.map(({ name }) => name)}
        unset="Choose…"
        onChange={(value) => {
          latest.current = value;
          setDraft(value);
        }}
      />
      <button type="submit" class="primary">
        Continue
      </button>
    </form>
  );
}

function Way({ isOpen, ...props }: Answering & { remedy: Remedy; isOpen: boolean }): JSX.Element {
  const { remedy, onAnswer, onTruth, onOtherSheet } = props;
  const { setting, value } = remedy;
  if (setting === "truth") {
    return (
      <>
        <FileButton onFiles={onTruth}>The outcomes are in another file…</FileButton>
        {onOtherSheet && (
          <button type="button" onClick={onOtherSheet}>
            The outcomes are on another sheet
          </button>
        )}
      </>
    );
  }
  if (value !== undefined) {
    return (
      <>
        <button type="button" onClick={() => onAnswer(setting, value)}>
          {phraseOf(setting, value)}
        </button>
        {!SAY_IT_ALL.includes(setting) && <small>{conditionOf(remedy)}</small>}
      </>
    );
  }
  if (isOpen) return <Ask {...props} />;
  return (
    <details name="way">
      <summary class="button">{ASKING[setting]?.offer ?? labelOf(setting)}…</summary>
      <Ask {...props} />
    </details>
  );
}

interface QuestionProps extends Answering {
  problem: Problem;
  question: Question;
  onMended(old: File, files: File[]): void;
  /** The user's last change. */
  undo?: { phrase: string; onUndo(): void };
}

/** What stopped the blend, the cell at fault, and a control for each way to go on. */
export function QuestionCard({
  problem,
  question,
  onMended,
  undo,
  ...answering
}: QuestionProps): JSX.Element {
  const { excerpt, place } = problem;
  const { heading, text, ways, faulty } = question;
  const isOpen = (position: number): boolean =>
    position === 0 && !ways.slice(1).some(({ value, setting }) => value === undefined && setting !== "truth");
  return (
    <section class="card question" aria-labelledby="question">
      <h2 id="question">{heading}</h2>
      <p>{text}</p>
      {excerpt && <Sheet label="The rows around the fault" excerpt={excerpt} place={place} />}
      <ul class="ways">
        {ways.map((remedy, position) => (
          <li key={text + JSON.stringify(remedy)}>
            <Way remedy={remedy} isOpen={isOpen(position)} {...answering} />
          </li>
        ))}
        {faulty && (
          <li>
            <FileButton onFiles={(files) => onMended(faulty, files)}>Choose a mended copy…</FileButton>
            <small>It may have any name, and your answers are kept.</small>
          </li>
        )}
        {undo && (
          <li>
            <button
              type="button"
              class={ways.length > 0 || faulty ? "link" : "primary"}
              onClick={undo.onUndo}
            >
              Take back my last change
            </button>
            <small>{undo.phrase}</small>
          </li>
        )}
      </ul>
    </section>
  );
}
