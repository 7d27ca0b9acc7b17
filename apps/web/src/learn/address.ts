import { EXAMPLES } from "./examples.ts";
import {
  BELIEFS,
  DIALS,
  type Dials,
  dialsOf,
  FIRST_FORM,
  type Fitted,
  type Form,
  HORIZONS,
  PAYOFFS,
  TRUTHS,
  withFittingBelief,
} from "./form.ts";

const LISTS = { truth: TRUTHS, belief: BELIEFS, payoff: PAYOFFS, horizon: HORIZONS };

/** A form as the query of an address. A slider that is out of sight is kept if it has been moved. */
export function queryOf(form: Form): string {
  const { dials, ...choices } = form;
  const kept = (Object.keys(dials) as (keyof Dials)[]).filter(
    (name) => dialsOf(form).includes(name) || dials[name] !== FIRST_FORM.dials[name],
  );
  return String(
    new URLSearchParams([...Object.entries(choices), ...kept.map((name) => [name, String(dials[name])])]),
  );
}

/** The example that a form stands for, if any. */
export function exampleOf(form: Form): string | undefined {
  return Object.keys(EXAMPLES).find((name) => queryOf(EXAMPLES[name].form) === queryOf(form));
}

function isOffered(name: keyof Dials, value: number): boolean {
  const examples = Object.values(EXAMPLES).map(({ form }) => form.dials[name]);
  const offered = [...DIALS[name].stops, ...examples];
  return (
    value >= Math.min(...offered) && value <= Math.max(...offered) && (name !== "steps" || value % 1 === 0)
  );
}

/** The form that a query describes. Whatever the page does not offer is left as on the first form, and reported. */
export function formOf(query: string): Fitted {
  const given = { ...FIRST_FORM, dials: { ...FIRST_FORM.dials } };
  const refused: string[] = [];
  for (const [name, text] of new URLSearchParams(query)) {
    if (Object.hasOwn(LISTS, name) && Object.hasOwn(LISTS[name as keyof typeof LISTS], text))
      Object.assign(given, { [name]: text });
    else if (Object.hasOwn(DIALS, name) && isOffered(name as keyof Dials, Number(text)))
      given.dials[name as keyof Dials] = Number(text);
    else refused.push(`The address asks for “${name}=${text}”, which this page does not offer.`);
  }
  const { form, changes } = withFittingBelief(given);
  return { form, changes: [...refused, ...changes] };
}
