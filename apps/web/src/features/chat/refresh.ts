import { hashKey, type QueryKey } from "@tanstack/react-query";
import { queryClient } from "@/lib/cache/queryClient";

/** Fetches exactly this query again. A request that is under way may predate what changed, and is given up. */
export async function refresh(queryKey: QueryKey): Promise<void> {
  await queryClient.cancelQueries({ queryKey, exact: true });
  await queryClient.invalidateQueries({ queryKey, exact: true });
}

const due = new Set<string>();

/** As refresh, but once for a burst of events. */
export function refreshSoon(key: QueryKey): void {
  const name = hashKey(key);
  if (due.has(name)) return;
  due.add(name);
  setTimeout(() => {
    due.delete(name);
    refresh(key);
  }, 400);
}

/** Call after patching a query, since an answer that is on its way would undo the patch. */
export function refreshIfFetching(queryKey: QueryKey): void {
  if (queryClient.isFetching({ queryKey, exact: true })) refreshSoon(queryKey);
}
