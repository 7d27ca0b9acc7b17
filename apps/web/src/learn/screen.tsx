import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { commandOf } from "../command.ts";
import { CommandLine } from "../parts/command-line.tsx";
import { PanelView } from "../parts/panel.tsx";
import { Status } from "../parts/status.tsx";
import type { Addressed } from "../use-address.ts";
import { useRunner, useTask } from "../use-task.ts";
import { inWords } from "../words.ts";
import { exampleOf, formOf, queryOf } from "./address.ts";
import { Controls } from "./controls.tsx";
import { EXAMPLES } from "./examples.ts";
import { type Fitted, specOf } from "./form.ts";

function commandFor({ n: steps, truth, belief, ...others }: Record<string, unknown>): string {
  const text = (model: unknown): string => (typeof model === "string" ? model : JSON.stringify(model));
  return commandOf("learn", [], { truth: text(truth), belief: text(belief), steps, ...others });
}

export function LearnScreen({ shown, query, onQuery }: Addressed): JSX.Element {
  const { form, changes } = useMemo(() => formOf(query), [query]);
  const [lastChoice, setLastChoice] = useState<Fitted>();
  const example = EXAMPLES[exampleOf(form) ?? ""];
  const spec = useMemo(() => specOf(form), [form]);
  const task = useTask(useRunner(), "learn", shown ? spec : undefined);
  return (
    <main hidden={!shown} class="learn">
      <div class="intro">
        <h2>What does it cost not to know the odds?</h2>
        <p class="note">
          Someone watches a coin and acts on what they believe about it. See how fast their belief nears the
          truth, what they lose meanwhile, and the most that theory says they can lose. The address of this
          page holds your case, so you can send it on.
        </p>
      </div>
      <Controls
        form={form}
        changes={lastChoice && queryOf(lastChoice.form) === query ? lastChoice.changes : changes}
        onChoice={(fitted) => {
          setLastChoice(fitted);
          onQuery(queryOf(fitted.form), true);
        }}
        onDials={(next) => onQuery(queryOf(next), false)}
      />
      <div aria-busy={Boolean(task.progress || task.cancelled)}>
        {example && (
          <p class="aside point">
            <b>{example.label}.</b> {example.point}
          </p>
        )}
        {task.problem && (
          <p class="card question" role="alert">
            {inWords(task.problem.description)}
          </p>
        )}
        {shown && task.value && <PanelView panel={task.value} />}
        {task.value && <CommandLine command={commandFor(spec)} />}
      </div>
      <Status task={task} />
    </main>
  );
}
