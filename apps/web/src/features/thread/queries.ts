import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { cachedPost } from "@/features/post/queries";
import { type List, useInfiniteList } from "@/hooks/useInfiniteList";
import { api, body } from "@/lib/api/client";
import type { Post, Thread } from "@/lib/api/types";

export type Lineage = Omit<Thread, "replies">;

/** A post and what is above it. A copy from a list stands in meanwhile. Each fetch counts as a view. */
export function useThread(id: string): UseQueryResult<Lineage> {
  return useQuery({
    queryKey: ["post", id, "thread"],
    queryFn: async (): Promise<Lineage> => {
      const params = { path: { id }, query: { limit: 1 } };
      const { ancestors, post } = await body(api.GET("/posts/{id}/thread", { params }));
      return { ancestors, post };
    },
    initialData: () => {
      const post = cachedPost(id);
      return post && { ancestors: [], post: post.repostOf ?? post };
    },
    initialDataUpdatedAt: 0,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
}

export function useReplies(id: string, enabled = true): List<Post> {
  return useInfiniteList({
    key: ["post", id, "replies"],
    fetchPage: (query) => body(api.GET("/posts/{id}/replies", { params: { path: { id }, query } })),
    enabled,
  });
}
