import { expect, test } from "vitest";
import { pathOf, tagOf, typeOf } from "./query";

test("only a lone hashtag is a tag", () => {
  expect(["#Tea", "＃お茶", "#tea time", "tea", "#", "#12"].map(tagOf).filter(Boolean)).toEqual(["tea", "お茶"]);
});

test("the first tab suits the query unless another is asked for", () => {
  expect(typeOf("#tea", null)).toBe("latest");
  expect(typeOf("@ada", null)).toBe("people");
  expect(typeOf("@ada tea", "nonsense")).toBe("top");
  expect(typeOf("#tea", "media")).toBe("media");
});

test.each([
  ["https://social.example/ada/status/12?from=mail#top", "/ada/status/12"],
  ["HTTPS://Social.Example/ada/status/12/photo/1", "/ada/status/12"],
  ["social.example/ada/", "/ada"],
  ["https://social.example/profiles/7", "/profiles/7"],
  ["https://other.example/ada", undefined],
  ["https://social.example//other.example", undefined],
  ["https://social.example/ada is nice", undefined],
])("the address %s opens %s", (q, path) => {
  expect(pathOf(q, "social.example")).toBe(path);
});
