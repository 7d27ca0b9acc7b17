import { ruleOver } from "../../../learners/combinators/committee.ts";
import { rowStart } from "../../../learners/normal-equations.ts";
import type { Recipe } from "../../../learners/recipe.ts";
import type { RecordLayout } from "../../../memory/fields.ts";
import type { RecordLayouts, Snapshot } from "../../../memory/keyed.ts";
import { numberOf } from "./schema.ts";

// Format 1 nested each learner's private fields in the order of its members. Here they get their names.

/** A part of a saved learner. Its checksum has been verified, so it has the shape that its recipe gave it. */
type Saved = { [name: string]: Saved } & Saved[];

type Named = [name: string, values: number[]][];

function fields(path: string, saved: object): Named {
  return Object.entries(saved).map(([name, value]) => [path + name, [value].flat().map(numberOf)]);
}

/** Format 1 kept rows of the intercept, the experts and then the target. Now the target comes first, in a triangle. */
function correction(path: string, { equations, ...rest }: Saved): Named {
  const count = Math.min(rest.slot.length, 20);
  const stride = 2 * Math.ceil((count + 2) / 2);
  const used = Math.min(Number(rest.used), count);
  const sums = new Array(rowStart(count + 2)).fill(0);
  for (let i = 0; i <= used; i++) {
    sums[rowStart(i + 1)] = equations[i * stride + used + 1];
    for (let j = 0; j <= i; j++) sums[rowStart(i + 1) + j + 1] = equations[j * stride + i];
  }
  return fields(path, { ...rest, sums });
}

/** Format 1 kept full rows, each followed by its right-hand side. Now the triangle is packed by columns. */
function ridge(path: string, { system, ...rest }: Saved): Named {
  const count = rest.prior.length;
  const indices = Array.from({ length: count }, (_, k) => k);
  const triangle = indices.flatMap((j) => indices.slice(0, j + 1).map((i) => system[i * (count + 1) + j]));
  return fields(path, { ...rest, triangle, right: indices.map((i) => system[i * (count + 1) + count]) });
}

function topOf(path: string, members: Recipe[]): string {
  return `${path}${ruleOver(members.map(({ name }) => name))}/`;
}

function mixture(path: string, { rule, unbounded }: Saved): Named {
  return fields(path, { ...rule, unbounded });
}

function learner({ use, of = [] }: Recipe, path: string, saved: Saved, steps: Map<number, Named>): Named {
  switch (use) {
    case "mean":
    case "median":
      return [];
    case "pooled":
    case "forgetting":
      return learner(of[0], path, saved, steps);
    case "guard":
      return learner(of[0], path, saved.learner, steps);
    case "stack":
      return [
        ...mixture(topOf(path, of), saved.top),
        ...of.flatMap((member, m) => learner(member, `${path}${member.name}/`, saved.members[m], steps)),
        ...fields(path, saved.totals),
      ];
    case "per-step":
      for (const each of saved.steps) steps.set(Number(each.step), learner(of[0], path, each.learner, steps));
      return [];
    case "recent-loss":
      return fields(path, saved);
    case "correction":
      return correction(path, saved);
    case "ridge":
      return ridge(path, saved);
    case "aggregating":
      return [...mixture(path, saved.mixture), ...fields(path, saved.counts)];
    default:
      return mixture(path, saved);
  }
}

/**
 * The guard of format 1 knew only its largest miss. Taken as the mean miss, that errs on the side of setting nothing
 * aside, until it fades.
 */
function guard({ outcomes }: Saved): Named {
  if (!outcomes) return [];
  const [largest, count] = [Number(outcomes.largest), Math.min(Number(outcomes.rounds), 30)];
  return [
    ...fields("guard/", { largestMiss: largest }),
    ...fields("guard/miss/", { sum: largest * count, count }),
  ];
}

export interface Migrated {
  layouts: RecordLayouts;
  memory: Snapshot;
}

function migrated(own: Named, steps: Map<number, Named>): Migrated {
  const layoutOf = (named: Named = []): RecordLayout => named.map(([name, values]) => [name, values.length]);
  const numbers = (named: Named): number[] => named.flatMap(([, values]) => values);
  return {
    layouts: { own: layoutOf(own), steps: layoutOf([...steps.values()][0]) },
    memory: {
      own: Float64Array.from(numbers(own)),
      steps: Float64Array.from([...steps].flatMap(([step, named]) => [step, ...numbers(named)])),
    },
  };
}

/** The memory of a forecaster of format 1. In a pool it is the panel's, but for a guard, which each series now has. */
export function migrateMemory(recipe: Recipe, forecaster: unknown): Record<"panel" | "series", Migrated> {
  const saved = forecaster as Saved;
  const steps = new Map<number, Named>();
  const learned = [...learner(recipe, "", saved.learner, steps), ...fields("account/", saved.account)];
  const guarded = guard(saved.learner ?? {});
  return recipe.use === "pooled"
    ? { panel: migrated(learned, steps), series: migrated(guarded, new Map()) }
    : { panel: migrated([], new Map()), series: migrated([...learned, ...guarded], steps) };
}

/** A ticket in the order of {@link ticketLayout}. Format 1 ended a guarded one with a distance and a centre. */
export function migrateTicket({ use, of }: Recipe, ticket: number[], width: number): number[] {
  if (use === "pooled" && of) return migrateTicket(of[0], ticket, width);
  if (use !== "guard") return ticket;
  // A forecast was gross beyond 30 times that distance, which is 10 times this yardstick.
  return [...ticket.slice(0, -2), ...ticket.slice(0, width), Number.NaN, 3 * ticket[ticket.length - 2]];
}

/** The names of the numbers on a ticket of format 1. */
export function ticketLayout({ use, of = [] }: Recipe, width: number, path = ""): RecordLayout {
  const members = of.flatMap((member) =>
    ticketLayout(member, width, use === "stack" ? `${path}${member.name}/` : path),
  );
  if (use === "stack") return [[`${topOf(path, of)}forecast`, width], ...members];
  if (use === "guard")
    return [
      ...members,
      [`${path}guard/forecast`, width],
      [`${path}guard/latest`, 1],
      [`${path}guard/yardstick`, 1],
    ];
  if (of.length > 0) return members;
  return use === "aggregating"
    ? [
        [`${path}forecast`, width],
        [`${path}learned`, 1],
      ]
    : [[`${path}forecast`, width]];
}
