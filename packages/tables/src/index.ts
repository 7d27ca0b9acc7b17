// These readers also accept paths. They replace the readers of the same names that `portable.ts` exports.
export { openPath } from "./node/open-path.ts";
export {
  openInputs,
  type PathHooks,
  readBytes,
  readColumn,
  readDatasets,
  readForecasts,
  readJson,
  readTable,
  readText,
} from "./node/read-paths.ts";
export * from "./portable.ts";
