import { expect, test } from "vitest";
import { returnTo } from "./returnTo";

const after = (wanted: string): string => returnTo(`?returnTo=${encodeURIComponent(wanted)}`, "https://social.example");

test("logging in returns to a page of this site with its query", () => {
  expect(after("/search?q=%23tea&type=top")).toBe("/search?q=%23tea&type=top");
  expect(after("/login_fan")).toBe("/login_fan");
});

test.each([
  "",
  "https://other.example/a",
  "//other.example/a",
  "/\\other.example/a",
  "/\t/other.example/a",
  "/.//other.example",
  "//",
  "javascript:void(0)",
  "/login",
  "/Register/?returnTo=/login",
])("logging in leads home instead of to %j", (wanted) => {
  expect(after(wanted)).toBe("/");
});
