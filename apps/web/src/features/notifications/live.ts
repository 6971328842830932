import { myId } from "@/lib/auth/me";
import { putFirst } from "@/lib/cache/lists";
import { queryClient } from "@/lib/cache/queryClient";
import { onEvent, onResync } from "@/lib/realtime/socket";
import { isMention, listsKey } from "./lists";
import { unreadQuery } from "./unread";

let due = false;

/** An entry that grows adds nothing to the count, so the server is asked, once for a burst of events. */
function recount(): void {
  if (due) return;
  due = true;
  setTimeout(async () => {
    due = false;
    await queryClient.cancelQueries(unreadQuery);
    queryClient.invalidateQueries(unreadQuery);
  }, 500);
}

function catchUp(): void {
  recount();
  queryClient.invalidateQueries({ queryKey: listsKey });
}

onEvent("notification.new", (entry) => {
  recount();
  putFirst(isMention(entry) ? listsKey : [...listsKey, "all"], entry, (other) => other.groupId === entry.groupId);
  // An answer that is on its way may be older than the event, and would take its place.
  if (queryClient.isFetching({ queryKey: listsKey })) catchUp();
});

// Reading a conversation takes its entry back.
onEvent("dm.read", ({ userId }) => userId === myId() && catchUp());

onResync(catchUp);
