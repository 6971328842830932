import { expectAccessible } from "./support/axe";
import { expect, test, unique } from "./support/fixtures";

test("a visitor searches by word, author, tag, person and address", async ({
  open,
  newUser,
  baseURL,
  expectedLogs,
}) => {
  expectedLogs.push(/422.*v1\/search/);
  const [ann, bo] = await Promise.all(["Ann", "Bo"].map((displayName) => newUser({ displayName })));
  const [word, tag] = [unique(), unique("t")];
  const post = await ann.api("POST", "/posts", { text: `Baking ${word} today` });
  await bo.api("POST", "/posts", { text: `More ${word} #${tag}` });
  const page = await open(null, "/search");
  const main = page.getByRole("main");
  const box = page.getByRole("combobox", { name: "Search" });
  const tab = (name) => page.getByRole("navigation", { name: "Results" }).getByRole("link", { name });
  const search = async (q) => {
    await box.fill(q);
    await box.press("Enter");
  };

  await search(` ${word.toUpperCase()} `);
  await expect(main.getByRole("article")).toHaveCount(2);
  await tab("Media").click();
  await expect(page.getByText("No pictures or videos found")).toBeVisible();
  await expect(box).toHaveValue(word.toUpperCase());

  await search(`${word} from:${ann.handle}`);
  await expect(main.getByRole("article")).toHaveText([/Baking/]);

  await search(`#${tag}`);
  await expect(tab("Latest")).toHaveAttribute("aria-current", "page");
  await expect(main.getByRole("article")).toHaveText([/More/]);

  await search(`@${bo.handle}`);
  await expect(tab("People")).toHaveAttribute("aria-current", "page");
  await expect(main.getByRole("link", { name: `@${bo.handle}` })).toBeVisible();

  await search("#tea or #coffee");
  await expect(main.getByRole("alert")).toContainText("This search can’t be run.");
  await expect(box).toHaveValue("#tea or #coffee");

  await search(`${baseURL}/${ann.handle}/status/${post.id}?from=mail`);
  await expect(page).toHaveURL(`/${ann.handle}/status/${post.id}`);
});

test("the typeahead works by keyboard and leaves an input method's Enter alone", async ({ open, newUser }) => {
  const word = unique();
  const user = await newUser({ displayName: word });
  await user.api("POST", "/posts", { text: `#${word}` });
  const page = await open(user, "/notifications");
  const box = page.getByRole("combobox", { name: "Search" });
  const options = page.getByRole("option");
  await expect(box).toBeVisible();
  await page.keyboard.press("/");
  await page.keyboard.type(word.slice(0, -1));
  await expect(options).toHaveText([/^Search for/, new RegExp(`@${user.handle}`), `#${word}`]);

  await box.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await page.keyboard.press("Escape");
  await expect(options).toHaveCount(0);
  await expect(box).toHaveValue(word.slice(0, -1));
  await expect(page).toHaveURL("/notifications");

  await page.keyboard.press("ArrowDown");
  await expect(options).toHaveCount(3);
  await page.keyboard.press("ArrowUp");
  await expect(page.getByRole("option", { selected: true })).toHaveText(`#${word}`);
  await expectAccessible(page);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`/${user.handle}`);
  await expect(box).toHaveValue("");

  await box.fill(`#${word}`);
  await page.getByRole("option", { name: `#${word}`, exact: true }).click();
  await expect(page.getByRole("heading", { name: `#${word}` })).toBeVisible();
});

test("explore offers search, trends, people and the public timeline", async ({ open, newUser }) => {
  const page = await open(await newUser(), "/notifications", { viewport: { width: 820, height: 1100 } });
  await expect(page.getByText("No notifications yet")).toBeVisible();
  await page.keyboard.press("/");
  await expect(page.getByRole("combobox", { name: "Search" })).toBeFocused();
  await expect(page.getByRole("region", { name: "Who to follow" }).getByRole("button", { name: "Follow" })).toHaveCount(
    6,
  );

  const trend = page.getByRole("region", { name: "Trending" }).getByText(/^#/).first();
  const tag = await trend.textContent();
  await trend.click();
  await expect(page.getByRole("article").first()).toContainText(tag, { ignoreCase: true });
  await page.getByRole("button", { name: "Back" }).click();
  await page.getByRole("link", { name: "Public timeline" }).click();
  await expect(page).toHaveURL("/public");
});
