import { readFile } from "node:fs/promises";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/fixtures";

test("an archive is requested, made and downloaded", async ({ newUser, open }) => {
  const me = await newUser();
  await me.api("POST", "/posts", { text: "Worth keeping" });
  const page = await open(me, "/settings");
  await page.getByRole("link", { name: /Your data/ }).click();
  const request = page.getByRole("button", { name: "Request archive" });
  await expect(request).toBeVisible();
  // The page hears of no progress until its first state has been checked.
  let release = (): void => {};
  const checked = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/users/me/export", async (route) => {
    if (route.request().method() === "GET") await checked;
    await route.continue();
  });
  await request.click();
  await expect(page.getByRole("progressbar", { name: "Making your archive" })).toBeVisible();
  await expectAccessible(page);
  release();

  const button = page.getByRole("button", { name: /^Download \(.+ kB\)/ });
  await expect(button).toBeVisible({ timeout: 30_000 });
  await page.reload();
  await expect(page.getByText(/is ready until/)).toBeVisible();
  await expectAccessible(page);
  const started = page.waitForEvent("download");
  await button.click();
  const download = await started;
  expect(download.suggestedFilename()).toMatch(/^archive-[\d-]+\.zip$/);
  expect(await readFile(await download.path(), "latin1")).toMatch(/^PK.*posts\/00001\.json/s);
});
