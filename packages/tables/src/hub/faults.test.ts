import { expect, it } from "vitest";
import { plain, refusal } from "../../test/files.ts";
import { csv, HEADER, HUB, openHub, pathOf, rowsOf, submit, submitted, week } from "../../test/hubs.ts";

const FILE = pathOf("t-a", 1);
const SOUND = HUB[FILE];

it.each([
  ["is empty", "", "empty|no rows"],
  ["is no table", new Uint8Array([0x50, 0x41, 0x52, 0x31, 0x15, 1, 2, 3]), "damaged|Parquet"],
  [
    "is a pointer of Git LFS",
    "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n",
    "Git LFS",
  ],
  ["is cut short", SOUND.slice(0, -20), "line 7"],
  ["has text for a value", SOUND.replace(",10\n", ",oops\n"), 'line 3, column "value"'],
  ["has an infinite value", SOUND.replace(",10\n", ",Inf\n"), 'line 3, column "value"'],
  ["has an absurd value", SOUND.replace(",10\n", ",5e60\n"), 'line 3, column "value"'],
  ["has levels in percent", SOUND.replaceAll(",0.25,", ",25,"), "not a level"],
  ["has no such date", SOUND.replace(`${week(2)},06`, "2024-02-31,06"), "target_end_date"],
  ["lacks a column", SOUND.replaceAll(/,location|,06/g, ""), 'no column "location"'],
  ["has two values for a forecast", `${SOUND}${rowsOf(1, 99)[0]}\n`, "twice"],
  ["is last week's again", csv(HEADER, rowsOf(0, 99)), "not the round"],
  ["dates its weeks by their Sunday", SOUND.replaceAll(`1,${week(2)}`, `1,${week(2, 1)}`), "is dated"],
])("leaves aside a submission that %s, as if it were not there", async (_, content, cause) => {
  const [dataset] = await openHub({ ...HUB, [FILE]: content });
  const [without] = await openHub({ ...HUB, [FILE]: undefined });
  expect(plain(dataset)).toEqual(plain(without));
  const [note, ...others] = dataset.reading.notes.filter((each) => each.includes("faulty"));
  expect(others).toEqual([]);
  expect(note).toContain(FILE);
  expect(note).toMatch(new RegExp(cause));
});

it.each([
  [
    "R's row names",
    csv(
      `"",${HEADER}`,
      rowsOf(1, 10).map((row, at) => `"${at + 1}",${row}`),
    ),
  ],
  [
    "a column of its own",
    csv(
      `${HEADER},run`,
      rowsOf(1, 10).map((row, at) => `${row},r${at}`),
    ),
  ],
  [
    "another model's name in a column",
    csv(
      `model_id,${HEADER}`,
      rowsOf(1, 10).map((row) => `t-b,${row}`),
    ),
  ],
  [
    "a spreadsheet's dates and no leading zero",
    SOUND.replaceAll(/2024-01-(\d\d)/g, "1/$1/2024").replaceAll(",06,", ",6,"),
  ],
  ["midnights for dates", SOUND.replaceAll(/2024-01-\d\d/g, "$&T00:00:00Z")],
  [
    "pandas' decimals for whole numbers",
    SOUND.replaceAll(/cases,(\d)/g, "cases,$1.0").replaceAll(",06,", ",6.0,"),
  ],
  ["a row twice", `${SOUND}${rowsOf(1, 10)[0]}\n`],
])("reads a submission with %s as a clean one", async (_, content) => {
  const [[dataset], [clean]] = [await openHub({ ...HUB, [FILE]: content }), await openHub(HUB)];
  expect([plain(dataset), dataset.table.series]).toEqual([plain(clean), clean.table.series]);
  expect((await submit({ ...HUB, [FILE]: content })).texts).toEqual((await submit(HUB)).texts);
});

it("leaves aside both of two files that disagree on a round, and a format that is not read", async () => {
  const [dataset] = await openHub({
    ...HUB,
    [`${FILE}.gz`]: csv(HEADER, rowsOf(1, 99)),
    [pathOf("t-d", 1).replace("csv", "arrow")]: "ARROW1",
  });
  expect(plain(dataset).experts["t-a"].map(([, median]) => median)).toEqual([10, 10, 10, 10, null, null]);
  expect(dataset.reading.notes.join()).toContain(`${week(1)}-t-d.arrow`);
});

it("stops at the first fault where no submission is sound", async () => {
  const all = submitted([0, 1, 2], (round) => rowsOf(round, 1).map((row) => `${row}x`));
  expect(await refusal(openHub({ ...HUB, ...all }))).toMatch(/t-a.csv, line 2.*not a number/);
});

it("compares an ensemble that is marked either way, and goes on past metadata that cannot be read", async () => {
  const [{ table, reading }] = await openHub({
    ...HUB,
    "model-metadata/t-a.yml": "team_model_designation: primary\nensemble_of_models: true\n",
    "model-metadata/t-b.yml": new Uint8Array([0x61, 0x3a, 0x20, 0xe9, 0x0a]),
    "model-metadata/t-c.yml": 'team_model_designation: "ensemble"\n',
  });
  expect([table.experts.names, table.compared.names]).toEqual([["t-a", "t-b"], ["t-c"]]);
  expect(reading.notes.join()).toContain('metadata says whether "t-b"');
});
