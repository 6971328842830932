import { expectAccessible } from "./support/axe";
import { expect, offline, test, unique } from "./support/fixtures";

const thread = (page) => page.getByRole("region", { name: "Message history" });
const bubble = (page, text) => thread(page).getByRole("article").filter({ hasText: text });
const field = (page) => page.getByRole("textbox", { name: "Message", exact: true });
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const nav = (page, name) => page.getByRole("navigation", { name: "Main" }).getByRole("link", { name });

async function say(page, text) {
  await field(page).fill(text);
  await field(page).press("Enter");
}

async function choose(page, text, action) {
  await button(bubble(page, text), "Message options").click();
  await page.getByRole("menuitem", { name: action }).click();
}

/** In the page: as `text` arrives, the last row turns out taller than the list took it to be. */
function growLastRowWith(box, text) {
  const rows = new MutationObserver(() => {
    if (!box.textContent.includes(text)) return;
    rows.disconnect();
    [...box.querySelectorAll("article")].at(-1).style.paddingBottom = "40px";
  });
  rows.observe(box, { childList: true, subtree: true });
}

/** Two users who may write to each other, and the address of their conversation. */
async function pair(newUser) {
  const ada = await newUser({ displayName: "Ada", dmPrivacy: "everyone" });
  const ben = await newUser({ displayName: "Ben", dmPrivacy: "everyone" });
  const { id } = await ada.api("POST", "/conversations", { recipientHandle: ben.handle });
  const messages = `/conversations/${id}/messages`;
  return { ada, ben, path: `/messages/${id}`, messages, write: (user, text) => user.api("POST", messages, { text }) };
}

test("two people exchange direct messages live", async ({ newUser, open }) => {
  const { ada, ben, write } = await pair(newUser);
  const a = await open(ada, "/messages");
  await button(a, "New message").click();
  await a.getByRole("combobox", { name: "To" }).fill(` @${ben.handle.toUpperCase()}`);
  await expect(a.getByRole("option", { name: ben.handle })).toBeVisible();
  await expectAccessible(a);
  await a.keyboard.press("Enter");
  await expect(a.getByText(`@${ben.handle} · Offline`)).toBeVisible();
  const b = await open(ben, "/bookmarks");
  await expect(a.getByText(`@${ben.handle} · Online`)).toBeVisible();

  await say(a, "Hello <b>Ben</b>, see https://example.com/menu.");
  await expect(bubble(a, "Hello <b>Ben</b>")).toContainText("Sent");
  await expect(nav(b, "Messages")).toContainText("1 unread");
  await nav(b, "Messages").click();
  await b.getByRole("link", { name: /Ada.*Hello.*1 unread/ }).click();
  await expect(thread(b).getByRole("link")).toHaveAttribute("href", "https://example.com/menu");
  await expect(bubble(a, "Hello")).toContainText("Read");
  await expect(nav(b, "Messages")).not.toContainText("unread");

  await field(b).pressSequentially("One");
  await expect(a.getByText("Ben is typing…")).toBeVisible();
  await field(b).press("Shift+Enter");
  await field(b).pressSequentially("two");
  await field(b).press("Enter");
  await expect(a.getByRole("log")).toHaveText("Ben: One\ntwo");
  await expect(a.getByText("Ben is typing…")).toBeHidden();

  const buffer = await a.screenshot({ clip: { x: 0, y: 0, width: 300, height: 200 } });
  await a.locator("main input[type=file]").setInputFiles({ name: "view.png", mimeType: "image/png", buffer });
  await button(a, "Send").click();
  await expect(thread(b).locator("img").last()).toHaveJSProperty("complete", true);
  await expect(thread(b).locator("img").last()).not.toHaveJSProperty("naturalWidth", 0);
  await expect(b.getByRole("list", { name: "Conversations" })).toContainText("Sent a picture");
  await expectAccessible(a);

  await choose(a, "Hello", "Delete");
  await button(a.getByRole("dialog"), "Delete").click();
  await expect(bubble(b, "Hello")).toHaveCount(0);

  await button(b, "Mute conversation").click();
  await nav(b, "Messages").click();
  await expect(thread(b)).toBeHidden();
  await write(ada, "Psst");
  await expect(b.getByRole("link", { name: /Muted.*Psst.*1 unread/ })).toBeVisible();
  await b.reload();
  await expect(b.getByRole("link", { name: /Muted.*Psst.*1 unread/ })).toBeVisible();
  await expect(nav(b, "Messages")).not.toContainText("unread");
});

test("nothing is lost or doubled by going offline", async ({ newUser, open, expectedLogs }) => {
  expectedLogs.push(offline, /ERR_FAILED/);
  const { ada, ben, path, messages, write } = await pair(newUser);
  const regret = await write(ben, "Regretted");
  const page = await open(ada, path);
  await expect(page.getByText(`@${ben.handle} · Offline`)).toBeVisible();
  await expect(bubble(page, "Regretted")).toBeVisible();

  await page.context().setOffline(true);
  for (const text of ["First", "Second", "Never mind"]) await say(page, text);
  await expect(bubble(page, "Never mind").getByRole("alert")).toContainText("cannot be reached");
  await button(bubble(page, "Never mind"), "Discard").click();
  await write(ben, "Meanwhile");
  await ben.api("DELETE", `${messages}/${regret.id}`);
  await page.context().setOffline(false);
  await expect(thread(page).getByRole("article")).toHaveText([/Meanwhile/, /First/, /Second/]);
  await expectAccessible(page);

  await field(page).fill("A draft");
  // What is unsent also outlives the session.
  await page.evaluate(() => localStorage.removeItem("microblog.loggedIn"));
  await page.reload();
  await page.getByRole("textbox", { name: /handle/i }).pressSequentially(ada.handle);
  await page.getByLabel("Password", { exact: true }).fill(ada.password);
  await page.keyboard.press("Enter");
  await expect(field(page)).toHaveValue("A draft");
  await button(bubble(page, "First"), "Retry").click();
  await expect(bubble(page, "Second")).toContainText("Sent");

  // The server stores this one, but its answer is lost.
  await page.route(`**${messages}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await say(page, "Third");
  await expect(bubble(page, "Third")).toContainText("Sent");
  await expect(thread(page).getByRole("article")).toHaveText([/Meanwhile/, /First/, /Second/, /Third/]);
  const { items } = await ben.api("GET", messages);
  expect(items.map(({ text }) => text)).toEqual(["Third", "Second", "First", "Meanwhile"]);
});

test("older messages load above without moving the reader", async ({ newUser, open, expectedLogs }) => {
  expectedLogs.push(offline);
  const { ada, ben, path, messages, write } = await pair(newUser);
  for (let n = 1; n <= 130; n++) await write(n % 3 ? ben : ada, `Line ${n}.`);
  const page = await open(ada, path, { viewport: { width: 390, height: 800 } });
  await expect(bubble(page, "Line 130.")).toBeInViewport();

  let release = () => {};
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/messages\?.*cursor=/, (route) => held.then(() => route.continue()), { times: 1 });
  const toTop = () => thread(page).evaluate((box) => box.scrollTo(0, 0));
  await expect(async () => {
    await toTop();
    await expect(thread(page).getByRole("status", { name: "Loading" })).toBeInViewport({ timeout: 500 });
    await expect(bubble(page, "Line 81.")).toBeInViewport({ timeout: 500 });
  }).toPass();
  const place = async () => Math.round((await bubble(page, "Line 84.").boundingBox()).y);
  const before = await place();
  await thread(page).evaluate(growLastRowWith, "Line 80.");
  release();
  await expect(bubble(page, "Line 80.")).toBeVisible();
  await expect.poll(place).toBe(before);

  await page.context().setOffline(true);
  await write(ben, "Down here");
  await page.context().setOffline(false);
  await expect(button(page, "1 new message")).toBeVisible();
  expect(await place()).toBe(before);
  await expect(nav(page, "Messages")).toContainText("1 unread");
  await expect(async () => {
    await toTop();
    await expect(bubble(page, "Line 1.")).toBeInViewport({ timeout: 500 });
  }).toPass();
  expect(await thread(page).getByRole("article").count()).toBeLessThan(60);
  await button(page, "1 new message").click();
  await expect(bubble(page, "Down here")).toBeInViewport();
  await expect(nav(page, "Messages")).not.toContainText("unread");

  await field(page).focus();
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await keyboard.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await keyboard.send("Input.insertText", { text: "日本" });
  await expect(field(page)).toHaveValue("日本");
  await field(page).press("Enter");
  await expect(bubble(page, "日本")).toContainText("Sent");
  const { items } = await ben.api("GET", `${messages}?limit=2`);
  expect(items.map(({ text }) => text)).toEqual(["日本", "Down here"]);
});

test("a conversation says why it takes no more messages", async ({ newUser, open }) => {
  const { ada, ben, path, write } = await pair(newUser);
  await write(ada, "Hello");
  await ben.api("PATCH", "/users/me", { dmPrivacy: "following" });
  const page = await open(ada, path);
  await expect(page.getByText("once you follow each other")).toBeVisible();
  await expect(field(page)).toBeHidden();
  await write(ben, "Go on");
  await expect(field(page)).toBeVisible();
});

test("a channel is created, joined, talked in and moderated", async ({ newUser, open, expectedLogs }) => {
  // A removed member's page may ask once more before it hears.
  expectedLogs.push(/403.*\/channels\//);
  const [ada, ben] = [await newUser({ displayName: "Ada" }), await newUser({ displayName: "Ben" })];
  const name = unique("Bread ");
  const a = await open(ada, "/channels");
  await button(a, "New channel").click();
  await a.getByRole("textbox", { name: "Name" }).fill(` ${name} `);
  await a.keyboard.press("Enter");
  await say(a, "Welcom");

  const b = await open(ben, "/channels");
  await b.getByRole("link", { name: "Browse" }).click();
  await b.getByRole("link", { name }).click();
  await button(b, "Join channel").click();
  await expect(bubble(b, "Welcom")).toContainText("Ada");
  await expect(a.getByRole("link", { name })).toContainText("2 members");
  await choose(a, "Welcom", "Edit");
  await a.getByRole("textbox", { name: "Text" }).fill("Welcome, all");
  await button(a, "Save").click();
  await expect(bubble(b, "Welcome, all")).toContainText("Edited");
  await field(b).pressSequentially("Thanks");
  await expect(a.getByText("Ben is typing…")).toBeVisible();

  await nav(a, "Bookmarks").click();
  await expect(thread(a)).toBeHidden();
  await field(b).press("Enter");
  await expect(nav(a, "Channels")).toContainText("1 unread");
  await expect(nav(a, "Notifications")).toContainText("1 unread");
  await a.goBack();
  await expect(bubble(a, "Thanks")).toBeVisible();
  await expect(nav(a, "Channels")).not.toContainText("unread");
  await expect(nav(a, "Notifications")).not.toContainText("unread");
  await expectAccessible(a);

  await button(a, "Members").click();
  await button(a, `Remove @${ben.handle}`).click();
  await button(a, "Remove").click();
  await expect(b.getByText("You can’t join this channel")).toBeVisible();
  await a.getByText("Let someone back in").click();
  await a.getByRole("textbox", { name: "Their handle" }).fill(`@${ben.handle} `);
  await button(a, "Let them join").click();
  await expect(a.getByText("can join again")).toBeVisible();
  await expectAccessible(a);

  await b.reload();
  await button(b, "Join channel").click();
  await button(b, "Leave channel").click();
  await button(b, "Leave").click();
  await expect(button(b, "Join channel")).toBeVisible();
});
