import { reaches } from "@/features/chat/messages";
import { refresh, refreshSoon } from "@/features/chat/refresh";
import { myId } from "@/lib/auth/me";
import { onEvent, onResync } from "@/lib/realtime/socket";
import { listKey, noteMessage, noteRead, patchConversation } from "./cache";
import { unreadKey } from "./unread";

// These keep the list and the badge. The messages themselves are kept by chat/history.ts.
onEvent("dm.message", noteMessage);

onEvent("dm.read", ({ conversationId, userId, lastReadMessageId: marker }) => {
  if (userId === myId()) return noteRead(conversationId, marker);
  patchConversation(conversationId, ({ otherLastReadMessageId }) =>
    reaches(otherLastReadMessageId, marker) ? {} : { otherLastReadMessageId: marker },
  );
});

onEvent("dm.deleted", ({ conversationId }) => {
  for (const key of [listKey, unreadKey, ["conversation", conversationId]]) refreshSoon(key);
});

onResync(() => {
  refresh(listKey);
  refresh(unreadKey);
});
