// What the other packages need beyond the public entries. It may change in any release, and needs no Node.
export { parseTime } from "./cells/time-text.ts";
export { formatTime } from "./layouts/passthrough.ts";
export { isOfType, numberColumn, pickRows, withUniqueNames } from "./output/output-table.ts";
export { coordinateNames } from "./write/blend-columns.ts";
export { isTablePath, requireFormat } from "./write/encode-table.ts";
export { overdueLast } from "./write/result-tables.ts";
export { stackTables } from "./write/stack-tables.ts";
