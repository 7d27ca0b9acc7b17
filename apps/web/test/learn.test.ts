import { describeInChromium } from "@noregret/tooling/browser";
import { expect, test } from "vitest";
import { noregret } from "../../cli/test/run.ts";
import { visit } from "./page.ts";

describeInChromium("the cost of learning on the page", (open) => {
  test("the curves follow the sliders, and the figures are those of the command shown", async () => {
    const { page, field, textOf } = await visit(open);
    await page.getByRole("link", { name: "Cost of learning" }).click();
    await textOf(".figures");
    const curves = () => page.locator("#cost .wide").innerHTML();
    const before = await curves();
    for (let presses = 0; presses < 20; presses++) await field("True chance of heads").press("ArrowLeft");
    expect(await textOf(".lead")).toContain("iid (0.6, 0.4)");
    expect(await curves()).not.toBe(before);

    const command = await page.locator(".learn pre").textContent();
    const { cost } = JSON.parse(noregret([...command.split(" ").slice(1), "--json"]).stdout);
    expect(await textOf("h1")).toContain(`costs ${Number(cost.toPrecision(4))} of payoff`);

    await field("An example from the paper").selectOption("matching-pennies");
    expect(await textOf("h1")).toContain("costs 0.02 of payoff");
    await page.locator("#cost .chart").focus();
    expect(await textOf(".readout")).toMatch(/n = 1,000\s+exact\s+0\.02\s+the paper's bound/);
    expect(await textOf(".point")).toContain("the tie goes against the agent");

    // The address holds the case, through another screen, a reload and Back.
    await page.getByRole("link", { name: "Blend" }).click();
    await page.getByRole("link", { name: "Cost of learning" }).click();
    await page.reload();
    expect(await textOf("h1")).toContain("costs 0.02 of payoff");
    await field("The truth").selectOption("die");
    expect(await textOf(".controls .aside")).toMatch(
      /“Never learns” does not fit.*steps were lowered to 100/,
    );
    await page.goBack();
    await expect.poll(() => field("An example from the paper").inputValue()).toBe("matching-pennies");
  });

  test("on a phone, no number of a readout is broken, and the sliders hide no focused control", async () => {
    const { page, field, textOf } = await visit(open, { viewport: { width: 375, height: 667 } });
    await page.evaluate("location.hash = 'learn?belief=grain'");
    await textOf(".figures");
    const { y: sliders } = await page.locator(".dials").boundingBox();
    await field("An example from the paper").focus();
    for (let presses = 0; presses < 4; presses++) {
      await page.keyboard.press("Tab");
      const { y, height } = await page.locator(":focus").boundingBox();
      expect(y + height).toBeLessThan(sliders);
    }
    await page.locator("#error .chart").hover();
    for (const value of await page.locator(".readout div b").all()) {
      const { x, width, height } = await value.boundingBox();
      expect([x >= 0, x + width <= 375, height < 25]).toEqual([true, true, true]);
    }
    expect(await page.locator(".readout div b").count()).toBe(3);
  });

  test("in the game, taking turns defeats the leader and not Hedge, and a reload keeps the tosses", async () => {
    const { page, button, textOf } = await visit(open);
    await page.getByRole("link", { name: "Regret game" }).click();
    await button("Tails").click();
    expect(await textOf("table")).toMatch(/Follow the leader\s+0%\s+0\.50/);
    await button("Take turns").click();
    await page.reload();
    expect(await textOf("table")).toMatch(/leader\s+5\.00\s+Plain mean\s+0\.00\s+Hedge\s+1\.29/);
    expect(await textOf(".facts")).toContain("After 20 rounds it is 2.64.");
  });
});
