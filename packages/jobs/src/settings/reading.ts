import * as v from "valibot";
import { choice, names, path, repeated, text, textOr, toggle, toNumber, whole } from "./kinds.ts";
import { type Kind, setting, withDefaults } from "./setting.ts";

const column = text("column");

/** How to get cells out of a file. */
export const FILE_FORMAT = withDefaults(
  { group: "File format", state: "kept" },
  {
    encoding: setting(
      text("name"),
      "of text without a byte-order mark, such as windows-1252; utf-8 if left out",
    ),
    sheet: setting(text("name"), "the sheet of a workbook"),
    missing: setting(
      textOr(repeated("value")),
      "one more spelling of a missing value, such as -999; may be given again",
    ),
    decimal: setting(choice([".", ","], "mark"), "the decimal mark, where 1,234 is ambiguous"),
    dates: setting(choice(["day-first", "month-first"], "order"), "where 01/02/2024 is ambiguous"),
  },
);

/** What the columns mean, where their names do not say. */
export const COLUMNS = withDefaults(
  { group: "Columns", state: "kept" },
  {
    outcome: setting(column, "what actually happened", { state: "binding" }),
    time: setting(column, "the time that a row forecasts, or none to take the rows in order", {
      state: "binding",
    }),
    series: setting(textOr(names()), "the columns that tell series apart, or none", { state: "binding" }),
    experts: setting(names(), "the models whose forecasts are blended"),
    ignore: setting(names(), "columns or models to leave aside"),
    model: setting(column, "in a long table, the name of the model"),
    value: setting(column, "in a long table, the forecast"),
    classes: setting(names(), "the classes that outcomes coded 0, 1, 2 stand for"),
    target: setting(text("name"), "in a hub or a table with several targets, the one to take", {
      state: "binding",
    }),
    // A path means nothing to a run in another folder.
    truth: setting(path(), "a separate file of outcomes", { state: undefined }),
    truthSheet: setting(text("name"), "the sheet that holds the outcomes", { group: "File format" }),
    truthEncoding: setting(text("name"), "the encoding of the file of outcomes, if it has another", {
      group: "File format",
    }),
  },
);

const block: Kind<number | string> = {
  schema: v.union([whole(1).schema, v.string()], "must be day, week, all, a number of rows or a column"),
  argument: "size",
  fromText: toNumber,
};

/** When each outcome became known. */
export const TIMING = withDefaults(
  { group: "Timing", state: "kept" },
  {
    block: setting(
      block,
      "forecast together a day, a week, all, this many rows, or the rows that share this column",
    ),
    delay: setting(whole(0), "the outcomes of the last n times, or blocks, are not yet known"),
    cutoff: setting(column, "the last time whose outcome each forecast could use", { state: "binding" }),
    issued: setting(column, "the date on which each forecast was made", { state: "binding" }),
  },
);

/** Everything that the reader of a table of forecasts is told. */
export const READING = {
  ...COLUMNS,
  ...FILE_FORMAT,
  ...TIMING,
  compare: setting(names(), "score these beside the blend, and leave them out of it", {
    group: "Blending",
    state: "kept",
  }),
  addUp: setting(toggle(), "make each total the sum of its parts", { group: "Blending", state: "kept" }),
  leadTime: setting(whole(1), "forecast the sum of the first n steps after each date of forecast", {
    group: "Blending",
    state: "binding",
  }),
  given: setting(
    names(),
    "columns that are known when a forecast is made, such as a holiday or a promotion",
    {
      group: "Blending",
      state: "kept",
    },
  ),
  modelId: setting(text("name"), "the blend's name in a hub, as team-model", {
    group: "Output",
    state: "kept",
  }),
};
