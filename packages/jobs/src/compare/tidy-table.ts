import type { Scoreboard, Standing } from "@noregret/forecasters";
import type { TableComparison } from "@noregret/report";
import { type OutputCell, type OutputTable, tableOf } from "@noregret/tables/portable";

function overrideLines(overrides: Standing["overrides"]): Record<string, number | null> {
  if (!overrides) return {};
  const { valueAdded, helped, up, down, blend } = overrides;
  const sides = Object.entries({ up, down }).flatMap(([side, own]) =>
    own
      ? [
          [`rounds_${side}`, own.rounds],
          [`helped_${side}`, own.helped],
          [`value_added_${side}`, own.valueAdded],
        ]
      : [],
  );
  const blends = Object.entries({ ...blend.metrics, mean_loss: blend.meanLoss }).map(([name, value]) => [
    `blend_${name}`,
    value,
  ]);
  return { value_added: valueAdded, helped, ...Object.fromEntries([...sides, ...blends]) };
}

/** A line for each target, group, forecaster and metric. The scores of all the rounds have no group. */
export function tidyTable(comparisons: readonly TableComparison[]): OutputTable {
  const names = ["target", "group", "name", "kind", "rounds", "metric", "value"];
  const columns = names.map((): OutputCell[] => []);
  const add = (lead: OutputCell[], values: Record<string, number | null>): void => {
    for (const entry of Object.entries(values))
      for (const [column, cell] of [...lead, ...entry].entries()) columns[column].push(cell);
  };
  for (const { name: target = null, groups = [], dropped = [], ...whole } of comparisons) {
    const addBoard = (group: string | null, { forecasters }: Scoreboard): void => {
      for (const {
        name,
        kind,
        rounds,
        meanLoss,
        relativeSkill,
        amongBest,
        metrics,
        overrides,
      } of forecasters) {
        const ranking = { mean_loss: meanLoss, relative_skill: relativeSkill, among_best: Number(amongBest) };
        add([target, group, name, kind, rounds], { ...metrics, ...ranking, ...overrideLines(overrides) });
      }
    };
    addBoard(null, whole);
    for (const { name, rounds, change, interval } of dropped) {
      const [low = null, high = null] = interval ?? [];
      add([target, null, name, "expert", rounds], {
        drop_change: change,
        drop_change_low: low,
        drop_change_high: high,
      });
    }
    for (const group of groups) addBoard(group.key || "(blank)", group);
  }
  const isUsed = (column: number): boolean => columns[column].some((cell) => cell !== null);
  return tableOf(
    Object.fromEntries(names.flatMap((name, column) => (isUsed(column) ? [[name, columns[column]]] : []))),
  );
}
