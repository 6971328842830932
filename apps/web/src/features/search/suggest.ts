import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api, body } from "@/lib/api/client";
import type { Suggestions } from "@/lib/api/types";

/** The users and tags that complete `q`. While more is typed, the earlier answer stays. */
export function useSuggestions(q: string): UseQueryResult<Suggestions> {
  // An address or an operator completes to nothing.
  const enabled = q.length <= 50 && /[^@#]/.test(q) && !/[:/"]/.test(q);
  return useQuery({
    queryKey: ["search", "suggest", q],
    queryFn: () => body(api.GET("/search/suggest", { params: { query: { q } } })),
    placeholderData: (before) => (enabled ? before : undefined),
    enabled,
  });
}
