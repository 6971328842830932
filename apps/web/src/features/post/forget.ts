import type { Post } from "@/lib/api/types";
import { removeFromLists } from "@/lib/cache/lists";
import { patchPost } from "@/lib/cache/patch";
import { countPost } from "./insert";

/** A row that can stand for a post: the post itself, a repost of it, or a notification about it. */
type Row = { id: string; repostOf?: Post | null; post?: Post | null };

/** Takes a deleted post out of all that is cached, and with `post` out of the counts too. */
export function forgetPost(id: string, post?: Post): void {
  removeFromLists<Row>([], (row) => [row.id, row.repostOf?.id, row.post?.id].includes(id));
  patchPost(id, () => ({ id, deleted: true }));
  if (post) countPost(post, -1);
}
