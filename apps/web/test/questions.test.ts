import { readFileSync } from "node:fs";
import { describeInChromium } from "@noregret/tooling/browser";
import { expect, test } from "vitest";
import { workbook } from "../../../packages/tables/test/files.ts";
import { given, visit } from "./page.ts";
import { apart, csv, sales } from "./tables.ts";

describeInChromium("the page's questions", (open) => {
  /** Opens the page, with a way to read the question in hand, which must name no flag. */
  async function asked(files) {
    const user = await visit(open);
    await user.choose(files);
    async function question() {
      const text = await user.textOf(".question");
      expect(text).not.toMatch(/--\w|`/);
      return text;
    }
    return { ...user, question };
  }

  test("a workbook's sheet and its outcome are asked for, and an answer can be undone", async () => {
    const book = await workbook({ Old: sales(10), New: sales(30, ["date", "north", "low", "high"]) });
    const { page, field, button, question, textOf } = await asked({ "sales.xlsx": book });
    expect(await question()).toMatch(/^Which sheet/);
    await page.locator(".question select").selectOption("New");
    await button("Continue").click();
    expect(await question()).toMatch(/^Which column says what really happened/);
    expect(await field("Role of date").inputValue()).toBe("time");
    await field("Role of north").selectOption("outcome");
    expect(await textOf(".results")).toContain("29 rounds scored");
    await button("Undo: Sheet: New").click();
    expect(await question()).toMatch(/^Which sheet/);
  });

  test("totals are added up and summed over a lead time from the main controls", async () => {
    const shop = readFileSync(new URL("../../../examples/shop.csv", import.meta.url), "utf8");
    const { field, textOf, command } = await asked({
      "shop.csv": shop.replace(/,[^,]*(,[^,]*,[^,]*,[^,]*),[^,\n]*$/gm, "$1"),
    });
    await field("Make totals add up").check();
    await field("Lead time, in steps").fill("3");
    await field("Lead time, in steps").press("Enter");
    await expect.poll(command).toContain("--lead-time 3");
    expect(await command()).toContain("--add-up");
    expect(await textOf(".results")).toMatch(/Scores by level[\s\S]*region, product/);
  });

  test("the encoding, the order of day and month, and a bad cell are settled with a click each", async () => {
    const rows = sales(12, ["date", "actual", "modèle", "high"]);
    for (let day = 1; day <= 12; day++)
      rows[day][0] = `${String(day).padStart(2, "0")}/0${day > 6 ? 2 : 1}/2024`;
    rows[9][2] = "tbd";
    const { page, button, question, textOf, command } = await asked({
      "sales.csv": Buffer.from(csv(rows), "latin1"),
    });
    expect(await question()).toMatch(/^How was the text/);
    await button("Read the text as windows-1252").click();
    expect(await question()).toMatch(/^Which comes first/);
    await button("The day comes first").click();
    expect(await question()).toMatch(/^What does this cell mean/);
    expect(await page.locator("tr:has(.marked) > *").allTextContents()).toEqual([10, ...rows[9]].map(String));
    expect(await textOf(".marked")).toBe("tbd");
    await button("Treat “tbd” as missing").click();
    expect(await command()).toContain("--encoding windows-1252 --dates day-first --missing tbd");
  });

  test("when outcomes are known is asked, a wrong answer is refused, and a mended file keeps the answer", async () => {
    const folds = (length) =>
      csv(sales(length).map((cells, row) => [...cells, row === 0 ? "fold" : Math.ceil(row / 7)]));
    const { page, button, question, textOf, command } = await asked({ "folds.csv": folds(42) });
    expect(await question()).toMatch(/^When did each outcome become known/);
    await page.getByText("Outcomes came a fixed number of steps late").click();
    const steps = page.locator(".question").getByLabel("Steps that outcomes are late");
    await steps.fill("a week");
    await steps.press("Enter");
    expect(await textOf(".question [role=alert]")).toContain("whole number");
    await steps.fill("6");
    await steps.press("Enter");
    expect(await command()).toContain("--delay 6");
    await page.getByLabel("Choose another file").setInputFiles(given({ "folds (1).csv": folds(49) }));
    await button("A mended copy of folds.csv: keep my answers").click();
    await page.getByText("48 rounds scored").waitFor();
    await button("Undo: Outcomes are 6 steps late").waitFor();
  });

  test("another file of the same name inherits neither the order of dates nor the file of outcomes", async () => {
    const dated = (spell) =>
      sales(12).map(([date, ...cells], row) => [row ? spell(String(row).padStart(2, "0")) : date, ...cells]);
    const [monthFirst, dayFirst] = [dated((day) => `01/${day}/2024`), dated((day) => `${day}/02/2024`)];
    const { page, button, drop, question, textOf, command } = await asked({ "export.csv": csv(monthFirst) });
    await button("The month comes first").click();
    await textOf(".results");
    await drop("export.csv", csv(apart(dayFirst).forecasts));
    await expect.poll(question).toMatch(/^Which (comes first|column says)/);
    expect(await textOf(".chips")).toBe("");

    // A file that is dropped second can be the outcomes, and a wrong answer about that can be taken back.
    await drop("sold.csv", csv(apart(dayFirst).outcomes));
    await button("More rows of the same table").click();
    await button("Change which file is which").click();
    await button("Yes, export.csv").click();
    await button("Change which file is which").click();
    await button("Cancel").click();
    await button("Undo: File of outcomes: export.csv").click();
    await drop("export.csv", csv(apart(dayFirst).forecasts));
    await button("Other forecasts: start afresh").click();
    await drop("sold.csv", csv(apart(dayFirst).outcomes));
    await button("The outcomes of these forecasts").click();
    await button("The day comes first").click();
    expect(await command()).toMatch(/^noregret blend export.csv --truth sold.csv .*day-first/);

    await drop("export.csv", csv(sales()));
    await button("Other forecasts: start afresh").click();
    await page.getByText("39 rounds scored").waitFor();
    expect(await command()).not.toMatch(/--truth|--dates/);
  });

  test("a workbook's outcomes can be on its second sheet", async () => {
    const { page, button, question, command } = await asked({ "book.xlsx": await workbook(apart(sales())) });
    await page.locator(".question select").selectOption("forecasts");
    await button("Continue").click();
    await button("The outcomes are on another sheet").click();
    expect(await question()).toMatch(/^Which sheet holds the outcomes/);
    await page.locator(".question select").selectOption("outcomes");
    await button("Continue").click();
    expect(await command()).toMatch(
      /book.xlsx --truth book.xlsx .*--sheet forecasts .*--truth-sheet outcomes/,
    );
  });

  test("several missing marks all apply, and a typo in a setting can be taken back without losing the interval", async () => {
    const rows = sales();
    [rows[5][1], rows[9][1]] = [-999, -888];
    const { page, field, button, question, textOf, command } = await asked({
      "sales.csv": csv(rows).replace("-888", "oops"),
    });
    await page.getByLabel("Choose a mended copy…").setInputFiles(given({ "mended.csv": csv(rows) }));
    await textOf(".results");
    await page.getByText("More settings").click();
    await field("Marks of a missing value").fill("-999, -888");
    await page.keyboard.press("Enter");
    expect(await textOf(".results")).toContain("37 rounds scored");
    await field("Quantiles").fill("5");
    await page.keyboard.press("Enter");
    expect(await question()).toMatch(/^One of your choices does not fit/);
    await button("Take back my last change").click();
    expect(await command()).toMatch(/--level 80 --missing -999 --missing -888 --out/);
  });
});
