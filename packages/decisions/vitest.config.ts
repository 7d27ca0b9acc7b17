import { withSlowTests } from "@noregret/tooling/vitest";

export default withSlowTests(["src/learn/{properties,reference}.test.ts"]);
