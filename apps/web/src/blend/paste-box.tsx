import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Field, focus } from "../parts/fields.tsx";
import { pasted } from "./use-files.ts";

export function PasteBox({ onFiles }: { onFiles(files: File[]): void }): JSX.Element {
  const [text, setText] = useState("");
  return (
    <div class="paste">
      <Field
        label="Cells from a spreadsheet"
        hint="Copy them with their row of headings, and paste them here."
      >
        {(control) => (
          <textarea
            {...control}
            rows={5}
            wrap="off"
            ref={focus}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
        )}
      </Field>
      <button type="button" class="primary" disabled={!text.trim()} onClick={() => onFiles([pasted(text)])}>
        Blend these cells
      </button>
    </div>
  );
}
