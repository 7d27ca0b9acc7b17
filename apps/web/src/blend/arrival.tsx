import type { JSX } from "preact";
import { focus } from "../parts/fields.tsx";
import { begun, filesOf, type Session, withMended, withMoreFiles, withTruth } from "./session.ts";
import { namedApart, truthAmong } from "./use-files.ts";

/** A button's label, and what it does. */
type Choice = readonly [label: string, choose: () => void];

function Choose({
  heading,
  text,
  choices,
}: {
  heading: string;
  text: string;
  choices: readonly Choice[];
}): JSX.Element {
  return (
    <section class="card question" aria-labelledby="arrival" tabIndex={-1} ref={focus}>
      <h2 id="arrival">{heading}</h2>
      <p>{text}</p>
      <ul class="ways">
        {choices.map(([label, choose]) => (
          <li key={label}>
            <button type="button" onClick={choose}>
              {label}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

interface SortProps {
  files: readonly File[];
  onSorted(session: Session): void;
  onCancel(): void;
}

/** Nothing in several files says whether they are parts of one table, so the user is asked. */
export function Sort({ files, onSorted, onCancel }: SortProps): JSX.Element {
  const asTruth = (truth: File): Choice => [
    `Yes, ${truth.name}`,
    () =>
      onSorted(
        begun(
          files.filter((file) => file !== truth),
          truth,
        ),
      ),
  ];
  return (
    <Choose
      heading="Does one of these files hold only the outcomes?"
      text="The outcomes are what really happened. The other files are read as one table of forecasts."
      choices={[
        ["No, they are all parts of one table", () => onSorted(begun(files))],
        ...files.map(asTruth),
        ["Cancel", onCancel],
      ]}
    />
  );
}

interface ArrivalProps {
  files: readonly File[];
  session: Session;
  onSession(session: Session, phrase: string): void;
  onAfresh(): void;
  onCancel(): void;
}

/** Asks what files are that come while others are loaded, so that none is lost, and no answer passes to a stranger. */
export function Arrival({ files, session, onSession, onAfresh, onCancel }: ArrivalProps): JSX.Element {
  const loaded = filesOf(session);
  const [file] = files;
  const choice = (label: string, next: Session): Choice => [label, () => onSession(next, label)];
  const mended = (old: File): Choice => {
    const [copy] = namedApart(
      [file],
      loaded.filter((each) => each !== old),
    );
    return choice(`A mended copy of ${old.name}: keep my answers`, withMended(session, old, copy));
  };
  const namesakes = loaded.filter(({ name }) => name === file.name);
  const isOne = files.length === 1;
  return (
    <Choose
      heading={isOne ? `What is ${file.name}?` : `What are these ${files.length} files?`}
      text={`You are working on ${loaded.map(({ name }) => name).join(", ")}.`}
      choices={[
        ["Other forecasts: start afresh", onAfresh],
        ...(isOne ? (namesakes.length > 0 ? namesakes : loaded).map(mended) : []),
        ...(isOne
          ? [choice("The outcomes of these forecasts", withTruth(session, truthAmong(file, session.files)))]
          : []),
        choice("More rows of the same table", withMoreFiles(session, namedApart(files, loaded))),
        ["Cancel", onCancel],
      ]}
    />
  );
}
