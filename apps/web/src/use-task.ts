import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Problem } from "./problem.ts";
import { type Input, type Output, Runner } from "./runner.ts";
import type { Progress, Tasks } from "./worker/tasks.ts";

interface State<Value> {
  /** While a task runs, this is still that of the one before. */
  value?: Value;
  /** The part of the value that a running task has sent ahead. */
  interim?: Partial<Value>;
  problem?: Problem;
  /** Set while a task runs. */
  progress?: Progress;
  cancelled?: boolean;
}

export interface TaskState<Value> extends State<Value> {
  cancel(): void;
  restart(): void;
}

const STARTING: Progress = { stage: "Working" };

/** A runner whose worker ends with the component. */
export function useRunner(): Runner {
  const runner = useMemo(() => new Runner(), []);
  useEffect(() => () => runner.stop(), [runner]);
  return runner;
}

/** Milliseconds that a task is given to finish once its input has changed. A new worker would take about as long. */
const GRACE = 400;

/** Runs a task whenever its input changes. A slider's many changes come down to the latest. */
export function useTask<Name extends keyof Tasks>(
  runner: Runner,
  task: Name,
  input: Input<Name> | undefined,
): TaskState<Output<Name>> {
  const [state, setState] = useState<State<Output<Name>> & { input?: unknown }>({});
  const [attempt, setAttempt] = useState(0);
  const running = useRef<{ done: Promise<unknown>; since: number } | undefined>(undefined);
  const abandon = useRef(() => {});

  useEffect(() => {
    if (input === undefined) return;
    let isLatest = true;
    async function run(given: Input<Name>): Promise<void> {
      const before = running.current;
      if (before) {
        const patience = new Promise((resolve) => setTimeout(resolve, before.since + GRACE - Date.now()));
        await Promise.race([before.done, patience]);
        if (!isLatest) return;
        if (running.current) runner.stop();
      }
      const done = runner
        .call(task, given, (news) => isLatest && setState((old) => ({ ...old, ...news })))
        .then(
          (value) => ({ value }),
          (problem: Problem) => ({ problem }),
        )
        .then((settled) => {
          running.current = undefined;
          setState(({ progress }) => (isLatest ? { ...settled, input } : { ...settled, progress }));
        });
      running.current = { done, since: Date.now() };
    }
    setState(({ value, interim }) => ({ value, interim, progress: STARTING }));
    run(input);
    abandon.current = () => {
      isLatest = false;
    };
    return abandon.current;
  }, [runner, task, input, attempt]);

  return {
    ...state,
    // What is at hand is out of date from the moment that the input changes, before any effect has run.
    progress: state.progress ?? (state.input === input ? undefined : STARTING),
    cancel() {
      abandon.current();
      runner.stop();
      running.current = undefined;
      setState(({ value, interim }) => ({ value, interim, input, cancelled: true }));
    },
    restart: () => setAttempt(attempt + 1),
  };
}
