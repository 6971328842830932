import type { ReactNode } from "react";
import { ConfirmDialog } from "@/components/ConfirmDialog";
import { toast } from "@/components/Toast";
import { BlockDialog } from "@/features/follow/BlockDialog";
import { ReportDialog } from "@/features/report/ReportDialog";
import { api } from "@/lib/api/client";
import type { Post } from "@/lib/api/types";
import { removeFromLists } from "@/lib/cache/lists";
import { patchPost } from "@/lib/cache/patch";
import { countPost } from "./insert";

export type Question = "delete" | "block" | "report";

type Props = { post: Post; question: Question; onClose: () => void };

/** What a post's menu asks before it acts. */
export function PostDialog({ post, question, onClose }: Props): ReactNode {
  if (question === "block") return <BlockDialog user={post.author} onClose={onClose} />;
  if (question === "report") return <ReportDialog target={{ type: "post", id: post.id }} onClose={onClose} />;
  return (
    <ConfirmDialog title="Delete this post?" action="Delete" danger onConfirm={() => erase(post)} onClose={onClose}>
      This can’t be undone. Replies and quotes will stay, without your post.
    </ConfirmDialog>
  );
}

/** A row that can stand for a post: the post itself, a repost of it, or a notification about it. */
type Row = { id: string; repostOf?: Post | null; post?: Post | null };

async function erase(post: Post): Promise<void> {
  const { id } = post;
  await api.DELETE("/posts/{id}", { params: { path: { id } } });
  removeFromLists<Row>([], (row) => [row.id, row.repostOf?.id, row.post?.id].includes(id));
  patchPost(id, () => ({ id, deleted: true }));
  countPost(post, -1);
  toast("Post deleted");
}
