import { expectAccessible } from "./support/axe";
import { expect, offline, test } from "./support/fixtures";

const badge = (page) => page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Notifications" });

test("likes arrive live as one entry, which stays marked as new until the next visit", async ({ open, newUser }) => {
  const me = await newUser();
  const fans = await Promise.all(["Ann", "Bo", "Cy", "Di"].map((displayName) => newUser({ displayName })));
  const post = await me.api("POST", "/posts", { text: "The first frost is here" });
  const page = await open(me, "/notifications");
  const main = page.getByRole("main");
  const marks = main.getByRole("img", { name: "New", exact: true });
  await expect(page.getByText("No notifications yet")).toBeVisible();
  await page.getByRole("link", { name: "Explore" }).click();
  await expect(page.getByRole("heading", { name: "Explore" })).toBeVisible();

  for (const fan of fans) await fan.api("POST", `/posts/${post.id}/like`);
  await expect(badge(page)).toContainText("1 unread");
  await fans[0].api("POST", "/posts", { text: "Cover the dahlias", replyToId: post.id });
  await expect(badge(page)).toContainText("2 unread");

  await badge(page).click();
  const likes = main.getByRole("article").filter({ hasText: "liked your post" });
  await expect(likes).toContainText(/(Ann|Bo|Cy|Di) and 3 others liked your post/);
  await expect(likes.getByRole("link", { name: /^(Ann|Bo|Cy|Di)$/ })).toHaveCount(3);
  await expect(main.getByRole("article", { name: "Post by Ann" })).toContainText("Cover the dahlias");
  await expect(badge(page)).not.toContainText("unread");
  await expect(marks).toHaveCount(2);

  await fans[1].api("POST", `/users/${me.handle}/follow`);
  await expect(main.getByRole("article").first()).toContainText("Bo followed you");
  await expect(marks).toHaveCount(3);
  await expect.poll(() => me.api("GET", "/notifications/unread-count")).toEqual({ count: 0 });
  await expectAccessible(page);

  await page.getByRole("link", { name: "Mentions" }).click();
  await expect(main.getByRole("article")).toHaveText([/Cover the dahlias/]);
  await page.getByRole("link", { name: "All", exact: true }).click();
  await likes.click();
  await expect(page).toHaveURL(`/${me.handle}/status/${post.id}`);
  await expect(likes).toHaveCount(0);
  await page.goBack();
  await expect(likes).toBeVisible();
  await expect(marks).toHaveCount(0);
});

test("a group that grows takes its own place, and the badge catches up after a break", async ({
  open,
  newUser,
  expectedLogs,
}) => {
  expectedLogs.push(offline);
  const me = await newUser();
  const [ann, bo] = await Promise.all(["Ann", "Bo"].map((displayName) => newUser({ displayName })));
  const page = await open(me, "/notifications");
  await expect(page.getByText("No notifications yet")).toBeVisible();
  // A group grows only while it is unread, and a tab in the background reads nothing.
  await page.evaluate(() => {
    Object.defineProperty(document, "visibilityState", { value: "hidden" });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  });
  const entries = page.getByRole("main").getByRole("article");
  await ann.api("POST", `/users/${me.handle}/follow`);
  await expect(entries).toHaveText([/Ann followed you/]);
  await bo.api("POST", `/users/${me.handle}/follow`);
  await expect(entries).toHaveText([/Bo and Ann followed you/]);
  await expect(badge(page)).toContainText("1 unread");

  await page.context().setOffline(true);
  await ann.api("POST", "/posts", { text: `Hello @${me.handle}` });
  await expect.poll(() => me.api("GET", "/notifications/unread-count")).toEqual({ count: 2 });
  await page.context().setOffline(false);
  await expect(badge(page)).toContainText("2 unread");
  await expect(entries).toHaveText([/Hello/, /Bo and Ann/]);
});

test("a private account answers a follow request from its notification", async ({ open, newUser }) => {
  const [me, ann] = await Promise.all([newUser({ isPrivate: true }), newUser({ displayName: "Ann" })]);
  await ann.api("POST", `/users/${me.handle}/follow`);
  const page = await open(me, "/notifications");
  await expect(page.getByRole("link", { name: "Follow requests" })).toBeVisible();
  const request = page.getByRole("article").filter({ hasText: "Ann asked to follow you" });
  await request.getByRole("button", { name: "Accept" }).click();
  await expect(request).toHaveCount(0);
  await expect.poll(async () => (await ann.api("GET", `/users/${me.handle}`)).viewer.following).toBe(true);
});
