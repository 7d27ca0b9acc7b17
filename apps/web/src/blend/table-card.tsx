import { formatCount } from "@noregret/report";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FileButton } from "../parts/fields.tsx";
import { listed, phraseOf, ROLES } from "../words.ts";
import type { Answer } from "../worker/blend.ts";
import { Choices, MAIN_CHOICES } from "./choices.tsx";
import { PasteBox } from "./paste-box.tsx";
import {
  CHOSEN_ROLES,
  type ChosenRole,
  changed,
  filesOf,
  holdersOf,
  type Session,
  withoutRoles,
  withRole,
  withSetting,
  withTruth,
} from "./session.ts";
import { RolePicker, Sheet } from "./sheet.tsx";
import { EXAMPLE } from "./start.tsx";
import { isPasted } from "./use-files.ts";

export interface FileActions {
  onFiles(files: File[]): void;
  onTruth(files: File[]): void;
  /** Asks again which of the files holds the outcomes. */
  onSort(): void;
  onStartOver(): void;
}

interface CardProps extends FileActions, Answer {
  session: Session;
  onSession(session: Session, phrase: string): void;
}

/** A long table can have thousands of models, and so many lists would be slow to draw. */
const MOST_MODELS = 200;

/** Each answer in words, with the session that lacks it. */
function answersOf(session: Session, absent: readonly string[]): [phrase: string, without: Session][] {
  const { answers, truth } = session;
  const roles = CHOSEN_ROLES.flatMap((role): [string, Session][] => {
    const names = holdersOf(session, role).filter((name) => !absent.includes(name));
    return names.length > 0 ? [[`${ROLES[role]}: ${listed(names)}`, withoutRoles(session, role)]] : [];
  });
  const own = Object.entries(answers)
    .filter(([name]) => !MAIN_CHOICES.includes(name))
    .map(([name, value]): [string, Session] => [
      phraseOf(name, value),
      { ...session, answers: changed(answers, { [name]: undefined }) },
    ]);
  if (!truth) return [...roles, ...own];
  const aboutTruth = Object.entries(truth.answers).map(([name, value]): [string, Session] => [
    `${truth.file.name}: ${phraseOf(name, value)}`,
    withSetting(session, name, undefined, { columns: [], isAboutTruth: true }),
  ]);
  return [
    ...roles,
    ...own,
    [phraseOf("truth", truth.file.name), withTruth(session, undefined)],
    ...aboutTruth,
  ];
}

function Heading({ session, preview, onFiles, onTruth, onSort, onStartOver }: CardProps): JSX.Element {
  const { files, truth } = session;
  const [isPasting, setPasting] = useState(false);
  return (
    <>
      <div class="heading">
        <div>
          <h2 id="files">
            {files.length > 3 ? formatCount(files.length, "file") : files.map(({ name }) => name).join(", ")}
          </h2>
          {preview && (
            <small>
              {files[0] === EXAMPLE
                ? "Seattle's daily high in °C (data: NOAA), with five simple forecasts."
                : `${formatCount(preview.length, "row")} and ${formatCount(preview.columns.length, "column")}. If a column's role is wrong, change it.`}
            </small>
          )}
        </div>
        <div class="buttons">
          {files.some(isPasted) && (
            <button type="button" aria-expanded={isPasting} onClick={() => setPasting(!isPasting)}>
              Paste again
            </button>
          )}
          <FileButton multiple onFiles={onFiles}>
            Choose another file
          </FileButton>
          {!truth && <FileButton onFiles={onTruth}>Add a file of outcomes</FileButton>}
          {filesOf(session).length > 1 && (
            <button type="button" onClick={onSort}>
              Change which file is which
            </button>
          )}
          <button type="button" onClick={onStartOver}>
            Start over
          </button>
        </div>
      </div>
      {isPasting && (
        <PasteBox
          onFiles={(cells) => {
            setPasting(false);
            onFiles(cells);
          }}
        />
      )}
    </>
  );
}

/** A table's first rows with their roles, what was assumed or answered about it, and the choices. */
export function TableCard(props: CardProps): JSX.Element {
  const { session, onSession, preview, result, absent = [] } = props;
  const { roles, isClosed, truth } = session;
  // A role that the user has given shows at once, before the table has been read again.
  const columns =
    preview?.columns.map((each) => ({ ...each, role: roles.get(each.name) ?? each.role })) ?? [];
  const names = columns.map(({ name }) => name);
  const models = [...new Set([...(result?.models ?? []), ...roles.keys()])]
    .filter((name) => preview && !names.includes(name) && !absent.includes(name))
    .sort();

  function onRole(name: string, role: ChosenRole): void {
    // The columns that the reader found for itself still tell the series apart.
    const others =
      role === "series" ? columns.filter((each) => each.role === role).map((each) => each.name) : [];
    onSession(withRole(session, [...others, name], role), `${ROLES[role]}: ${name}`);
  }

  return (
    <section class="card" aria-labelledby="files">
      <Heading {...props} />
      {preview && (
        <Sheet
          label="The first rows"
          excerpt={{ ...preview, columns }}
          roles={CHOSEN_ROLES.filter((role) => !truth || role !== "outcome")}
          onRole={onRole}
        />
      )}
      {models.length > 0 && (
        <details class="models">
          <summary>The roles of the {formatCount(models.length, "model")}</summary>
          {models.slice(0, MOST_MODELS).map((name) => (
            <div key={name}>
              {name}{" "}
              <RolePicker
                column={{ name, role: roles.get(name) ?? (isClosed ? "ignored" : "expert") }}
                roles={["expert", "compared", "ignored"]}
                onRole={onRole}
              />
            </div>
          ))}
        </details>
      )}
      {result && (
        <p class="note assumed">
          {result.notes.join(" ")} Below, the forecasts that are blended are called experts.
        </p>
      )}
      <ul class="chips" aria-label="What you have set">
        {answersOf(session, absent).map(([phrase, without]) => (
          <li key={phrase}>
            <span>{phrase}</span>
            <button
              type="button"
              aria-label={`Undo: ${phrase}`}
              title="Undo"
              onClick={() => onSession(without, `Undo: ${phrase}`)}
            >
              ×
            </button>
          </li>
        ))}
      </ul>
      <Choices
        session={session}
        used={result?.job.settings}
        columns={names}
        onSetting={(name, value) =>
          onSession(withSetting(session, name, value, { columns: names }), phraseOf(name, value))
        }
      />
    </section>
  );
}
