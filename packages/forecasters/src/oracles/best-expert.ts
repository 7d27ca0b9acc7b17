import type { Loss } from "../losses/loss.ts";
import {
  argmin,
  checkedHindsight,
  expertLosses,
  type OracleLoss,
  type OracleTable,
  scored,
} from "./hindsight.ts";

/** The expert with the least loss. */
export interface BestExpert extends OracleLoss {
  name: string;
  /** Its position in the table. */
  expert: number;
}

/** The best single expert in hindsight; of equals, the first. */
export function bestExpert(table: OracleTable, loss: Loss): BestExpert {
  const hindsight = checkedHindsight(table, loss);
  const totals = expertLosses(hindsight);
  const expert = argmin(totals);
  return { ...scored(hindsight, totals[expert]), name: table.experts.names[expert], expert };
}
