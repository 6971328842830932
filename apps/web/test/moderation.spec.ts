import { expectAccessible } from "./support/axe";
import { demo, expect, test, unique } from "./support/fixtures";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const item = (page, name) => page.getByRole("menuitem", { name });
const article = (page, text) => page.getByRole("article").filter({ hasText: text });

async function expectLogged(admin, user, actions) {
  await admin.goto(`/admin/audit?actor=${user.handle}`);
  const entries = admin.getByRole("article").filter({ hasText: `By @${user.handle} to @` });
  await expect(entries.locator('a[href*="action="]')).toHaveText(actions.toReversed());
}

async function confirm(page, action, text = undefined) {
  const dialog = page.getByRole("dialog");
  if (text) await dialog.getByRole("textbox").fill(text);
  await button(dialog, action).click();
  await expect(dialog).toBeHidden();
}

test("a reported message is taken down from the queue", async ({ newUser, newStaff, open }) => {
  const [ada, ben, mod] = [await newUser({ dmPrivacy: "everyone" }), await newUser(), await newStaff("moderator")];
  const [insult, bio] = [unique(), unique()];
  const { id } = await ben.api("POST", "/conversations", { recipientHandle: ada.handle });
  await ben.api("POST", `/conversations/${id}/messages`, { text: insult });
  await ada.api("POST", "/reports", { targetType: "user", targetId: ben.id, reason: "<b>a fake</b>" });
  await ben.api("PATCH", "/users/me", { bio });

  const chat = await open(ada, `/messages/${id}`);
  await button(article(chat, insult), "Message options").click();
  await expect(item(chat, "Report message")).toBeVisible();
  await expect(item(chat, "Take down")).toHaveCount(0);
  await item(chat, "Report message").click();
  await chat.getByRole("radio", { name: "Harassment or bullying" }).check();
  await button(chat, "Send report").click();
  await expect(button(chat, `Block @${ben.handle}`)).toBeVisible();
  await button(chat, "Done").click();

  const page = await open(mod, "/admin/reports");
  await expect(article(page, insult)).toContainText("Harassment or bullying");
  await expect(article(page, bio)).toContainText("<b>a fake</b>");
  await expectAccessible(page);
  await button(article(page, insult), "Take down").click();
  await expect(button(page.getByRole("dialog"), "Take down")).toBeDisabled();
  await expectAccessible(page);
  await confirm(page, "Take down", "An insult");
  await expect(article(page, insult)).toHaveCount(0);
  await expect(article(chat, insult)).toHaveCount(0);

  await button(article(page, bio), "Dismiss").click();
  await confirm(page, "Dismiss", "Not a fake");
  await expect(article(page, bio)).toHaveCount(0);
  await page.getByRole("link", { name: "Closed" }).click();
  await expect(article(page, insult)).toContainText(`Resolved by @${mod.handle}`);
  await expect(article(page, insult)).toContainText("since removed");
  await expect(article(page, bio)).toContainText("Not a fake");
  await expectAccessible(page);
  await expectLogged(await open(demo), mod, ["message.taken_down", "report.resolved", "report.dismissed"]);
});

test("a reported post's author is suspended and restored from the queue", async ({ newUser, newStaff, open }) => {
  const [ada, ben, mod] = [await newUser(), await newUser(), await newStaff("moderator")];
  const [first, second] = [unique(), unique()];
  for (const text of [first, second]) {
    const { id } = await ben.api("POST", "/posts", { text });
    await ada.api("POST", "/reports", { targetType: "post", targetId: id, reason: "Spam" });
  }

  const page = await open(mod, "/admin", { viewport: { width: 390, height: 844 } });
  await button(article(page, first), "Suspend").click();
  await confirm(page, "Suspend", "A spammer");
  await expect(article(page, second)).toContainText("Suspended");
  await button(article(page, first), "Take down").click();
  await confirm(page, "Take down", "Spam");
  await expect(article(page, first)).toHaveCount(0);
  await button(article(page, second), "Restore").click();
  await confirm(page, "Restore", "Their password was stolen");
  await expect(article(page, second)).not.toContainText("Suspended");
  await button(article(page, second), "Resolve").click();
  await confirm(page, "Resolve");
  await expect(article(page, second)).toHaveCount(0);

  await page.goto(`/${ben.handle}`);
  await expect(page.getByRole("article")).toHaveText([new RegExp(second)]);
});

test("staff verify, take down, suspend and restore from menus", async ({ newUser, newStaff, open, expectedLogs }) => {
  expectedLogs.push(/status of 40[134]/);
  const [ben, mod] = [await newUser(), await newStaff("moderator")];
  const [kept, vile] = [unique(), unique()];
  for (const text of [kept, vile]) await ben.api("POST", "/posts", { text });
  const bens = await open(ben, "/settings/account");
  const page = await open(mod, `/${ben.handle}`);

  await button(page, `More for @${ben.handle}`).click();
  await item(page, "Give verified mark").click();
  await confirm(page, "Verify");
  await expect(article(page, kept).getByRole("img", { name: "Verified" })).toBeVisible();

  await button(article(page, vile), "More").click();
  await item(page, "Take down").click();
  await confirm(page, "Take down", "Spam");
  await expect(article(page, vile)).toHaveCount(0);

  await button(page, `More for @${ben.handle}`).click();
  await item(page, "Suspend").click();
  await expect(page.getByRole("list", { name: "Latest decisions" })).toContainText("Post taken down");
  await confirm(page, "Suspend", "More spam");
  await expect(article(page, kept)).toHaveCount(0);
  await expect(button(page, `More for @${ben.handle}`)).toHaveCount(0);

  await expect(bens).not.toHaveURL(/\/settings\/account$/);
  await bens.goto("/login");
  await bens.getByLabel(/email or/i).fill(ben.handle);
  await bens.getByLabel("Password", { exact: true }).fill(ben.password);
  await button(bens, "Log in").click();
  await expect(bens.getByRole("alert").filter({ hasText: "suspended" })).toBeVisible();

  await page.goto("/admin/users?suspended=true");
  await page.getByRole("link", { name: `@${ben.handle}` }).click();
  await expect(page.getByRole("list", { name: "Latest decisions" })).toContainText("More spam");
  await expectAccessible(page);
  await button(page, "Restore").click();
  await confirm(page, "Restore");
  await button(page, "Remove verified mark").click();
  await confirm(page, "Remove");
  await expect(button(page, "Give verified mark")).toBeVisible();
  await page.getByRole("link", { name: "View profile" }).click();
  await expect(article(page, kept)).toBeVisible();
  await expect(article(page, kept).getByRole("img", { name: "Verified" })).toHaveCount(0);
  await button(bens, "Log in").click();
  await expect(bens).not.toHaveURL(/\/login/);

  const actions = ["user.mark_given", "post.taken_down", "user.suspended", "user.restored", "user.mark_removed"];
  await expectLogged(await open(demo), mod, actions);
});

test("a moderator has no actions on the page of another", async ({ newStaff, open }) => {
  const [mod, peer] = [await newStaff("moderator"), await newStaff("moderator")];
  const page = await open(mod, `/admin/users/${peer.handle}`);
  await expect(page.getByRole("link", { name: "View profile" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Moderation" })).toHaveCount(0);
});
