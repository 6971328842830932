import { useQuery } from "@tanstack/react-query";
import { api, body } from "@/lib/api/client";
import { useSession } from "@/lib/auth/session";

export const unreadKey = ["conversations", "unreadCount"];

export function useUnreadMessages(): number {
  const { data } = useQuery({
    queryKey: unreadKey,
    queryFn: () => body(api.GET("/conversations/unread-count")),
    enabled: useSession((session) => session.status === "member"),
    refetchOnWindowFocus: "always",
  });
  return data?.count ?? 0;
}
