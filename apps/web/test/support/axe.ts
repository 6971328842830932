import { expect } from "@playwright/test";
import axe from "axe-core";

/** Runs all of axe's standard rules, and those of WCAG 2.2 AA, on what the page shows now, in both themes. */
export async function expectAccessible(page, themes = ["dark", "light"]) {
  await expect(page.getByRole("status", { name: "Loading" }).and(page.locator(".animate-pulse"))).toHaveCount(0);
  await page.evaluate(axe.source);
  for (const colorScheme of themes) {
    await page.emulateMedia({ colorScheme });
    const findings = await page.evaluate(async () => {
      const { violations } = await window.axe.run({ rules: { "target-size": { enabled: true } } });
      return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
    });
    expect(findings, `${page.url()} in the ${colorScheme} theme`).toEqual([]);
  }
}
