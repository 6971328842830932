import { api, body } from "@/lib/api/client";
import { myId } from "@/lib/auth/me";
import { queryClient } from "@/lib/cache/queryClient";
import { onEvent, onResync } from "@/lib/realtime/socket";
import { announce, homeKey, useNewPosts } from "./newPosts";

onEvent("timeline.newPosts", ({ count, previewIds }) => announce(previewIds, count));

// If this fails, the pill counts too few until the next resync, and pressing it still brings everything.
onResync(() => void countMissed().catch(() => {}));

async function countMissed(): Promise<void> {
  const home = queryClient.getQueryCache().find({ queryKey: homeKey });
  if (!home) return;
  await home.promise?.catch(() => {});
  if (!home.state.data) return queryClient.invalidateQueries({ queryKey: homeKey });
  const query = { after: useNewPosts.getState().newest, limit: 100 };
  const { items } = await body(api.GET("/timeline/home", { params: { query } }));
  const missed = items.filter((post) => post.author.id !== myId()).map((post) => post.id);
  useNewPosts.setState({ unnamed: 0 });
  announce(missed, missed.length);
}
