import { expect, test } from "vitest";
import { strength } from "./strength";

test.each(["Password123!", "aaaaaaaaaaaaaaaaaaaa", "abcdefghijklmnopqrstuvwxyz", "tea!tea!tea!tea!tea!"])(
  "%s is weak however long it is",
  (password) => expect(strength(password, [])).toBe(1),
);

test("a few unrelated words are strong", () => {
  expect(strength("plum kettle under moss", [])).toBe(4);
});

test("the user's own name adds nothing", () => {
  expect(strength("Marguerite_1987", [])).toBeGreaterThan(2);
  expect(strength("Marguerite_1987", ["marguerite"])).toBe(1);
});
