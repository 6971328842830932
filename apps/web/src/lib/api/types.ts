import type { Placeholder, Post } from "./schema";

export type * from "./schema";

export type Page<T> = { items: T[]; cursor: string | null; hasMore: boolean };

/** False for what stands in the place of a deleted or hidden post. */
export function isPost(post: Post | Placeholder): post is Post {
  return "author" in post;
}

/** Orders ids by time. They are integers too large for a number. */
export function compareIds(a: string, b: string): number {
  return Number(BigInt(a) - BigInt(b));
}
