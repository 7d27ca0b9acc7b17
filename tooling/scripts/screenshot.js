// Redraws the manual's pictures of the demo's report and of the web page. Build the CLI first.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../presets/chromium.js";
import { ROOT } from "./workspace.js";

/** @typedef {import("playwright-core").Page} Page */

const folder = mkdtempSync(join(tmpdir(), "noregret-screenshot-"));
const browser = await launchChromium();

/**
 * Opens the file that a command writes, whose path is its last argument.
 * @param {number} width
 * @param {string[]} args
 */
async function open(width, ...args) {
  const path = join(folder, `${args[0]}.html`);
  execFileSync(process.execPath, [join(ROOT, "apps/cli/dist/main.js"), ...args, path]);
  const page = await browser.newPage({ viewport: { width, height: 1400 } });
  await page.goto(pathToFileURL(path).href);
  return page;
}

/**
 * Saves a page from its top to the foot of one element.
 * @param {Page} page
 * @param {string} selector
 * @param {string} path
 * @param {number} mostBytes
 */
async function save(page, selector, path, mostBytes) {
  const last = await page.locator(selector).first().boundingBox();
  if (!last) throw new Error(`The page for ${path} has no ${selector}.`);
  const clip = { x: 0, y: 0, width: page.viewportSize()?.width ?? 0, height: last.y + last.height + 4 };
  const picture = await page.screenshot({ clip, fullPage: true });
  if (picture.length > mostBytes) throw new Error(`${path} has ${picture.length} bytes, over ${mostBytes}.`);
  writeFileSync(join(ROOT, path), picture);
  console.log(`Wrote ${path} (${picture.length} bytes).`);
}

try {
  const report = await open(928, "demo", "--report");
  await save(report, "#forecasts-close-up", "docs/pictures/report.png", 200_000);

  const app = await open(976, "page");
  await app.getByRole("button", { name: "Try the example" }).click();
  await app.locator("[aria-busy=false] #forecasts-close-up .chart").waitFor();
  await save(app, ".results .figures", "docs/pictures/web-page.png", 250_000);
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
