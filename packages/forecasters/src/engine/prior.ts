import { InputError, requirePositive } from "@noregret/core";

/** Prior masses by expert's name, on any scale. An expert who is left out has their mean. */
export type Prior = Readonly<Record<string, number>>;

/** The prior of the named experts, scaled so that its given masses average 1. */
export function resolvePrior(names: readonly string[], prior: Prior = {}): Float64Array {
  const given = new Map(Object.entries(prior));
  let total = 0;
  for (const [name, mass] of given) total += requirePositive(mass, `The prior of ${JSON.stringify(name)}`);
  return Float64Array.from(names, (name) => {
    const mass = given.get(name);
    const scaled = mass === undefined ? 1 : (mass / total) * given.size;
    if (scaled >= 1e-30) return scaled;
    throw new InputError(
      `The prior of ${JSON.stringify(name)} is under 1e-30 of the mean. Raise it, or leave the expert out.`,
    );
  });
}

/** A prior for a name that is no expert's is most likely a typo. */
export function requireKnownPrior(names: readonly string[], prior: Prior = {}): void {
  const stranger = Object.keys(prior).find((name) => !names.includes(name));
  if (stranger !== undefined)
    throw new InputError(`The prior names ${JSON.stringify(stranger)}, who is not an expert.`);
}
