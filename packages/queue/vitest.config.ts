import { withSlowTests } from "@noregret/tooling/vitest";

export default withSlowTests(["src/runner.test.ts"]);
