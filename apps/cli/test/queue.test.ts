import { mkdirSync, readdirSync, statSync, symlinkSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, hasRedis, startRedis } from "@noregret/tooling/redis";
import { describe, expect, test } from "vitest";
import { blendJson, contents, names, panel, refusal } from "./data.ts";
import { noregret, scratch, start } from "./run.ts";

function parts(count: number, series: number) {
  const files = names("part", count).map((name) => `${name}.csv`);
  return {
    files,
    cwd: scratch(Object.fromEntries(files.map((file, i) => [file, panel(names(`s${i}-`, series), 300)]))),
  };
}

async function worker(url: string, root: string) {
  const started = start(["worker", "--queue", url, "--root", root]);
  await new Promise((resolve, reject) => {
    started.child.stderr.on("data", (text) => text.includes("Ready") && resolve(undefined));
    started.ended.then(({ stderr }) => reject(new Error(stderr)));
  });
  return started;
}

test("an unreachable Redis is a clear error, without the password", async () => {
  const { cwd, files } = parts(1, 1);
  const queue = ["--queue", `redis://user:hunter2@127.0.0.1:${await freePort()}`];
  for (const args of [
    ["blend", ...files, "--out", "out"],
    ["worker", "--root", "."],
  ]) {
    const { status, stdout, stderr } = noregret([...args, ...queue], { cwd });
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
    expect(stderr).toMatch(/^noregret: Cannot reach Redis at 127\.0\.0\.1:\d+: .*\n$/);
    expect(stderr).not.toContain("hunter2");
  }
  expect(refusal(cwd, ...files, ...queue)).toContain("--out must name a folder");
  expect(refusal(cwd, ...files, ...queue, "--out", "out", "--pool")).toContain("--pool");
  expect(readdirSync(cwd)).toEqual(files);
});

describe.skipIf(!hasRedis)("through a real Redis", () => {
  test("a daily job keeps a state for each file, through the queue as on threads", async () => {
    const { url } = await startRedis();
    const { cwd, files } = parts(2, 2);
    await worker(url, cwd);
    for (const days of [20, 21]) {
      for (const [i, file] of files.entries())
        writeFileSync(join(cwd, file), panel(names(`s${i}-`, 2), days));
      const queued = await start(
        ["blend", ...files, "--queue", url, "--out", "queued", "--state", "far", "--json"],
        { cwd },
      ).ended;
      const local = blendJson(cwd, ...files, "--jobs", "2", "--out", "local", "--state", "near");
      expect({ ...JSON.parse(queued.stdout), written: local.written }).toEqual(local);
      expect([local.scored, local.state.resumed]).toEqual([4 * days, days > 20]);
      expect(contents(cwd, "queued")).toEqual(contents(cwd, "local"));
    }
  });

  test("when one of two workers is killed in the middle of a file, the output equals the local run's", async () => {
    const { url } = await startRedis();
    const { cwd, files } = parts(8, 30);
    const [doomed, survivor] = await Promise.all([worker(url, cwd), worker(url, cwd)]);
    mkdirSync(join(cwd, "queued"));
    // A temporary file carries the id of the process that is writing it.
    const watcher = watch(
      join(cwd, "queued"),
      (_, name) => name.includes(`-${doomed.child.pid}-`) && doomed.child.kill("SIGKILL"),
    );
    const queued = await start(["blend", ...files, "--queue", url, "--out", "queued", "--json"], { cwd })
      .ended;
    watcher.close();
    expect(queued).toMatchObject({ status: 0, stderr: "" });
    expect(doomed.child.signalCode).toBe("SIGKILL");
    expect({ ...JSON.parse(queued.stdout), written: ["local"] }).toEqual(
      blendJson(cwd, ...files, "--out", "local"),
    );
    expect(contents(cwd, "queued")).toEqual(contents(cwd, "local"));

    survivor.child.kill("SIGTERM");
    const { status, stderr } = await survivor.ended;
    expect(status).toBe(0);
    expect(stderr).not.toContain("open-sesame");
  });

  test("a bad file fails alone, and once it is mended only that file is sent", async () => {
    const { url } = await startRedis();
    const { cwd, files } = parts(3, 2);
    const { child, ended } = await worker(url, cwd);
    const args = [...files, "--queue", url, "--out", "out"];
    writeFileSync(join(cwd, "part1.csv"), "");
    expect(refusal(cwd, ...args)).toMatch(/1 of 3 files failed:\n {2}part1\.csv/);
    const before = statSync(join(cwd, "out/part0.csv")).mtimeMs;
    writeFileSync(join(cwd, "part1.csv"), panel(["mended"], 300));
    expect(blendJson(cwd, ...args).series).toHaveLength(5);
    expect(statSync(join(cwd, "out/part0.csv")).mtimeMs).toBe(before);
    expect(blendJson(cwd, ...args, "--rule", "mean").rule).toBe("mean");
    child.kill("SIGINT");
    expect((await ended).stderr.match(/Finished/g)).toHaveLength(2 + 1 + 3);
  });

  test("a worker reads and writes nothing outside its root", async () => {
    const { url } = await startRedis();
    const cwd = scratch({ "outside.csv": panel(["a"], 9) });
    for (const folder of ["root", "elsewhere"]) mkdirSync(join(cwd, folder));
    writeFileSync(join(cwd, "root/inside.csv"), panel(["b"], 9));
    symlinkSync("../outside.csv", join(cwd, "root/link.csv"));
    symlinkSync("../elsewhere", join(cwd, "root/door"));
    await worker(url, join(cwd, "root"));
    for (const args of [
      ["root/../outside.csv", "--out", "root/out"],
      ["root/link.csv", "--out", "root/out"],
      ["root/inside.csv", "--out", "root/out", "--truth", "outside.csv"],
      ["root/inside.csv", "--out", "root/../elsewhere"],
      ["root/inside.csv", "--out", "root/door/out"],
    ]) {
      expect(refusal(cwd, ...args, "--queue", url)).toContain("outside the worker's --root");
    }
    expect(readdirSync(join(cwd, "elsewhere"))).toEqual([]);
    expect(blendJson(cwd, "root/inside.csv", "--out", "root/out", "--queue", url).scored).toBe(9);
  });
});
