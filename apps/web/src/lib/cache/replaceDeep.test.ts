import { expect, test } from "vitest";
import { replaceDeep } from "./replaceDeep";

const like = (node) => (node.id === "1" ? { ...node, liked: true } : node);

test("changes every copy, however deep, and leaves the input alone", () => {
  const data = { pages: [{ items: [{ id: "1" }, { id: "2", quoteOf: { id: "1" } }] }] };
  const liked = { id: "1", liked: true };
  expect(replaceDeep(data, like)).toEqual({ pages: [{ items: [liked, { id: "2", quoteOf: liked }] }] });
  expect(data.pages[0].items[0]).toEqual({ id: "1" });
});

test("keeps the identity of what did not change", () => {
  const other = { id: "2", media: [], quoteOf: null };
  expect(replaceDeep(other, like)).toBe(other);
  expect(replaceDeep([{ id: "1" }, other], like)[1]).toBe(other);
});
