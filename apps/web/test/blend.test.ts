import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { encodeTable, readTable, sourceOf, tableOf } from "@noregret/tables/portable";
import { describeInChromium } from "@noregret/tooling/browser";
import { expect, test } from "vitest";
import { bytesOf } from "../../../packages/tables/test/files.ts";
import { commandLine } from "../../cli/src/command-line.ts";
import { COMMAND, scratch } from "../../cli/test/run.ts";
import { visit } from "./page.ts";
import { csv, sales } from "./tables.ts";

/** Runs a command that the page shows in a shell, beside these files, and gives what it wrote. */
function inShell(command, files) {
  const cwd = scratch(files);
  execFileSync("bash", ["-c", command.replace("noregret", commandLine(COMMAND).replace("noregret ", ""))], {
    cwd,
  });
  return (name) => readFileSync(join(cwd, name));
}

/** Browsers and Node round logarithms differently, so the last digit of a number can differ. */
async function expectSameTable(name, downloaded, written) {
  const [actual, expected] = await Promise.all(
    [downloaded, written].map((bytes) => readTable(sourceOf(name, bytes))),
  );
  expect(actual.length).toBe(expected.length);
  const near = (value) => (typeof value === "number" ? expect.closeTo(value, 10) : value);
  expect(actual.columns).toEqual(
    expected.columns.map((column) => ({ ...column, values: column.values.map(near) })),
  );
}

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

const shops = (names, days) => [
  ["shop", ...sales()[0]],
  ...names.flatMap((name, place) =>
    sales(days)
      .slice(1)
      .map(([date, ...cells]) => [name, date, ...cells.map((cell) => cell && cell + 100 * place)]),
  ),
];

describeInChromium("blending on the page", (open) => {
  test("the example can be run and its chart read by keyboard alone, and by pointer", async () => {
    const { page, textOf } = await visit(open);
    const tabTo = async (selector) => {
      for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses++) {
        expect(presses).toBeLessThan(30);
        await page.keyboard.press("Tab");
      }
    };
    await tabTo("button:text('Try the example')");
    await page.keyboard.press("Enter");
    expect(await textOf(".results h1")).toMatch(/^The blend beats the plain mean/);
    expect(await textOf(".results")).toMatch(/2016-01-01[\s\S]*80%/);
    await tabTo(".chart");
    await page.keyboard.press("ArrowLeft");
    expect(await textOf(".readout")).toMatch(/^2015-12-31\s+outcome\s+5\.6\s/);

    const dot = page.locator("#forecasts-close-up .wide circle").nth(30);
    await dot.hover({ force: true });
    expect(await textOf(".readout")).toMatch(/^2015-10-04\s+outcome\s+22\.8\s/);
    const { x, width } = await dot.boundingBox();
    expect(Math.abs((await page.locator(".cursor").boundingBox()).x - x - width / 2)).toBeLessThan(2);
  });

  test("the downloads are the files that the copied command writes", async () => {
    const { page, choose, field, button, download, command } = await visit(open, CLIPBOARD);
    // So many rows make a sheet that is zipped in a worker of its own.
    const files = { "Ann's sales.csv": csv(shops(["north", "south"], 600)) };
    await choose(files);
    await field("Judge errors by").selectOption("absolute");
    await field("Interval").selectOption("80,95");
    await field("Cost of one too few").fill("4");
    await field("Cost of one too many").fill("1");
    // The click that ends the typing counts, and waits for the blend that has the costs.
    expect(String(await download("Download CSV"))).toMatch(/^.*decision/);
    expect(await command()).toMatch(/--level 80,95 --loss absolute --cost 4:1/);
    await page.getByText("Do the same on the command line").click();
    await button("Copy").click();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    const written = inShell(copied, files);
    expect(String(await download("Download the report"))).toBe(String(written("report.html")));
    await expectSameTable("blend.xlsx", await download("Download for Excel"), written("blend.xlsx"));
    const text = inShell(copied.replace(/xlsx.*/, "csv"), files)("blend.csv");
    expect(String(text)).toMatch(/^.*blend-lo-95.*decision/);
    await expectSameTable("blend.csv", await download("Download CSV"), text);
  });

  test("Parquet, JSON and gzip of two members are blended when they are dropped", async () => {
    const { button, drop, textOf } = await visit(open);
    const [header, ...rows] = sales();
    const table = tableOf(Object.fromEntries(header.map((name, i) => [name, rows.map((cells) => cells[i])])));
    const files = {
      "sales.parquet": await bytesOf(encodeTable(table, "sales.parquet")),
      "sales.json": await bytesOf(encodeTable(table, "sales.json")),
      "sales.csv.gz": Buffer.concat([gzipSync(`${header}\n`), gzipSync(csv(rows))]),
    };
    for (const [name, bytes] of Object.entries(files)) {
      await drop(name, bytes);
      expect(await textOf(".results")).toContain("39 rounds scored");
      await button("Start over").click();
    }
  });

  test("pasted cells are blended, and a role can be changed and changed back", async () => {
    const { page, button, field, textOf, command, download } = await visit(open, CLIPBOARD);
    await page.evaluate((cells) => navigator.clipboard.writeText(cells), csv(sales(20), "\t"));
    await page.keyboard.press("ControlOrMeta+V");
    expect(await textOf(".results")).toContain("19 rounds scored");
    await button("Start over").click();
    await button("Go back to pasted-cells.tsv").click();
    await button("Paste again").click();
    await field("Cells from a spreadsheet").fill(csv(sales(), "\t"));
    await button("Blend these cells").click();
    await button("Other forecasts: start afresh").click();
    const before = await command();
    expect(await field("Role of actual").inputValue()).toBe("outcome");
    await field("Role of high").selectOption("compared");
    expect(await textOf(".results")).toContain("Against high");
    await field("Role of high").selectOption("expert");
    expect(await command()).toBe(before);
    await page.getByText("Do the same on the command line").click();
    expect(String(await download("Save this table as pasted-cells.tsv"))).toBe(csv(sales(), "\t"));

    // The browser asks before a reload loses the cells.
    const [dialog] = await Promise.all([
      page.waitForEvent("dialog"),
      page.evaluate("void setTimeout(() => location.reload())"),
    ]);
    expect(dialog.type()).toBe("beforeunload");
    await dialog.dismiss();
  });

  test("one series can be picked, the models compared, and names stay text on a dark phone", async () => {
    const phone = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };
    const { page, choose, field, button, textOf } = await visit(open, phone);
    const markup = "<img src=x onerror=console.log(1)>";
    const rows = shops(["north", markup]);
    rows[0][4] = `</script>${markup}`;
    await choose({ [`${markup}.csv`]: csv(rows) });
    await field("Series").selectOption(markup);
    expect(await textOf(".tab")).not.toContain("north");
    expect(await textOf(".figures")).toMatch(/scored\s+39/);
    await page.locator(".chart").focus();
    await page.keyboard.press("Home");
    expect(await textOf(".readout")).toMatch(/^2024-01-01\s+outcome\s+150\s/);
    for (const tab of ["Forecasts", "Weights and scores", "Checks", "Compare models"]) {
      await button(tab).click();
      expect(await textOf(".tab .panel")).toContain("<img src=x");
      expect(await page.locator("img").count()).toBe(0);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    }
    await field("Break down by").selectOption("series");
    expect(await textOf(".tab")).toMatch(/Among the best[\s\S]*north/);
    await button("Forecasts").click();
    expect(await field("Series").inputValue()).toBe(markup);
    await button("Compare models").click();
    expect(await field("Break down by").inputValue()).toBe("series");
    expect(await page.evaluate("getComputedStyle(document.body).backgroundColor")).toBe("rgb(18, 22, 29)");
  });

  test("probabilities, which have no interval, are blended without one", async () => {
    const { choose, field, textOf } = await visit(open);
    const days = sales()
      .slice(1)
      .map(([date], day) => [
        date,
        day % 3 ? "dry" : "wet",
        0.6,
        0.4,
        (1 + (day % 8)) / 10,
        (9 - (day % 8)) / 10,
      ]);
    await choose({ "rain.csv": csv([["date", "outcome", "a_dry", "a_wet", "b_dry", "b_wet"], ...days]) });
    expect(await textOf(".results")).toContain("Brier");
    expect(await field("Interval").inputValue()).toBe("");
  });

  test("long work shows its progress and can be cancelled, and a file past the limit is refused", async () => {
    const { page, choose, drop, field, button } = await visit(open);
    await choose({ "long.csv": csv(sales(200_000)) });
    // The roles show before the blend ends, and one that is changed stays so while the next runs.
    await field("Role of high").selectOption("compared");
    expect(await page.locator(".results").count()).toBe(0);
    await page.getByRole("progressbar").waitFor();
    expect(await field("Role of high").inputValue()).toBe("compared");
    await button("Cancel").click();
    await button("Start again").waitFor();
    await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(0);
    await drop("huge.csv", 51e6);
    expect(await page.getByRole("alert").innerText()).toMatch(/up to 50 megabytes.*command-line/);
  });
});
