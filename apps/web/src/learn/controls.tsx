import { formatNumber } from "@noregret/report";
import type { JSX } from "preact";
import { Field, type Option, Select } from "../parts/fields.tsx";
import { exampleOf } from "./address.ts";
import { EXAMPLES } from "./examples.ts";
import {
  BELIEFS,
  beliefsAbout,
  chosen,
  DIALS,
  type Dial,
  dialsOf,
  type Fitted,
  type Form,
  HORIZONS,
  PAYOFFS,
  TRUTHS,
} from "./form.ts";

function Slider({
  label,
  stops,
  value,
  onChange,
}: Dial & { value: number; onChange(value: number): void }): JSX.Element {
  const place = stops.findIndex((stop) => stop >= value);
  const text = formatNumber(value, 7);
  return (
    <Field label={label}>
      {(control) => (
        <div class="slider">
          <input
            {...control}
            type="range"
            max={stops.length - 1}
            value={place < 0 ? stops.length - 1 : place}
            aria-valuetext={text}
            onInput={({ currentTarget }) => onChange(stops[currentTarget.valueAsNumber])}
          />
          <b>{text}</b>
        </div>
      )}
    </Field>
  );
}

const optionsOf = (table: Record<string, { label: string }>, names = Object.keys(table)): Option[] =>
  names.map((name) => [name, table[name].label]);

interface ControlsProps extends Fitted {
  onChoice(fitted: Fitted): void;
  onDials(form: Form): void;
}

/** The lists of truths, beliefs and payoffs, and the sliders of those that are chosen. */
export function Controls({ form, changes, onChoice, onDials }: ControlsProps): JSX.Element {
  function choose(
    part: Exclude<keyof Form, "dials">,
    label: string,
    options: Option[],
    hint?: string,
  ): JSX.Element {
    const onChange = (choice: string): void => onChoice(chosen(form, part, choice));
    return <Select label={label} hint={hint} options={options} value={form[part]} onChange={onChange} />;
  }
  const example = exampleOf(form);
  return (
    <div class="controls">
      <div class="card">
        <Select
          label="An example from the paper"
          options={example ? optionsOf(EXAMPLES) : [["", "None: your own case"], ...optionsOf(EXAMPLES)]}
          value={example ?? ""}
          onChange={(name) => onChoice({ form: EXAMPLES[name].form, changes: [] })}
        />
        {choose("truth", "The truth", optionsOf(TRUTHS), TRUTHS[form.truth].about)}
        <p class="aside" role="status">
          {changes.join(" ")}
        </p>
        {choose(
          "belief",
          "The belief",
          optionsOf(BELIEFS, beliefsAbout(form.truth)),
          BELIEFS[form.belief].about,
        )}
        {choose("payoff", "The payoff", Object.entries(PAYOFFS))}
        {choose("horizon", "Counted as", Object.entries(HORIZONS))}
      </div>
      <div class="card dials">
        {dialsOf(form).map((name) => (
          <Slider
            key={name}
            {...DIALS[name]}
            value={form.dials[name]}
            onChange={(value) => onDials({ ...form, dials: { ...form.dials, [name]: value } })}
          />
        ))}
      </div>
    </div>
  );
}
