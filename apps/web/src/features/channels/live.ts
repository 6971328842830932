import { reaches } from "@/features/chat/messages";
import { refresh, refreshIfFetching, refreshSoon } from "@/features/chat/refresh";
import { myId } from "@/lib/auth/me";
import { queryClient } from "@/lib/cache/queryClient";
import { holdRoom } from "@/lib/realtime/rooms";
import { onEvent, onResync } from "@/lib/realtime/socket";
import { joinedQuery, refreshNotifications, watchedChannels } from "./unread";

const joinedKey = joinedQuery.queryKey;
const held = new Map<string, () => void>();

// A channel tells only its subscribers of a message, so the badge needs a subscription to each.
queryClient.getQueryCache().subscribe(({ type, query }) => {
  if (type !== "updated" || query.queryKey[0] !== "channels") return;
  const ids = (queryClient.getQueryData(joinedKey) ?? []).slice(0, watchedChannels).map(({ id }) => id);
  for (const [id, release] of held) if (!ids.includes(id) && held.delete(id)) release();
  for (const id of ids)
    if (!held.has(id))
      held.set(
        id,
        holdRoom("channel", id, () => refreshSoon(joinedKey)),
      );
});

onEvent("channel.message", ({ id, channelId, senderId }) => {
  refreshNotifications();
  // Writing in a channel, perhaps on another device, is a sign of having read it.
  if (senderId === myId()) return refreshSoon(joinedKey);
  queryClient.setQueryData(joinedKey, (channels) =>
    channels?.map((each) =>
      each.id === channelId && !reaches(each.lastReadMessageId, id)
        ? { ...each, unreadCount: each.unreadCount + 1 }
        : each,
    ),
  );
  refreshIfFetching(joinedKey);
});

onEvent("channel.messageUpdated", ({ deleted }) => {
  if (!deleted) return;
  refreshSoon(joinedKey);
  refreshNotifications();
});
onEvent("channel.member", ({ channelId }) => membersChanged(channelId));
onEvent("subscription.ended", ({ channelId }) => channelId && membersChanged(channelId));
onResync(() => {
  // The messages are fetched again once their subscription is answered.
  for (const { queryKey } of queryClient.getQueryCache().findAll({ queryKey: ["channels"] })) {
    if (queryKey[2] !== "messages") refresh(queryKey);
  }
});

function membersChanged(id: string): void {
  for (const key of [joinedKey, ["channels", "all"], ["channels", id], ["channels", id, "members"]]) refreshSoon(key);
}
