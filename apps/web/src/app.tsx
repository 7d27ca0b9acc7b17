import type { JSX } from "preact";
import { version } from "../../cli/package.json";
import { BlendScreen } from "./blend/screen.tsx";
import { LearnScreen } from "./learn/screen.tsx";
import { PlayScreen } from "./play/screen.tsx";
import { type Addressed, hashOf, useAddress } from "./use-address.ts";

const SCREENS = { blend: "Blend", learn: "Cost of learning", play: "Regret game" };

export function App(): JSX.Element {
  const { screen, queries, onQuery } = useAddress();
  const current = Object.hasOwn(SCREENS, screen) ? screen : "blend";
  const addressed = (name: string): Addressed => ({
    shown: name === current,
    query: queries[name] ?? "",
    onQuery,
  });
  return (
    <>
      <header class="masthead">
        <span class="brand">
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <rect width="24" height="24" rx="6" />
            <path d="M5 7c6 0 5 5 9 5M5 17c6 0 5-5 9-5M5 12h14" />
          </svg>
          noregret
        </span>
        <nav aria-label="Tools">
          {Object.entries(SCREENS).map(([name, label]) => (
            <a
              key={name}
              href={hashOf(name, queries[name])}
              aria-current={name === current ? "page" : undefined}
            >
              {label}
            </a>
          ))}
        </nav>
      </header>
      <BlendScreen shown={current === "blend"} />
      <LearnScreen {...addressed("learn")} />
      {current === "play" && <PlayScreen {...addressed("play")} />}
      <footer>noregret {version}. This page works offline, and sends nothing anywhere.</footer>
    </>
  );
}
