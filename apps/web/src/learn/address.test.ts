import { expect, test } from "vitest";
import { exampleOf, formOf, queryOf } from "./address.ts";
import { EXAMPLES } from "./examples.ts";
import { FIRST_FORM } from "./form.ts";

test.each(Object.entries(EXAMPLES))("the address of %s brings it back", (name, { form }) => {
  expect(formOf(queryOf(form))).toEqual({ form, changes: [] });
  expect(exampleOf(formOf(queryOf(form)).form)).toBe(name);
});

test.each(["truth=constructor", "heads=2", "heads=", "steps=1e12", "steps=10.5", "dials=1"])(
  "%s is left out of the form, with a word to the user",
  (query) => {
    expect(formOf(query)).toEqual({ form: FIRST_FORM, changes: [expect.stringContaining(query)] });
  },
);
