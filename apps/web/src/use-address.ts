import { useEffect, useState } from "preact/hooks";

/** What a screen keeps in the address, after the question mark, so that a link or a reload brings it back. */
export interface Addressed {
  shown: boolean;
  query: string;
  /** With `isStep`, the browser's Back button returns to the query before. */
  onQuery(query: string, isStep: boolean): void;
}

interface Address {
  screen: string;
  /** The latest query of each screen, so that a screen is as it was left when the user returns to it. */
  queries: Record<string, string>;
}

/** Browsers limit how often a page may rewrite its address, and a slider would pass that limit. */
const MILLISECONDS_BETWEEN_WRITES = 100;

export const hashOf = (screen: string, query?: string): string => `#${screen}${query ? `?${query}` : ""}`;

function followed(queries: Address["queries"]): Address {
  const [screen, query = ""] = location.hash.slice(1).split("?");
  return { screen, queries: { ...queries, [screen]: query } };
}

/** The screen and the queries that the address holds, and a way to change the query of the screen on show. */
export function useAddress(): Address & Pick<Addressed, "onQuery"> {
  const [address, setAddress] = useState(() => followed({}));
  const { screen, queries } = address;
  useEffect(() => {
    const follow = (): void => setAddress((old) => followed(old.queries));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  useEffect(() => {
    if (screen === "") return;
    const write = (): void => {
      // The user may have followed a link to another screen since, and a late write would take them back.
      if (followed({}).screen === screen) history.replaceState(null, "", hashOf(screen, queries[screen]));
    };
    const timer = setTimeout(write, MILLISECONDS_BETWEEN_WRITES);
    return () => clearTimeout(timer);
  }, [screen, queries]);
  return {
    ...address,
    onQuery(query, isStep) {
      if (isStep) history.pushState(null, "", hashOf(screen, query));
      setAddress({ screen, queries: { ...queries, [screen]: query } });
    },
  };
}
