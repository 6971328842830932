import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/fixtures";
import { startSite } from "./support/site";

test("an admin finds a user, makes them a moderator, and reads of it in the audit log", async ({
  open,
  newUser,
  newStaff,
  expectedLogs,
}) => {
  test.slow();
  const [admin, user] = [await newStaff("admin"), await newUser({ displayName: "Robin" })];
  const theirs = await open(user, "/admin/users");
  await expect(theirs).toHaveURL("/");
  await expect(theirs.getByRole("link", { name: "Admin", exact: true })).toHaveCount(0);

  const page = await open(admin);
  await page.getByRole("link", { name: "Admin", exact: true }).click();
  await page.getByRole("link", { name: "Users", exact: true }).click();
  await page.getByLabel("Handle or email").fill(` ${user.email.toUpperCase()} `);
  await expect(page.locator("main [data-row]")).toHaveCount(1);
  await page.getByRole("main").getByRole("link", { name: user.email }).click();
  await page.getByRole("radio", { name: /^Moderator/ }).check();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Change role" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Change role" }).click();
  await expect(page.getByText(`@${user.handle} is now a moderator`)).toBeVisible();

  await page.getByRole("link", { name: "What was done to them" }).click();
  await expect(page.getByRole("article")).toContainText(`By @${admin.handle} to @${user.handle}`);
  expectedLogs.push(/422.*audit-log/);
  await page.getByLabel("Done by").fill("no_such_person");
  await page.keyboard.press("Enter");
  await expect(page.getByText("No account has this handle.")).toBeVisible();
  await page.getByLabel("Done by").fill(`@${user.handle}`);
  await page.getByLabel("Done to").clear();
  await page.getByLabel("To", { exact: true }).fill(new Date().toLocaleDateString("sv"));
  await page.getByRole("button", { name: "Search", exact: true }).click();
  await expect(page.getByRole("article").last()).toContainText("user.registered");

  await theirs.goto("/admin/users?role=admin");
  await expect(theirs.getByRole("main").getByRole("link", { name: admin.handle })).not.toContainText(admin.email);
  await expect(theirs.getByRole("link", { name: "Audit log" })).toHaveCount(0);
});

test.describe("a new site", () => {
  const boss = { handle: "boss", password: "a first long secret" };
  const own = test.extend({
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    site: async ({}, use) => {
      const site = await startSite([], {
        MICROBLOG_FIRST_ADMIN_HANDLE: boss.handle,
        MICROBLOG_FIRST_ADMIN_EMAIL: "boss@example.com",
        MICROBLOG_FIRST_ADMIN_PASSWORD: boss.password,
      });
      await use(site);
      await site.stop();
    },
    baseURL: ({ site }, use) => use(site.url),
  });

  own("has a first admin, who retries dead letters and cannot step down", async ({ site, open, expectedLogs }) => {
    own.slow();
    const database = readFileSync(join(site.dir, "data", "database-url"), "utf8").trim();
    const bury = `INSERT INTO outbox (queue, kind, payload, attempts, last_error, dead_at)
      SELECT 'default', 'post.created', '{}', 12, E'<b>refused</b> ' || i || E'\\nstack', now() FROM generate_series(1, 3) i`;
    execFileSync("psql", [database, "-c", bury]);

    const page = await open(boss, "/admin/queues");
    const letters = page.getByRole("listitem").filter({ hasText: "<b>refused</b>" });
    await expect(letters).toHaveCount(3);
    await expectAccessible(page);
    await letters.first().getByRole("button", { name: "Retry" }).click();
    await expect(page.getByRole("heading", { name: "Dead letters (2)" })).toBeVisible();
    await page.getByRole("button", { name: "Retry all" }).click();
    await expect(page.getByText("No dead letters")).toBeVisible();

    expectedLogs.push(/409.*role/);
    await page.goto("/admin/users/boss");
    await page.getByRole("radio", { name: /^User/ }).check();
    await page.getByRole("button", { name: "Change role" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Change role" }).click();
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText("last admin");
  });
});
