import { kinds, parseText } from "@noregret/jobs/portable";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Field, type Option, Select } from "../parts/fields.tsx";
import { problemOf } from "../problem.ts";
import { labelOf, SETTINGS } from "../words.ts";

export interface ControlProps {
  name: string;
  value: unknown;
  hint?: string;
  /** What an error offers. Left out, they follow from the kind of setting. */
  choices?: readonly string[];
  columns?: readonly string[];
  /** What a list shows while nothing is chosen. */
  unset?: string;
  onChange(value: unknown): void;
}

/** Offered while typing. Any other name of an encoding will do too. */
const ENCODINGS = [
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "macintosh",
  "shift_jis",
  "gbk",
  "big5",
  "euc-kr",
];

function Typed({ name, value, hint, columns = [], onChange }: ControlProps): JSX.Element {
  const [error, setError] = useState<string>();
  const suggestions =
    name === "block" ? ["day", "week", ...columns] : /encoding$/i.test(name) ? ENCODINGS : [];
  // On the command line each mark of a missing value has a flag of its own, but here they share one field.
  const kind = name === "missing" ? kinds.names() : SETTINGS[name];
  const shown = Array.isArray(value)
    ? value.map((each) => (String(each).includes(",") ? `"${each}"` : each)).join(", ")
    : String(value ?? "");
  const [text, setText] = useState(shown);
  useLayoutEffect(() => {
    setText(shown);
    setError(undefined);
  }, [shown]);
  function commit(input: HTMLInputElement): void {
    let fault: string | undefined;
    try {
      onChange(input.value.trim() === "" ? undefined : parseText<unknown>(kind, input.value.trim()));
    } catch (thrown) {
      fault = problemOf(thrown).description;
    }
    setError(fault);
    input.setCustomValidity(fault ?? "");
  }
  return (
    <Field label={labelOf(name)} hint={hint} error={error}>
      {(control) => (
        <>
          <input
            {...control}
            type="text"
            list={`${control.id}-list`}
            autocapitalize="off"
            spellcheck={false}
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
            onChange={({ currentTarget }) => commit(currentTarget)}
          />
          <datalist id={`${control.id}-list`}>
            {suggestions.map((each) => (
              <option key={each} value={each} />
            ))}
          </datalist>
        </>
      )}
    </Field>
  );
}

/** Several names, in the order in which they were ticked. */
function Ticked({ name, value, hint, choices = [], onChange }: ControlProps): JSX.Element {
  const ticked = [value ?? []].flat();
  return (
    <fieldset class="field ticks">
      <legend>{labelOf(name)}</legend>
      {choices.map((choice) => (
        <label key={choice}>
          <input
            type="checkbox"
            checked={ticked.includes(choice)}
            onChange={({ currentTarget: { checked } }) =>
              onChange(checked ? [...ticked, choice] : ticked.filter((each) => each !== choice))
            }
          />
          {choice}
          {name === "classes" && ticked.includes(choice) && ` = ${ticked.indexOf(choice)}`}
        </label>
      ))}
      <small>{hint}</small>
    </fieldset>
  );
}

/** The control of one setting, which follows from the setting's definition. */
export function Control(props: ControlProps): JSX.Element {
  const { name, value, hint, unset = "Automatic", onChange } = props;
  const { argument, onByDefault = false, choices: fixed } = SETTINGS[name];
  const choices = props.choices ?? fixed;
  if (argument === undefined) {
    return (
      <div class="field ticks">
        <label>
          <input
            type="checkbox"
            checked={Boolean(value ?? onByDefault)}
            onChange={({ currentTarget: { checked } }) =>
              onChange(checked === onByDefault ? undefined : checked)
            }
          />
          {labelOf(name)}
        </label>
        <small>{hint}</small>
      </div>
    );
  }
  if (!choices) return <Typed {...props} />;
  if (argument === "a,b") return <Ticked {...props} choices={choices} />;
  return (
    <Select
      label={labelOf(name)}
      hint={hint}
      options={[["", unset], ...choices.map((choice): Option => [choice, choice])]}
      value={String(value ?? "")}
      onChange={(choice) => onChange(choice || undefined)}
    />
  );
}
