import { type InfiniteData, type QueryKey, replaceEqualDeep } from "@tanstack/react-query";
import type { Page } from "@/lib/api/types";
import { queryClient } from "./queryClient";

export type Pages<T> = InfiniteData<Page<T>, string | undefined>;

/** Rewrites the items of each page of the cached lists whose key starts with `key`. One that is out of date stays so. */
export function editLists<T>(key: QueryKey, edit: (items: T[], pageIndex: number) => T[]): void {
  const outdated = queryClient.getQueryCache().findAll({ queryKey: key, predicate: (q) => q.state.isInvalidated });
  queryClient.setQueriesData<Pages<T>>({ queryKey: key }, (data) =>
    data?.pages
      ? { ...data, pages: data.pages.map((page, index) => ({ ...page, items: edit(page.items, index) })) }
      : undefined,
  );
  for (const query of outdated) query.invalidate();
}

/**
 * A list's `structuralSharing`. A further page comes with the earlier ones as they were when it was asked for,
 * which would undo what has been liked, sent or deleted since.
 */
export function keepEdits(before: unknown, after: unknown): unknown {
  const [shown, fetched] = [before as Pages<unknown> | undefined, after as Pages<unknown>];
  if (shown?.pages.length !== fetched.pages.length - 1) return replaceEqualDeep(before, after);
  return { ...fetched, pages: [...shown.pages, fetched.pages.at(-1)] };
}

/** Puts an item at the top, in place of any that `same` picks out. */
export function putFirst<T>(key: QueryKey, item: T, same: (other: T) => boolean): void {
  editLists<T>(key, (items, pageIndex) => [...(pageIndex === 0 ? [item] : []), ...items.filter((each) => !same(each))]);
}

export function removeFromLists<T>(key: QueryKey, unwanted: (item: T) => boolean): void {
  editLists<T>(key, (items) => items.filter((item) => !unwanted(item)));
}

/** Cuts lists back to their first page and fetches that again. */
export function restartLists(key: QueryKey): Promise<void> {
  queryClient.setQueriesData<Pages<unknown>>({ queryKey: key }, (data) =>
    data?.pages ? { pages: data.pages.slice(0, 1), pageParams: data.pageParams.slice(0, 1) } : undefined,
  );
  return queryClient.invalidateQueries({ queryKey: key });
}
