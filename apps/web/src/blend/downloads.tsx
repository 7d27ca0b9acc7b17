import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Problem } from "../problem.ts";
import type { Runner } from "../runner.ts";
import { save } from "../save.ts";
import { inWords } from "../words.ts";

const DOWNLOADS = {
  "blend.xlsx": "Download for Excel",
  "blend.csv": "Download CSV",
  "report.html": "Download the report",
};

/** The outputs of the blend that the runner's worker holds. One that is asked for while a blend runs waits for it. */
export function Downloads({ runner, isStale }: { runner: Runner; isStale: boolean }): JSX.Element {
  const [making, setMaking] = useState<readonly string[]>([]);
  const [problem, setProblem] = useState<Problem>();
  const [next] = making;
  useEffect(() => {
    if (isStale) return setProblem(undefined);
    if (next === undefined) return;
    let isLatest = true;
    runner
      .call("download", next)
      .then((content) => isLatest && save(next, content), setProblem)
      .then(() => isLatest && setMaking((names) => names.slice(1)));
    return () => {
      isLatest = false;
    };
  }, [runner, next, isStale]);
  return (
    <>
      <div class="buttons downloads">
        {Object.entries(DOWNLOADS).map(([name, label], place) => (
          <button
            key={name}
            type="button"
            class={place === 0 ? "primary" : undefined}
            onClick={() => setMaking([...new Set([...making, name])])}
          >
            {making.includes(name) ? "Preparing…" : label}
          </button>
        ))}
      </div>
      {problem && (
        <p class="bad" role="alert">
          {inWords(problem.description)}
        </p>
      )}
    </>
  );
}
