import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findEntities } from "./entities";
import { textLength } from "./length";

const vectors = JSON.parse(
  readFileSync(new URL("../../../../internal/richtext/testdata/vectors.json", import.meta.url), "utf8"),
);

test.each(vectors)("agrees with the server that $name", ({ text, length, entities }) => {
  expect(textLength(text)).toBe(length);
  expect(findEntities(text)).toEqual({ mentions: [], hashtags: [], urls: [], ...entities });
});

test("text is counted as it will be stored", () => {
  expect(textLength(" \u0085cafe\u0301\r\nau lait\u3000\n")).toBe(12);
  expect(textLength("\uFEFFa")).toBe(2);
});

// At this size, work that grew with the square of the length would outlast the time limit many times over.
test.each(["http://", "http://a.", "http://[", "@a", "a@a.", "#", "#a", " ", "(", "a"])(
  "a long paste of %j is read in time",
  (piece) => {
    const text = `x${piece.repeat(200_000 / piece.length)}x`;
    expect(textLength(text)).toBeGreaterThan(280);
    findEntities(text);
  },
  20_000,
);
