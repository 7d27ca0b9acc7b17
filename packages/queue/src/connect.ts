import { isIP } from "node:net";
import { InputError } from "@noregret/core";
import { SystemError } from "@noregret/jobs";
import { Redis, type RedisOptions } from "ioredis";

export const QUEUE_NAME = "noregret";

/** Milliseconds to wait for a server that neither answers nor refuses. */
const PATIENCE = 4000;

/** A checked queue URL. Only `label` is ever shown: the URL may hold a password. */
export interface Address {
  url: URL;
  label: string;
}

export function parseAddress(url: string): Address {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  // A stray / ? or # in a password would move a piece of it into the host, and from there into messages.
  const plain =
    parsed && /^(\/\d*)?$/.test(parsed.pathname) && !`${parsed.search}${parsed.hash}`.includes("@");
  if (
    !plain ||
    !/^rediss?:$/.test(parsed.protocol) ||
    parsed.hostname === "" ||
    /%(?![\da-f]{2})/i.test(url)
  ) {
    throw new InputError(
      "`queue` must be a URL such as redis://host:6379 or rediss://user:password@host:6380/0, " +
        "with special characters in the password percent-encoded.",
      { code: "invalid-queue-url" },
    );
  }
  return { url: parsed, label: `${parsed.hostname}:${parsed.port || 6379}` };
}

/** What went wrong, without the server's own words where they could repeat the password. */
export function reason(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === "ECONNREFUSED") return "nothing is listening there";
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") return "the host is not known";
  if (/WRONGPASS|NOAUTH|\bAUTH\b/i.test(message)) return "it wants another user name or password";
  return code ?? message.replace(/, with args beginning with.*/s, "").replace(/\.$/, "");
}

/** Rejects if `work` takes longer than a healthy server would. */
export function promptly<Result>(work: Promise<Result>, milliseconds = PATIENCE): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("it does not answer")), milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** The URL's own password, or else NOREGRET_QUEUE_PASSWORD, which stays out of the list of processes. */
function withPassword(url: URL): string {
  const whole = new URL(url);
  whole.password ||= encodeURIComponent(process.env.NOREGRET_QUEUE_PASSWORD ?? "");
  return whole.href;
}

/** Hosted servers share an address and choose their certificate by the server name. An address is not a name. */
function tlsOf({ protocol, hostname }: URL): RedisOptions["tls"] {
  if (protocol !== "rediss:") return undefined;
  return isIP(hostname.replace(/^\[|\]$/g, "")) ? {} : { servername: hostname };
}

/** Connects, or fails within seconds. A `lasting` connection, once made, is made again whenever it breaks. */
export async function connect({ url, label }: Address, lasting: boolean): Promise<Redis> {
  let connected = false;
  const redis = new Redis(withPassword(url), {
    tls: tlsOf(url),
    lazyConnect: true,
    maxRetriesPerRequest: null,
    disconnectTimeout: 100,
    retryStrategy: (attempt) => (connected && lasting ? Math.min(200 * attempt, 5000) : null),
  });
  // The promise only says that the connection closed; the event says why.
  let cause: unknown;
  redis.on("error", (error) => {
    cause ??= error;
  });
  let info: string;
  try {
    info = await promptly(redis.connect().then(() => redis.info("cluster")));
    if (cause) throw cause;
  } catch (error) {
    redis.disconnect();
    throw new SystemError(
      `Cannot reach Redis at ${label}: ${reason(cause ?? error)}. Check the URL and the server.`,
    );
  }
  if (/^cluster_enabled:1/m.test(info)) {
    redis.disconnect();
    throw new InputError(
      `Redis at ${label} is a cluster, which the queue does not support. Give \`queue\` a server with cluster mode turned off.`,
      { code: "redis-cluster" },
    );
  }
  connected = true;
  return redis;
}
