import { InputError } from "@noregret/core";
import { fromFailure } from "@noregret/jobs/internal";

type QueuePackage = typeof import("@noregret/queue");

async function loadQueue(): Promise<QueuePackage> {
  try {
    return await import("@noregret/queue");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== "ERR_MODULE_NOT_FOUND" || !message.includes("'@noregret/queue'")) throw error;
    throw new InputError(
      "--queue needs the package @noregret/queue, which is not installed beside noregret. " +
        "The manual's page docs/guides/many-machines.md says how to get it.",
      { code: "missing-package" },
    );
  }
}

/** Runs `work` with the optional queue package. */
export async function withQueue<Result>(work: (queue: QueuePackage) => Promise<Result>): Promise<Result> {
  const queue = await loadQueue();
  try {
    return await work(queue);
  } catch (error) {
    // The queue has its own copies of the error classes that are bundled here, so only their names match.
    if (error instanceof InputError || !(error instanceof Error)) throw error;
    const ours = fromFailure(error);
    throw ours.name === "Error" ? error : ours;
  }
}
