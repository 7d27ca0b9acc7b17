import type { BlendReport } from "../blend-report.ts";
import type { Fact } from "./block.ts";
import { correctorFacts } from "./corrector.ts";
import { earningsFacts } from "./earnings.ts";
import { levelFacts } from "./hierarchy.ts";

/** What else a run found, the most useful first. Each takes a line or two, since the short summary shows them too. */
const FINDINGS: readonly ((report: BlendReport, details: boolean) => Fact[])[] = [
  levelFacts,
  earningsFacts,
  correctorFacts,
];

export function findingFacts(report: BlendReport, details = true): Fact[] {
  return FINDINGS.flatMap((find) => find(report, details));
}
