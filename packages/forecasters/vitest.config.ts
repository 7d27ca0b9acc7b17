import { withSlowTests } from "@noregret/tooling/vitest";

export default withSlowTests([
  "test/{log,mornings,one-rule,state,status}.test.ts",
  "src/oracles/oracles.test.ts",
]);
