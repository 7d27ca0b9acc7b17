import { safeText } from "@noregret/report";
import type { BlendPanelName, Panel } from "@noregret/report/html";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { CommandLine } from "../parts/command-line.tsx";
import { PanelView } from "../parts/panel.tsx";
import type { Problem } from "../problem.ts";
import type { Runner } from "../runner.ts";
import { save } from "../save.ts";
import { inWords } from "../words.ts";
import type { Result } from "../worker/blend.ts";
import type { CompareSettings } from "../worker/compare.ts";
import { Comparison } from "./comparison.tsx";
import { Downloads } from "./downloads.tsx";
import { SeriesPicker } from "./series-picker.tsx";
import { UNSAVED } from "./use-files.ts";

const TABS = {
  forecasts: "Forecasts",
  models: "Weights and scores",
  comparison: "Compare models",
  details: "Checks",
};

/** What the user has chosen to look at. */
interface View {
  tab: keyof typeof TABS;
  /** Empty for all series. */
  series: string;
  comparing: CompareSettings;
}

export const FIRST_VIEW: View = { tab: "forecasts", series: "", comparing: {} };

interface Blended {
  result: Result;
  runner: Runner;
  /** Another blend is running, so the worker no longer holds this one. */
  isStale: boolean;
}

interface Drawn {
  panel?: Panel;
  problem?: Problem;
  isBusy?: boolean;
}

/** A panel of the report. Those that do not come with the result are drawn by the worker when they are asked for. */
function usePanel({ result, runner, isStale }: Blended, name: BlendPanelName, series?: string): Drawn {
  const [drawn, setDrawn] = useState<Drawn & { result?: Result; key?: string }>({});
  const atHand =
    series === undefined && (name === "finding" || name === "forecasts") ? result[name] : undefined;
  const key = JSON.stringify([name, series]);
  useEffect(() => {
    if (atHand) return setDrawn({ panel: atHand });
    if (isStale) return;
    let isLatest = true;
    runner.call("panel", { name, series }).then(
      (panel) => isLatest && setDrawn({ panel, result, key }),
      (problem) => isLatest && setDrawn({ problem, result, key }),
    );
    return () => {
      isLatest = false;
    };
  }, [runner, result, name, series, key, atHand, isStale]);
  return atHand ? { panel: atHand } : { ...drawn, isBusy: drawn.result !== result || drawn.key !== key };
}

function Report({
  name,
  series,
  ...blended
}: Blended & { name: BlendPanelName; series?: string }): JSX.Element {
  const { panel, problem, isBusy } = usePanel(blended, name, series);
  return (
    <div aria-busy={isBusy}>
      {panel && <PanelView panel={panel} />}
      {problem && <p role="alert">{inWords(problem.description)}</p>}
    </div>
  );
}

function Command({ result: { job, command }, isStale }: Blended): JSX.Element {
  const unsaved = [...job.files, ...(job.truth ? [job.truth] : [])].filter(
    ({ type }) => type === UNSAVED.type,
  );
  return (
    <CommandLine command={command} isStale={isStale}>
      Run it in the folder that holds your file. It suits a job that you repeat, and larger files.{" "}
      {unsaved.map((file) => (
        <button key={file.name} type="button" class="link" onClick={() => save(file.name, file)}>
          Save this table as {file.name}
        </button>
      ))}
    </CommandLine>
  );
}

/** The finding, the downloads, and the rest under tabs. */
export function Results({
  view,
  onView,
  ...blended
}: Blended & { view: View; onView(view: View): void }): JSX.Element {
  const { result } = blended;
  const { tab } = view;
  // The other tabs are about all series together.
  const series = tab === "forecasts" && result.series.includes(view.series) ? view.series : undefined;
  return (
    <div class="results">
      {result.series.length > 0 && (
        <p class="kicker">{series === undefined ? "All series together" : `Only ${safeText(series)}`}</p>
      )}
      <Report {...blended} name="finding" series={series} />
      <Downloads {...blended} />
      <nav class="tabs" aria-label="Results">
        {(Object.keys(TABS) as View["tab"][]).map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === tab}
            onClick={() => onView({ ...view, tab: name })}
          >
            {TABS[name]}
          </button>
        ))}
      </nav>
      {tab === "forecasts" && result.series.length > 0 && (
        <div class="fields">
          <SeriesPicker
            names={result.series}
            picked={view.series}
            onPick={(name) => onView({ ...view, series: name })}
          />
        </div>
      )}
      {tab === "forecasts" && !result.looksAhead && (
        <p class="note ahead">
          Every row already has its outcome. To get the next forecasts, add rows for them and leave their
          outcomes empty, or drop a file of them on this page.
        </p>
      )}
      {tab === "comparison" ? (
        <Comparison
          job={result.job}
          own={view.comparing}
          onOwn={(comparing) => onView({ ...view, comparing })}
        />
      ) : (
        <div class="tab">
          <Report {...blended} name={tab} series={series} />
          <Command {...blended} />
        </div>
      )}
    </div>
  );
}
