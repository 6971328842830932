import { queryOptions, useQuery } from "@tanstack/react-query";
import { refreshSoon } from "@/features/chat/refresh";
import { listsKey } from "@/features/notifications/lists";
import { unreadQuery } from "@/features/notifications/unread";
import { api, body } from "@/lib/api/client";
import type { Channel } from "@/lib/api/types";
import { useSession } from "@/lib/auth/session";

/** How many of the viewer's channels are subscribed to at all times. A connection has 100 subscriptions in all. */
export const watchedChannels = 30;

/** All of the viewer's channels. If there are too many to watch, it is fetched every minute. */
export const joinedQuery = queryOptions({
  queryKey: ["channels", "joined"],
  queryFn: async () => {
    const all: Channel[] = [];
    let cursor: string | undefined;
    do {
      const page = await body(api.GET("/channels", { params: { query: { joined: true, limit: 100, cursor } } }));
      all.push(...page.items);
      cursor = page.cursor ?? undefined;
    } while (cursor);
    return all;
  },
  refetchOnWindowFocus: "always",
  refetchInterval: ({ state }) => (state.data?.length ?? 0) > watchedChannels && 60_000,
});

/** A channel's notification comes and goes with its unread messages, and no event tells of it. */
export function refreshNotifications(): void {
  refreshSoon(unreadQuery.queryKey);
  refreshSoon([...listsKey, "all"]);
}

export function useUnreadChannels(): number {
  const { data = [] } = useQuery({ ...joinedQuery, enabled: useSession((session) => session.status === "member") });
  return data.reduce((sum, channel) => sum + channel.unreadCount, 0);
}
