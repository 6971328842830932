import { expectAccessible } from "./support/axe";
import { expect, test, unique } from "./support/fixtures";

const card = (page, text) => page.getByRole("main").getByRole("article").filter({ hasText: text });
const button = (within, name) => within.getByRole("button", { name });
const write = (user, text, more = {}) => user.api("POST", "/posts", { text, ...more });
const address = (post) => `/${post.author.handle}/status/${post.id}`;

async function choose(page, trigger, name) {
  await trigger.click();
  await page.getByRole("menuitem", { name, exact: true }).click();
}

test("a member likes, reposts, bookmarks, quotes, answers and deletes", async ({ newUser, open }) => {
  const [ann, bob] = [await newUser(), await newUser()];
  const post = await write(ann, "Tea is ready");
  const stored = () => bob.api("GET", `/posts/${post.id}`);
  const page = await open(bob, `/${ann.handle}`);
  const tea = card(page, "Tea is ready");

  await button(tea, "Like").click();
  await expect(button(tea, "Like, 1")).toHaveAttribute("aria-pressed", "true");
  await button(tea, "Bookmark").click();
  await button(tea, "Repost").click();
  await expect(page.getByRole("menu")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("menuitem", { name: "Repost" }).click();
  await expect.poll(stored).toMatchObject({ viewer: { liked: true, reposted: true, bookmarked: true } });
  await expect(page).toHaveURL(`/${ann.handle}`);

  await page.getByRole("link", { name: "Home" }).click();
  await expect(tea).toContainText("You reposted");
  await expect(button(tea, "Like, 1")).toHaveAttribute("aria-pressed", "true");
  await choose(page, button(tea, "Reposted, 1"), "Undo repost");
  await expect(tea).toHaveCount(0);

  // Home has Bob's reply only if he follows Ann.
  await bob.api("POST", `/users/${ann.handle}/follow`);
  await page.getByRole("link", { name: "Bookmarks" }).click();
  await button(tea, "Reply").click();
  await page.getByRole("dialog").getByRole("textbox").fill("On my way");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await choose(page, button(tea, "Repost"), "Quote");
  await page.getByRole("dialog").getByRole("textbox").fill("Best news all day");
  await page.keyboard.press("Control+Enter");
  await expect.poll(stored).toMatchObject({ counts: { replies: 1, reposts: 1 } });
  await expect(button(tea, "Reply, 1")).toBeVisible();
  await button(tea, "Bookmark").click();
  await expect(page.getByText("Nothing saved yet")).toBeVisible();

  await page.getByRole("link", { name: "Home" }).click();
  await expect(card(page, "On my way")).toContainText(`Replying to @${ann.handle}`);
  await card(page, "Best news all day").getByText("Tea is ready").click();
  await expect(page).toHaveURL(address(post));
  await page.getByRole("link", { name: "1 like" }).click();
  await expect(page.getByRole("main").getByText(`@${bob.handle}`)).toBeVisible();
  await page.getByRole("link", { name: "Quotes" }).click();
  await expect(card(page, "Best news all day")).toBeVisible();
  await page.goBack();

  await choose(page, button(card(page, "On my way"), "More"), "Delete");
  await page.getByText("This can’t be undone").click();
  await expectAccessible(page);
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(page.getByText("No replies yet")).toBeVisible();
  await expect(tea).toContainText("0 replies");
  await page.goBack();
  await expect(card(page, "Best news all day")).toBeVisible();
  await expect(card(page, "On my way")).toHaveCount(0);
});

test("quick presses end on the last one, and a refused like is taken back", async ({ newUser, open, expectedLogs }) => {
  const [ann, bob] = [await newUser(), await newUser()];
  const post = await write(ann, "Like me");
  const page = await open(bob, `/${ann.handle}`);
  const like = button(card(page, "Like me"), "Like");

  let release: () => void;
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/like", (route) => held.then(() => route.continue()));
  for (const pressed of ["true", "false", "true", "false"]) {
    await like.click();
    await expect(like).toHaveAttribute("aria-pressed", pressed);
  }
  const undone = page.waitForResponse((response) => response.request().method() === "DELETE");
  release();
  await undone;
  expect((await bob.api("GET", `/posts/${post.id}`)).counts.likes).toBe(0);

  expectedLogs.push(/404.*\/like/);
  await ann.api("DELETE", `/posts/${post.id}`);
  const refused = page.waitForResponse("**/like");
  await like.click();
  const { detail } = await (await refused).json();
  await expect(card(page, "Like me").getByRole("alert")).toContainText(detail, { ignoreCase: true });
  await expect(like).toHaveAttribute("aria-pressed", "false");
  await expect(like).toHaveAccessibleName("Like");
});

test("a thread shows what is above and below its post, and counts live", async ({ newUser, open, expectedLogs }) => {
  const [ann, bob] = [await newUser(), await newUser()];
  const reply = (user, parent, text) => write(user, text, { replyToId: parent.id });
  const above = [await write(ann, "The beginning")];
  for (let n = 1; n <= 9; n++) above.push(await reply(ann, above.at(-1), `Step ${n}`));
  const focused = await reply(ann, above.at(-1), "The point");
  await ann.api("DELETE", `/posts/${above[8].id}`);
  await reply(ann, await reply(bob, focused, "A question"), "An answer");
  await reply(ann, await reply(ann, focused, "Part two"), "Part three");

  const page = await open(bob, address(focused));
  await expect(card(page, "The point")).toBeInViewport({ ratio: 1 });
  await expect(card(page, "The beginning")).not.toBeInViewport();
  await expect(page.getByText("This post was deleted.")).toBeAttached();
  const replies = page.getByRole("region", { name: "Replies" }).getByRole("article");
  await expect(replies).toContainText(["Part two", "Part three", "A question"]);
  await expect(replies).toHaveCount(3);
  await button(page, "Show 1 reply").click();
  await expect(replies.last()).toContainText("An answer");

  await ann.api("POST", `/posts/${focused.id}/like`);
  await expect(page.getByRole("link", { name: "1 like" })).toBeVisible();
  await reply(ann, focused, "One more thing");
  await button(page, "Show new replies").click();
  await expect(card(page, "One more thing")).toBeVisible();
  await page.getByRole("main").getByRole("textbox").fill("Thank you");
  await page.keyboard.press("Control+Enter");
  await expect(button(card(page, "Thank you"), "Like")).toBeVisible();
  await expect(card(page, "The point")).toContainText("4 replies");
  await page.evaluate(() => scrollTo(0, 0));
  await expectAccessible(page);

  await page.goto(address(await write(ann, "Friends only", { replyPolicy: "following" })));
  await expect(page.getByText(`People @${ann.handle} follows can reply`)).toBeVisible();
  await expect(page.getByText("You can’t reply here")).toBeVisible();
  await expect(page.getByRole("main").getByRole("textbox")).toHaveCount(0);

  expectedLogs.push(/404.*\/thread/);
  await page.goto(`/${ann.handle}/status/12345`);
  await expect(page.getByRole("heading", { name: "This post is not available" })).toBeVisible();
});

test("a visitor reads posts as they were written, and must log in to like one", async ({ newUser, open }) => {
  const ann = await newUser();
  const tag = unique();
  const markup = `<img src=x onerror="alert(1)"><b>bold</b> &amp; #${tag}`;
  const post = await write(ann, markup);
  await write(ann, "שלום עולם!");
  const page = await open(null, "/");
  await expect(page.getByRole("heading", { name: "Latest posts" })).toBeVisible();
  await expect(page.getByRole("article").first()).toBeVisible();

  await page.goto(`/${ann.handle}`);
  const gaps = await page.getByText("שלום עולם!").evaluate((text) => {
    const range = new Range();
    range.selectNodeContents(text);
    const [words, line] = [range.getBoundingClientRect(), text.getBoundingClientRect()];
    return { left: words.left - line.left, right: line.right - words.right };
  });
  expect(gaps.right).toBeLessThan(1);
  expect(gaps.left).toBeGreaterThan(100);

  const text = page.getByText(markup, { exact: true });
  await expect(text.locator("img, b")).toHaveCount(0);
  const { x, y } = await text.boundingBox();
  await page.mouse.move(x + 1, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 150, y + 10);
  await page.mouse.up();
  expect(await page.evaluate(() => getSelection().toString())).toContain("<img");
  await expect(page).toHaveURL(`/${ann.handle}`);

  await text.getByRole("link").click();
  await expect(page).toHaveURL(`/search?q=%23${tag}`);
  await page.goBack();
  await text.click({ position: { x: 200, y: 10 } });
  await expect(page).toHaveURL(address(post));
  await expect(page.getByRole("link", { name: "Log in to reply" })).toBeVisible();
  await button(page, "Like").click();
  await expect(page).toHaveURL(/\/login\?returnTo=/);
});
