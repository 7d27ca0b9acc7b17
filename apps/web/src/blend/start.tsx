import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import example from "../../../../examples/seattle.csv";
import { MOST } from "../limits.ts";
import { FileButton } from "../parts/fields.tsx";
import { PasteBox } from "./paste-box.tsx";
import { UNSAVED } from "./use-files.ts";

const SKETCH = [
  ["date", "actual", "model A", "model B", "planner"],
  ["2024-05-01", "120", "114", "131", "125"],
  ["2024-05-02", "135", "128", "140", "130"],
  ["2024-05-03", "", "133", "142", "140"],
];

export const EXAMPLE = new File([example], "seattle.csv", UNSAVED);

/** The first screen. */
export function Start({
  onFiles,
  onExample,
  children,
}: {
  onFiles(files: File[]): void;
  onExample(): void;
  children: ComponentChildren;
}): JSX.Element {
  const [isPasting, setPasting] = useState(false);
  const [headings, ...rows] = SKETCH;
  return (
    <div class="start">
      <h1>Turn several forecasts into one</h1>
      <p class="lead">
        Give it your past forecasts and what really happened. It learns which to trust, blends the next ones
        with an interval, and tells you whether the blend beats a plain average.
      </p>
      <div class="drop">
        <h2>Drop a file here</h2>
        <p class="note">
          Excel (xlsx), CSV, Parquet or JSON, up to {MOST.megabytes} MB. It never leaves your computer.
        </p>
        <div class="buttons">
          <FileButton primary multiple onFiles={onFiles}>
            Choose a file
          </FileButton>
          <button type="button" aria-expanded={isPasting} onClick={() => setPasting(!isPasting)}>
            Paste cells
          </button>
          <button type="button" onClick={onExample}>
            Try the example
          </button>
        </div>
        {isPasting && <PasteBox onFiles={onFiles} />}
        {children}
      </div>
      <div class="sketch">
        <div>
          <h2>What the table needs</h2>
          <p class="note">
            A row for each date, a column for what happened, and a column for each forecast. Leave what
            happened empty where you want a blend for the future. If anything is unclear, the page will ask.
          </p>
        </div>
        <div class="sheet">
          <table aria-label="A table that can be blended">
            <thead>
              <tr>
                {headings.map((heading) => (
                  <th scope="col" key={heading}>
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((cells) => (
                <tr key={cells[0]}>
                  {cells.map((cell) => (
                    <td key={cell}>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
    </div>
  );
}
