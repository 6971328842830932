import { create } from "zustand";
import { api, body } from "@/lib/api/client";
import { compareIds, type Page, type Post } from "@/lib/api/types";

export const homeKey = ["timeline", "home"];

// Well past the 99 at which the pill stops counting.
const mostIds = 200;

type NewPosts = {
  /** The top of home as it was last fetched. The viewer's own posts, which are put above it, do not move it. */
  newest?: string;
  ids: string[];
  /** How many more were announced without their ids. */
  unnamed: number;
};

/** The posts that have reached home since it was fetched. */
export const useNewPosts = create<NewPosts>(() => ({ ids: [], unnamed: 0 }));

export async function fetchHome(query: { cursor?: string }): Promise<Page<Post>> {
  // What was announced before the request is in its answer, unless it has been deleted since.
  const before = new Set(useNewPosts.getState().ids);
  const page = await body(api.GET("/timeline/home", { params: { query } }));
  if (!query.cursor) {
    const newest = page.items[0]?.id;
    useNewPosts.setState(({ ids }) => ({
      newest,
      ids: newerThan(newest, ids).filter((id) => !before.has(id)),
      unnamed: 0,
    }));
  }
  return page;
}

/** Notes `count` posts, of which `named` are the newest. News of a post can come after a fetch has brought it. */
export function announce(named: string[], count: number): void {
  useNewPosts.setState(({ newest, ids, unnamed }) => {
    const fresh = newerThan(newest, named);
    return {
      ids: [...new Set([...ids, ...fresh])].slice(-mostIds),
      unnamed: unnamed + (fresh.length === named.length ? count - named.length : 0),
    };
  });
}

function newerThan(newest: string | undefined, ids: string[]): string[] {
  return ids.filter((id) => !newest || compareIds(id, newest) > 0);
}
