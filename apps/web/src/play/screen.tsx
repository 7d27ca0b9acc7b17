import { formatCount } from "@noregret/report";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { commandOf } from "../command.ts";
import { CommandLine } from "../parts/command-line.tsx";
import { type Option, Select } from "../parts/fields.tsx";
import { PanelView } from "../parts/panel.tsx";
import type { Addressed } from "../use-address.ts";
import { useRunner, useTask } from "../use-task.ts";
import type { Game } from "../worker/play.ts";

const ROUNDS = [20, 50, 200];
const SIDES = { H: "Heads", T: "Tails" };

/** Ways to play the rest of a game, each of which gives the next toss from those so far. */
const ENDINGS: Record<string, (tosses: string) => string> = {
  "Take turns": (tosses) => (tosses.endsWith("H") ? "T" : "H"),
  "Always heads": () => "H",
  "Toss a coin": () => (Math.random() < 0.5 ? "H" : "T"),
};

function gameOf(query: string): Game {
  const given = new URLSearchParams(query);
  const rounds = ROUNDS.find((each) => each === Number(given.get("rounds"))) ?? ROUNDS[0];
  return { rounds, tosses: (given.get("tosses") ?? "").replace(/[^HT]/g, "").slice(0, rounds) };
}

/** The user chooses the outcomes, and sees the regret of several rules between the bounds. */
export function PlayScreen({ query, onQuery }: Addressed): JSX.Element {
  const game = useMemo(() => gameOf(query), [query]);
  const { rounds, tosses } = game;
  const task = useTask(useRunner(), "play", game);
  const isOver = tosses.length === rounds;
  const play = (next: string, isStep = false): void => onQuery(`rounds=${rounds}&tosses=${next}`, isStep);
  function finish(nextToss: (tosses: string) => string): void {
    let all = isOver ? "" : tosses;
    while (all.length < rounds) all += nextToss(all);
    play(all, true);
  }
  return (
    <main class="play">
      <h2>Can you make a forecaster regret its bets?</h2>
      <p class="note">
        You are the coin. Before each round, four rules bet on heads or tails, knowing only your earlier
        choices. A rule's regret is how much worse it has done than always betting on your more frequent side.
        Try to push one above the upper bound.
      </p>
      <div class="card">
        <div class="buttons">
          {Object.entries(SIDES).map(([side, label]) => (
            <button
              key={side}
              type="button"
              class="primary"
              disabled={isOver}
              onClick={() => play(tosses + side)}
            >
              {label}
            </button>
          ))}
          <button type="button" disabled={!tosses} onClick={() => play(tosses.slice(0, -1))}>
            Undo
          </button>
          <button type="button" disabled={!tosses} onClick={() => play("", true)}>
            New game
          </button>
        </div>
        <p class="tosses" role="status">
          {isOver ? "The game is over." : `Round ${tosses.length + 1} of ${rounds}.`} <code>{tosses}</code>
        </p>
        <div class="buttons">
          <span class="note">{isOver ? "Play a whole game:" : "Or play the rest at once:"}</span>
          {Object.entries(ENDINGS).map(([label, nextToss]) => (
            <button key={label} type="button" onClick={() => finish(nextToss)}>
              {label}
            </button>
          ))}
          <Select
            label="Length"
            options={ROUNDS.map((each): Option => [String(each), formatCount(each, "round")])}
            value={String(rounds)}
            onChange={(length) => onQuery(`rounds=${length}`, true)}
          />
        </div>
      </div>
      <div aria-busy={Boolean(task.progress)}>
        {task.problem && <p role="alert">{task.problem.description}</p>}
        {task.value && <PanelView panel={task.value} />}
      </div>
      <CommandLine command={commandOf("bounds", [], { rounds, experts: 2, play: "leader" })}>
        There a rule plays against five ready-made adversaries, with any number of experts.
      </CommandLine>
    </main>
  );
}
