import { blend } from "@noregret/forecasters";
import { parquetMetadata, parquetReadObjects } from "hyparquet";
import { expect, it } from "vitest";
import { bytesOf } from "../../test/files.ts";
import { csv, HEADER, HUB, openHub, pathOf, rowsOf, submit, submitted, week } from "../../test/hubs.ts";
import { allOutputFiles } from "./output-files.ts";

const optional = (...values) => ({ required: null, optional: values });
const QUANTILE = { is_required: true, output_type_id: { required: [0.25, 0.5, 0.75] } };
const task = ({ ids = {}, types = {} } = {}) => ({
  task_ids: { reference_date: optional(week(0), week(1), week(2)), target: optional("cases"), ...ids },
  output_type: { quantile: QUANTILE, ...types },
});
const withTasks = (...model_tasks) => ({
  ...HUB,
  "model-metadata/us-mix.yml": "team_abbr: us",
  "hub-config/tasks.json": JSON.stringify({
    rounds: [{ round_id_from_variable: true, round_id: "reference_date", model_tasks }],
  }),
});

it("may replace only the newest round, and only until one of its outcomes is known", async () => {
  const kept = async (hub) => (await submit(hub)).files.map(({ ifAbsent }) => ifAbsent);
  expect(await kept(HUB)).toEqual([true, true, false]);
  const truth = `${HUB["target-data/time-series.csv"]}${week(2)},06,13\n`;
  expect(await kept({ ...HUB, "target-data/time-series.csv": truth })).toEqual([true, true, true]);
});

it("guards its own earlier submissions as inputs, and never blends them from another folder", async () => {
  const own = [1, 2].map((round) => [
    pathOf("us-mix", round).replace("/us-mix/", "/mine/"),
    csv(HEADER, rowsOf(round, 15)),
  ]);
  const [{ files, table }] = await openHub({ ...HUB, ...Object.fromEntries(own) }, { modelId: "us-mix" });
  expect(files.filter((name) => name.includes("mine"))).toEqual([`hub/${own[0][0]}`]);
  expect(table.compared.names).toEqual(["us-mix"]);
});

it("writes one round if asked for the latest", async () => {
  expect((await submit(HUB, { latest: true })).texts).toEqual({ [week(2)]: csv(HEADER, rowsOf(2, 15)) });
});

it("writes no round that tasks.json does not list, and says so", async () => {
  const hub = withTasks(task({ ids: { reference_date: optional(week(1), week(9)) } }));
  for (const latest of [false, true]) {
    const { texts, notes } = await submit(hub, { latest });
    expect(Object.keys(texts)).toEqual([week(1)]);
    expect(notes).toMatch(new RegExp(`${week(2)}.*does not list`));
  }
});

it("writes only the tasks and levels that tasks.json lists, as it spells them and within its range", async () => {
  const quantile = { output_type_id: { required: [0.25, 0.75] }, value: { minimum: 14.5, maximum: 15.5 } };
  const { texts, notes } = await submit(
    withTasks(task({ ids: { horizon: optional(1), target: optional("Cases") }, types: { quantile } })),
  );
  const start = `${week(2)},Cases,1,${week(3)},06,quantile`;
  expect(texts[week(2)]).toBe(csv(HEADER, [`${start},0.25,14.5`, `${start},0.75,15.5`]));
  expect(notes).toBe(`Left out of "${week(2)}": 1 forecast that tasks.json does not list.`);
});

it("blends the levels that the newest season requires, though most forecasts have more", async () => {
  const hub = withTasks(task({ types: { quantile: { output_type_id: { required: [0.25, 0.75] } } } }));
  const fewer = submitted([2], (round, centre) => rowsOf(round, centre, { levels: [0.25, 0.75] }));
  const { texts } = await submit({ ...hub, ...fewer });
  expect(texts[week(2)]).toBe(csv(HEADER, rowsOf(2, 15, { levels: [0.25, 0.75] })));
});

const trend = (target) => ({ task_ids: { target }, output_type: { pmf: { is_required: true } } });

it.each([
  ['the output type "pmf"', [task({ types: { pmf: { is_required: true } } })]],
  ['the output type "mean"', [task({ types: { mean: { output_type_id: { required: ["NA"] } } } })]],
  [
    'the output type "sample"',
    [task({ types: { sample: { output_type_id_params: { is_required: true } } } })],
  ],
  ['the output type "pmf" for "trend"', [task(), trend({ required: ["trend"] })]],
  [
    "the levels 0.1",
    [task({ types: { quantile: { output_type_id: { required: [0.1, 0.25, 0.5, 0.75] } } } })],
  ],
  ['the horizon "2"', [task({ ids: { horizon: { required: [0, 1, 2] } } })]],
])("says that a submission is incomplete without %s", async (what, tasks) => {
  expect((await submit(withTasks(...tasks))).notes).toContain(
    `"${week(2)}" is incomplete: tasks.json requires ${what}`,
  );
});

it("does not call a submission incomplete for what is optional", async () => {
  const hub = withTasks(task({ types: { sample: { is_required: false } } }), trend(optional("trend")));
  expect((await submit(hub)).notes).toBe("");
});

it("says what else the hub needs: a model id that it accepts, and the model's metadata", async () => {
  const notes = async (schema, more = {}) =>
    (await submit({ ...HUB, "hub-config/model-metadata-schema.json": JSON.stringify(schema), ...more }))
      .notes;
  const required = ["team_name", "license"];
  expect(await notes({ required })).toContain(
    'model-metadata/us-mix.yml, with the fields "team_name", "license"',
  );
  expect(await notes({ required }, { "model-metadata/us-mix.yaml": "license: ODbL" })).toBe("");
  const properties = { team_abbr: { pattern: "^[A-Z]+$" }, model_abbr: { maxLength: 2 } };
  expect(await notes({ properties })).toContain(
    'its team_abbr "us" must match "^[A-Z]+$", and its model_abbr "mix" must have at most 2 characters',
  );
});

it.each([
  [{}, {}, 0.25],
  [{ pmf: { output_type_id: { required: ["rise", "fall"] } } }, {}, "0.25"],
  [{ sample: { output_type_id_params: { type: "character" } } }, {}, "0.25"],
  [{}, { output_type_id_datatype: "character" }, "0.25"],
])("gives Parquet columns the hub's own types, beside %j and under %j", async (types, settings, level) => {
  const hub = withTasks(task({ types, ids: { horizon: optional(0, 1), location: optional("06") } }));
  const tasks = JSON.stringify({ ...JSON.parse(hub["hub-config/tasks.json"]), ...settings });
  const admin = '{"file_format": ["parquet"]}';
  const [dataset] = await openHub({ ...hub, "hub-config/tasks.json": tasks, "hub-config/admin.json": admin });
  const { files } = allOutputFiles([{ dataset, result: blend(dataset.table) }], { out: "out", latest: true });
  const file = Uint8Array.from(await bytesOf(files[0].chunks)).buffer;
  const [row] = await parquetReadObjects({ file });
  expect(row).toMatchObject({
    reference_date: new Date(week(2)),
    horizon: 0,
    location: "06",
    output_type_id: level,
  });
  expect(parquetMetadata(file).schema.find(({ name }) => name === "value").type).toBe("DOUBLE");
});
