export * from "./layout.ts";
export * from "./numbers.ts";
export * from "./terminal.ts";
