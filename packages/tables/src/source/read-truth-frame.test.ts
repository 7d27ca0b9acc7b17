import { expect, it } from "vitest";
import { file, plain, workbook } from "../../test/files.ts";
import { readForecasts } from "../index.ts";

it("reads outcomes from another sheet of the same workbook, and asks for it by its own setting", async () => {
  const book = file(
    workbook({
      plan: [
        ["t", "a"],
        [1, 5],
        [2, 6],
      ],
      sold: [
        ["t", "y"],
        [1, 7],
        [2, 8],
      ],
    }),
    "book.xlsx",
  );
  const options = { sheet: "plan", truth: book };
  const { remedies } = await readForecasts([book], options).catch((error) => error);
  expect(remedies).toMatchObject([{ setting: "truthSheet", choices: ["plan", "sold"] }]);
  expect(plain(await readForecasts([book], { ...options, truthSheet: "sold" })).outcomes).toEqual([7, 8]);
});

it.each([
  ["utf8", "latin1", undefined, "windows-1252"],
  ["latin1", "utf8", "windows-1252", "utf-8"],
])("reads forecasts in %s beside outcomes in %s", async (ours, theirs, encoding, truthEncoding) => {
  const forecasts = file(Buffer.from("city,t,a\nKöln,1,5\n", ours));
  const options = { encoding, truth: file(Buffer.from("city,t,y\nKöln,1,7\n", theirs)) };
  const { remedies } = await readForecasts([forecasts], options).catch((error) => error);
  expect(remedies).toMatchObject([{ setting: "truthEncoding", value: truthEncoding }]);
  expect(plain(await readForecasts([forecasts], { ...options, truthEncoding })).outcomes).toEqual([7]);
});
