import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

/** A value, and what it is called. */
export type Option = readonly [value: string, label: string];

/** As a `ref`, it gives an element the focus when it appears. */
export function focus(element: HTMLElement | null): void {
  element?.focus();
}

interface FieldProps {
  label: string;
  hint?: string;
  error?: string;
  children(control: { id: string; "aria-describedby": string; "aria-invalid": boolean }): ComponentChildren;
}

/** A control under its label, with a hint or an error below. */
export function Field({ label, hint, error, children }: FieldProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": `${id}-hint`, "aria-invalid": Boolean(error) })}
      <small id={`${id}-hint`} class={error && "bad"} role={error ? "alert" : undefined}>
        {error ?? hint}
      </small>
    </div>
  );
}

interface SelectProps extends Pick<FieldProps, "label" | "hint"> {
  options: readonly Option[];
  value: string;
  onChange(value: string): void;
}

export function Select({ options, value, onChange, ...field }: SelectProps): JSX.Element {
  const isListed = options.some(([each]) => each === value);
  return (
    <Field {...field}>
      {(control) => (
        <select {...control} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
          {[...options, ...(isListed ? [] : [[value, value]])].map(([each, label]) => (
            <option key={each} value={each}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface FileButtonProps {
  primary?: boolean;
  multiple?: boolean;
  onFiles(files: File[]): void;
  children: string;
}

export function FileButton({ primary, multiple, onFiles, children }: FileButtonProps): JSX.Element {
  return (
    <label class={primary ? "button primary" : "button"}>
      {children}
      <input
        type="file"
        class="unseen"
        multiple={multiple}
        onChange={({ currentTarget: input }) => {
          if (input.files?.length) onFiles([...input.files]);
          // So that the same file can be chosen again once it has been mended.
          input.value = "";
        }}
      />
    </label>
  );
}
