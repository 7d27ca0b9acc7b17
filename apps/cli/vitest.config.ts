import { withSlowTests } from "@noregret/tooling/vitest";

export default withSlowTests(["test/{docs,panel,queue,state}.test.ts"]);
