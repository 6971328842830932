import type { ReactNode } from "react";
import type { List } from "@/hooks/useInfiniteList";
import type { Post } from "@/lib/api/types";

export function PostList(_: { list: List<Post>; empty: ReactNode }): ReactNode {
  return null;
}
