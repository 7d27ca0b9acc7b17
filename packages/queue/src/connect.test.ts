import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { freePort, hasRedis, startRedis } from "@noregret/tooling/redis";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect, parseAddress } from "./connect.ts";

const failure = (url: string) => connect(parseAddress(url), true).catch(({ message }) => message);

test.each([
  "localhost:6379",
  "http://:secret@localhost",
  "redis://",
  "redis://user:1/secret@localhost",
  "redis://user:1#secret@localhost",
  "redis://user:1?secret@localhost",
  "redis://:secret%@localhost",
])("%s is refused without being repeated", (url) => {
  expect(() => parseAddress(url)).toThrow(/^`queue` must be a URL(?!.*secret)/);
});

test("a closed port is named, and the password is not", async () => {
  const port = await freePort();
  expect(await failure(`redis://:secret@127.0.0.1:${port}`)).toBe(
    `Cannot reach Redis at 127.0.0.1:${port}: nothing is listening there. Check the URL and the server.`,
  );
});

test("a server that never answers is given up on", async () => {
  const server = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  expect(await failure(`redis://127.0.0.1:${server.address().port}`)).toMatch(/it does not answer/);
});

test.skipIf(!hasRedis)("a wrong or missing password is told apart from a missing server", async () => {
  const { port } = await startRedis();
  for (const credentials of ["", ":secret@", "user:secret@"]) {
    const message = await failure(`redis://${credentials}127.0.0.1:${port}`);
    expect(message).toMatch(/another user name or password/);
    expect(message).not.toContain("secret");
  }
});

test.skipIf(!hasRedis)("the password may come from the environment, or percent-encoded", async () => {
  const { port } = await startRedis({ password: "a/b@c" });
  const encoded = await connect(parseAddress(`redis://:a%2Fb%40c@127.0.0.1:${port}/1`), false);
  vi.stubEnv("NOREGRET_QUEUE_PASSWORD", "a/b@c");
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const redis of [encoded, await connect(parseAddress(`redis://127.0.0.1:${port}`), false)]) {
    expect(await redis.ping()).toBe("PONG");
    redis.disconnect();
  }
});

test.skipIf(!hasRedis)("a password in the URL wins over the one in the environment", async () => {
  const { url } = await startRedis();
  vi.stubEnv("NOREGRET_QUEUE_PASSWORD", "another");
  onTestFinished(() => void vi.unstubAllEnvs());
  const redis = await connect(parseAddress(url), false);
  expect(await redis.ping()).toBe("PONG");
  redis.disconnect();
});

test.each([
  ["rediss://localhost", ["localhost"]],
  ["REDISS://localhost", ["localhost"]],
  ["rediss://127.0.0.1", []],
])("%s asks for the certificate of %j", async (url, expected) => {
  const names = [];
  const SNICallback = (name, done) => done(null, void names.push(name));
  const server = createTlsServer({ SNICallback }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  // The server has no certificate, so the handshake fails once it has heard the name.
  await Promise.all([failure(`${url}:${server.address().port}`), once(server, "tlsClientError")]);
  expect(names).toEqual(expected);
});

test.skipIf(!hasRedis)("a cluster is refused at once, as what it is", async () => {
  const folder = mkdtempSync(join(tmpdir(), "noregret-cluster-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const bus = String(await freePort());
  const { url } = await startRedis({
    settings: ["--cluster-enabled", "yes", "--cluster-port", bus, "--dir", folder],
  });
  expect(await failure(url)).toMatch(/is a cluster, which the queue does not support/);
});
