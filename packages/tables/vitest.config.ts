import { withSlowTests } from "@noregret/tooling/vitest";

export default withSlowTests(["src/{limits,properties}.test.ts"]);
