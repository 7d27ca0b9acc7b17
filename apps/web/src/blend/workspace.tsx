import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Status } from "../parts/status.tsx";
import { useRunner, useTask } from "../use-task.ts";
import { phraseOf } from "../words.ts";
import { QuestionCard } from "./question.tsx";
import { answered, questionOf, type Step } from "./questions.ts";
import { FIRST_VIEW, Results } from "./results.tsx";
import { filesOf, type Session, withMended, withTruth } from "./session.ts";
import { type FileActions, TableCard } from "./table-card.tsx";
import { namedApart, truthAmong } from "./use-files.ts";

interface WorkspaceProps extends Omit<FileActions, "onTruth"> {
  step: Step;
  onStep(step: Step): void;
  /** Copies files that the user has chosen, and hands the copies on. */
  take(given: File[], use: (copies: File[]) => void): void;
}

/** A table that is being blended, and below it a question or the results. */
export function Workspace({ step, onStep, take, ...actions }: WorkspaceProps): JSX.Element {
  const { session, change } = step;
  const runner = useRunner();
  const task = useTask(runner, "blend", session);
  const { preview, result, absent, problem = task.problem } = { ...task.value, ...task.interim };
  const columns = preview?.columns ?? [];
  // The view is kept here, so that it outlasts a question that comes between two blends.
  const [view, setView] = useState(FIRST_VIEW);
  const outcome = useRef<HTMLDivElement>(null);
  const isStale = Boolean(task.progress || task.cancelled);
  // While the next blend runs, the old question stays as it was put.
  const asked = useRef(step);
  if (!isStale) asked.current = step;

  useEffect(() => {
    if (isStale) return;
    // The keyboard goes on from here if the control that had it is gone, as an answer's button is.
    if (document.activeElement === document.body) outcome.current?.focus({ preventScroll: true });
    if (problem) outcome.current?.scrollIntoView({ block: "nearest" });
  }, [isStale, problem]);

  function onSession(next: Session, phrase: string, followsBlend = Boolean(result)): void {
    onStep({ session: next, change: { before: step, phrase, followsBlend } });
  }
  const takeAsTruth = (file: File): void =>
    onSession(withTruth(session, file), phraseOf("truth", file.name), false);
  const onTruth = (given: File[]): void =>
    take(given, ([file]) => takeAsTruth(truthAmong(file, session.files)));
  function onMended(old: File, given: File[]): void {
    const others = filesOf(session).filter((file) => file !== old);
    take(given, (files) =>
      onSession(withMended(session, old, namedApart(files, others)[0]), "The mended copy", false),
    );
  }

  return (
    <>
      <TableCard {...{ ...actions, session, onSession, onTruth, preview, result, absent }} />
      <Status task={task} />
      {/* Results stay in reach while a blend runs, or the click that ends typing in a field would be lost. */}
      <div
        class="findings"
        ref={outcome}
        tabIndex={-1}
        inert={task.cancelled || (isStale && !result)}
        aria-busy={isStale}
      >
        {problem && (
          <QuestionCard
            {...{ problem, columns, onTruth, onMended }}
            question={questionOf(asked.current, problem, columns)}
            onAnswer={(setting, value) => onStep(answered(step, problem, columns, setting, value))}
            onOtherSheet={session.answers.sheet ? () => takeAsTruth(session.files[0]) : undefined}
            undo={
              change && {
                phrase: (asked.current.change ?? change).phrase,
                onUndo: () => onStep(change.before),
              }
            }
          />
        )}
        {result && <Results {...{ result, runner, isStale, view }} onView={setView} />}
      </div>
    </>
  );
}
