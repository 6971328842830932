import { queryOptions, useQuery } from "@tanstack/react-query";
import { api, body } from "@/lib/api/client";
import { useSession } from "@/lib/auth/session";

export const unreadQuery = queryOptions({
  queryKey: ["notifications", "unreadCount"],
  queryFn: () => body(api.GET("/notifications/unread-count")),
  refetchOnWindowFocus: "always",
});

export function useUnreadNotifications(): number {
  const member = useSession((session) => session.status === "member");
  return useQuery({ ...unreadQuery, enabled: member }).data?.count ?? 0;
}
