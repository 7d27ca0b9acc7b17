import { readFileSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import { noregret } from "../../cli/test/run.ts";

/** The page as users get it: from the built command. */
const HTML = noregret(["page", "-"]).stdout;

/** Files by name, as a file chooser takes them. */
export const given = (files) =>
  Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) }));

/** Opens the page from disk. The test fails if it ever writes to the console or asks for anything. */
export async function visit(open, options = {}) {
  const { page, complaints, requests } = await open(HTML, options);
  page.setDefaultTimeout(40_000);
  onTestFinished(async () => {
    await page.context().close();
    // A blob is the page's own memory: a worker's script, or a download.
    expect([...complaints, ...requests.filter((url) => !url.startsWith("blob:"))]).toEqual([]);
  });
  const button = (name) => page.getByRole("button", { name, exact: true });
  /** The text of an element, once it is there and up to date. */
  async function textOf(selector) {
    await page.waitForFunction(() => !document.querySelector("main:not([hidden]) [aria-busy=true]"));
    return page.locator(`main:not([hidden]) :is(${selector})`).first().innerText();
  }
  return {
    page,
    button,
    textOf,
    field: (label) => page.getByLabel(label, { exact: true }),
    choose: (files) => page.getByLabel("Choose a file").setInputFiles(given(files)),
    /** A number for `content` stands for that many bytes. */
    drop: (name, content) =>
      page.evaluate(
        ([name, bytes]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        },
        [name, typeof content === "number" ? content : [...Buffer.from(content)]],
      ),
    async command() {
      await textOf(".results");
      return page.locator(".results pre").textContent();
    },
    async download(name) {
      await textOf(".results");
      const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      return readFileSync(await download.path());
    },
  };
}
