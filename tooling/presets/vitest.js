// Tests import neighbouring packages from source, so they need no build.
const conditions = ["@noregret/source", "node"];

/** @type {import("vitest/config").ViteUserConfig} */
const preset = {
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: ["{src,test}/**/*.test.ts"],
    // No test mocks a module, so the files of a package can share what they import.
    isolate: false,
    unstubEnvs: true,
    restoreMocks: true,
    // The default leaves a core idle, which on a small machine is half of it.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
};
export default preset;

/**
 * The preset for a package with slow tests, such as those that drive a browser or a server. They run only under
 * `vitest --mode slow`, which CI adds, so that `npm test` stays quick.
 * @param {string[]} slow
 * @returns {import("vitest/config").ViteUserConfigFnObject}
 */
export function withSlowTests(slow) {
  return ({ mode }) => ({
    ...preset,
    test: { ...preset.test, ...(mode === "slow" ? { include: slow } : { exclude: slow }) },
  });
}
