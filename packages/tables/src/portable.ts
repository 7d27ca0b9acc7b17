export type { Conventions, RoundRecord } from "./conventions.ts";
export type { Dataset, Passthrough } from "./dataset.ts";
export type { SubmissionRules } from "./hub-config.ts";
export { foldSpelling } from "./layouts/spellings.ts";
export { LIMITS } from "./limits.ts";
export type { DatasetsOptions, ReadHooks, ReadOptions, SourceOptions } from "./options.ts";
export {
  type OutputCell,
  type OutputColumn,
  type OutputTable,
  tableOf,
} from "./output/output-table.ts";
export { type ColumnCells, readColumn } from "./read-column.ts";
export { readExcerpt } from "./read-excerpt.ts";
export { readDatasets, readForecasts } from "./read-forecasts.ts";
export { readTable, type Table, type TableColumn } from "./read-table.ts";
export { readBytes, readJson, readText } from "./read-text.ts";
export type { ColumnReading, Excerpt, Place, Reading, Role } from "./reading.ts";
export { type Folder, folderOf, type Input, isFolder, type Source, sourceOf } from "./source/source.ts";
export { type Chunks, encodeTable } from "./write/encode-table.ts";
export {
  allOutputFiles,
  type Blended,
  checkOutputs,
  type OutputFile,
  type Outputs,
  outputFiles,
} from "./write/output-files.ts";
export { blendTable, type CarriedRow, weightsTable } from "./write/result-tables.ts";
