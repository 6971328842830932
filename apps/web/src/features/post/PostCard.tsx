import type { ReactNode } from "react";
import type { Post } from "@/lib/api/types";

export function PostCard(_: { post: Post }): ReactNode {
  return null;
}
