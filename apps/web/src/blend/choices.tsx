import { GROUPS, JOB_SETTINGS } from "@noregret/jobs/portable";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Field, type Option, Select } from "../parts/fields.tsx";
import { BY_ROLE, capitalised, LOSSES, labelOf, SETTINGS } from "../words.ts";
import { Control } from "./control.tsx";
import { type Settings, settingsOf } from "./derive.ts";
import { holdersOf, type Session, type Values } from "./session.ts";

interface ChoicesProps {
  session: Session;
  /** The settings of the last blend. */
  used?: Settings;
  columns: readonly string[];
  onSetting(name: string, value: unknown): void;
}

/** The settings that are always in view. */
export const MAIN_CHOICES = ["loss", "level", "cost", "leadTime", "addUp"];

/** Settings that have their controls elsewhere, and those of hubs, threads and saved states, which the page lacks. */
const ELSEWHERE = [...MAIN_CHOICES, ...BY_ROLE, "experts", "ignore", "compare", "modelId", "jobs", "dryRun"];

const LEVELS: Option[] = [
  ["", "None"],
  ...["50", "80", "90", "95", "99", "80,95"].map(
    (levels): Option => [levels, `${levels.replace(",", "% and ")}%`],
  ),
];

/** Where a setting's own help speaks of the command line. */
const HINTS: Record<string, string> = {
  leadTime: "To order for several steps at once.",
  addUp: "If some series are totals of others.",
  quantiles: "Levels between 0 and 1, such as 0.05, 0.5, 0.95.",
  target: "In a table with several targets, the one to blend.",
  missing: 'Such as -999, -888. Put one that holds a comma in double quotes: "-999,0".',
};

const COSTS = [
  ["Cost of one too few", "Such as the profit on a lost sale."],
  ["Cost of one too many", "Such as the price of a wasted unit."],
];

/** The two costs, which count once both are given. */
function Costs({ cost, onChange }: { cost: Settings["cost"]; onChange(cost?: number[]): void }): JSX.Element {
  const [typed, setTyped] = useState(cost?.map(String) ?? ["", ""]);
  // An answer that is taken back changes the costs from outside.
  useLayoutEffect(
    () =>
      setTyped((texts) => cost?.map(String) ?? (texts.every((text) => Number(text) > 0) ? ["", ""] : texts)),
    [cost],
  );
  function commit(texts: string[]): void {
    const next = texts.every((text) => Number(text) > 0) ? texts.map(Number) : undefined;
    if (String(next) !== String(cost)) onChange(next);
  }
  const errorAt = (place: number): string | undefined =>
    typed[place] !== "" && !(Number(typed[place]) > 0) ? "It must be above 0." : undefined;
  return (
    <>
      {COSTS.map(([label, hint], place) => (
        <Field
          key={label}
          label={label}
          error={errorAt(place)}
          hint={!typed[place] && typed[1 - place] ? "Give this too, to get a quantity to order." : hint}
        >
          {(control) => (
            <input
              {...control}
              type="number"
              min={0}
              step="any"
              placeholder="optional"
              onInput={({ currentTarget }) => setTyped(typed.with(place, currentTarget.value))}
              onChange={({ currentTarget }) => commit(typed.with(place, currentTarget.value))}
              value={typed[place]}
            />
          )}
        </Field>
      ))}
    </>
  );
}

function MoreSettings({ session, columns, onSetting }: ChoicesProps): JSX.Element {
  const { answers, truth } = session;
  const values: Values = { block: holdersOf(session, "block")[0], ...truth?.answers, ...answers };
  const offered = Object.keys(JOB_SETTINGS.blend).filter(
    (name) =>
      !ELSEWHERE.includes(name) &&
      (truth || !name.startsWith("truth")) &&
      !/^(file|path)$/.test(SETTINGS[name].argument ?? ""),
  );
  const groups = GROUPS.map((group) => ({
    group,
    names: offered.filter((name) => SETTINGS[name].group === group),
  }));
  return (
    <details class="more">
      <summary>More settings</summary>
      {groups
        .filter(({ names }) => names.length > 0)
        .map(({ group, names }) => (
          <div key={group}>
            <h3>{group}</h3>
            <div class="fields">
              {names.map((name) => (
                <Control
                  key={name}
                  name={name}
                  value={values[name]}
                  hint={HINTS[name] ?? `${capitalised(SETTINGS[name].help)}.`}
                  columns={columns}
                  onChange={(value) => onSetting(name, value)}
                />
              ))}
            </div>
          </div>
        ))}
    </details>
  );
}

export function Choices(props: ChoicesProps): JSX.Element {
  const { session, used, onSetting } = props;
  const settings = settingsOf(session);
  const hasNoInterval = session.answers.level === undefined && used !== undefined && !used.level;
  return (
    <>
      <div class="fields main">
        <Select
          label={labelOf("loss")}
          hint="Squared error minds big misses most."
          options={LOSSES}
          value={settings.loss ?? ""}
          onChange={(loss) => onSetting("loss", loss || undefined)}
        />
        <Select
          label={labelOf("level")}
          hint={hasNoInterval ? "These forecasts give none." : "How often it should hold the outcome."}
          options={LEVELS}
          value={hasNoInterval ? "" : (settings.level?.join() ?? "")}
          onChange={(levels) => onSetting("level", levels ? levels.split(",").map(Number) : [])}
        />
        <Costs cost={settings.cost} onChange={(cost) => onSetting("cost", cost)} />
        {(["leadTime", "addUp"] as const).map((name) => (
          <Control
            key={name}
            name={name}
            value={settings[name]}
            hint={HINTS[name]}
            onChange={(value) => onSetting(name, value)}
          />
        ))}
      </div>
      <MoreSettings {...props} />
    </>
  );
}
