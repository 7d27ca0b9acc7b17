import { withSlowTests } from "@noregret/tooling/vitest";

export default withSlowTests(["test/{docs,json,learn,main,panel,predict,queue,state}.test.ts"]);
