import { withSlowTests } from "@noregret/tooling/vitest";

export default withSlowTests(["test/{blend,learn,questions,walk}.test.ts"]);
