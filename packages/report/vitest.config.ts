import { withSlowTests } from "@noregret/tooling/vitest";

export default withSlowTests(["test/*-in-browser.test.ts"]);
