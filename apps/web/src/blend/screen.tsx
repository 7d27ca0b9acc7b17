import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Problem, problemOf } from "../problem.ts";
import { inWords } from "../words.ts";
import { Arrival, Sort } from "./arrival.tsx";
import type { Step } from "./questions.ts";
import { begun, filesOf, hasAnswers, type Session } from "./session.ts";
import { EXAMPLE, Start } from "./start.tsx";
import { copiesOf, isPasted, namedApart, useDrop } from "./use-files.ts";
import { Workspace } from "./workspace.tsx";

/** Has the browser ask before the page is closed, reloaded or left. */
function useAskBeforeLeaving(isOn: boolean): void {
  useEffect(() => {
    const ask = (event: Event): void => event.preventDefault();
    if (isOn) addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [isOn]);
}

/** Whether files can take the place of a session unasked: it is the example, or the same file with nothing to keep. */
function canReplace(session: Session, [file, ...others]: readonly File[]): boolean {
  const [old, ...more] = session.files;
  const isSame = others.length + more.length === 0 && old.name === file.name && !isPasted(file);
  return old === EXAMPLE || (isSame && !hasAnswers(session));
}

export function BlendScreen({ shown }: { shown: boolean }): JSX.Element {
  const [step, setStep] = useState<Step>();
  // Each fresh start has a number, which keeps the results of one table from being shown for the next.
  const [starts, setStarts] = useState(0);
  // After "Start over" the session is kept, so that the user can go back to it.
  const [isAside, setAside] = useState(false);
  const [waiting, setWaiting] = useState<{ files: readonly File[]; isFresh: boolean }>();
  const [refusal, setRefusal] = useState<Problem>();
  const current = isAside ? undefined : step;
  useAskBeforeLeaving(current !== undefined && current.session.files[0] !== EXAMPLE);

  function go(next: Step | undefined): void {
    setStep(next);
    setAside(false);
    setWaiting(undefined);
    setRefusal(undefined);
  }

  function begin(session: Session): void {
    go({ session });
    setStarts((count) => count + 1);
  }

  function afresh(files: readonly File[]): void {
    if (files.length === 1) begin(begun(files));
    else setWaiting({ files: namedApart(files, []), isFresh: true });
  }

  function take(given: File[], use: (copies: File[]) => void): void {
    setRefusal(undefined);
    copiesOf(given).then(use, (error) => setRefusal(problemOf(error)));
  }

  const onFiles = (given: File[]): void =>
    take(given, (files) =>
      !current || canReplace(current.session, files) ? afresh(files) : setWaiting({ files, isFresh: false }),
    );
  const isOver = useDrop(shown, onFiles);
  const onCancel = (): void => setWaiting(undefined);
  return (
    <main hidden={!shown} class={isOver ? "blend over" : "blend"}>
      {refusal && (
        <p class="card question" role="alert" ref={(alert) => alert?.scrollIntoView({ block: "nearest" })}>
          {inWords(refusal.description)}
        </p>
      )}
      {waiting?.isFresh && <Sort files={waiting.files} onSorted={begin} onCancel={onCancel} />}
      {waiting && !waiting.isFresh && current && (
        <Arrival
          files={waiting.files}
          session={current.session}
          onSession={(session, phrase) => go({ session, change: { before: current, phrase } })}
          onAfresh={() => afresh(waiting.files)}
          onCancel={onCancel}
        />
      )}
      <div hidden={waiting !== undefined}>
        {current ? (
          <Workspace
            key={starts}
            step={current}
            onStep={go}
            take={take}
            onFiles={onFiles}
            onSort={() => afresh(filesOf(current.session))}
            onStartOver={() => setAside(true)}
          />
        ) : (
          <Start onFiles={onFiles} onExample={() => begin(begun([EXAMPLE]))}>
            {step && (
              <button type="button" class="link" onClick={() => go(step)}>
                Go back to {step.session.files[0].name}
              </button>
            )}
          </Start>
        )}
      </div>
    </main>
  );
}
