import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { CommandLine } from "../parts/command-line.tsx";
import { type Option, Select } from "../parts/fields.tsx";
import { PanelView } from "../parts/panel.tsx";
import { Status } from "../parts/status.tsx";
import { useRunner, useTask } from "../use-task.ts";
import { inWords, labelOf } from "../words.ts";
import type { Job } from "../worker/blend.ts";
import type { CompareSettings } from "../worker/compare.ts";
import { Control } from "./control.tsx";

const BREAKDOWNS: Option[] = [
  ["", "Nothing"],
  ["series", "Series"],
  ["horizon", "Horizon"],
  ["hour", "Hour of the day"],
  ["weekday", "Day of the week"],
  ["month", "Month"],
];

const MEASURES: Option[] = [
  ["", "The usual ones"],
  ["mae,rmse,bias", "In the outcome's units"],
  ["mape,smape,wape", "As percentages"],
  ["mase,rmsse", "Against a naive forecast"],
];

interface ComparisonProps {
  job: Job;
  own: CompareSettings;
  onOwn(own: CompareSettings): void;
}

/** Every model beside the blend. It has a worker of its own, so that cancelling it leaves the blend as it is. */
export function Comparison({ job, own, onOwn }: ComparisonProps): JSX.Element {
  const task = useTask(
    useRunner(),
    "compare",
    useMemo(() => ({ job, own }), [job, own]),
  );
  return (
    <>
      <div class="fields">
        <Select
          label={labelOf("metrics")}
          options={MEASURES}
          value={own.metrics?.join() ?? ""}
          onChange={(names) => onOwn({ ...own, metrics: names ? names.split(",") : undefined })}
        />
        <Select
          label={labelOf("by")}
          options={BREAKDOWNS}
          value={own.by ?? ""}
          onChange={(by) => onOwn({ ...own, by: by || undefined })}
        />
        <Control
          name="dropEach"
          value={own.dropEach}
          onChange={(on) => onOwn({ ...own, dropEach: on ? true : undefined })}
        />
      </div>
      <p class="note">
        Your blend appears as “{job.settings.rule ?? "auto"} (rule)”, beside your models and their plain mean
        and median.
      </p>
      <Status task={task} />
      <div class="tab" aria-busy={Boolean(task.progress || task.cancelled)}>
        {task.problem && (
          <p class="card question" role="alert">
            {inWords(task.problem.description)}
          </p>
        )}
        {task.value && <PanelView panel={task.value.panel} />}
        {task.value && <CommandLine command={task.value.command} />}
      </div>
    </>
  );
}
