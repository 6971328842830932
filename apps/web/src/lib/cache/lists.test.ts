import { InfiniteQueryObserver } from "@tanstack/react-query";
import { expect, test } from "vitest";
import { keepEdits, putFirst, removeFromLists } from "./lists";
import { queryClient } from "./queryClient";

function listOf(queryKey) {
  return new InfiniteQueryObserver(queryClient, {
    queryKey,
    queryFn: async ({ pageParam }) => ({ items: [pageParam], cursor: pageParam + 1 }),
    initialPageParam: 1,
    getNextPageParam: (last) => last.cursor,
    structuralSharing: keepEdits,
  });
}

test("an edit outlasts the arrival of a page that was asked for before it", async () => {
  const list = listOf(["edited"]);
  await list.refetch();
  const more = list.fetchNextPage();
  putFirst(["edited"], 0, (other) => other === 1);
  const { data } = await more;
  expect(data?.pages.map((page) => page.items)).toEqual([[0], [2]]);
});

test("an edit does not make an outdated list count as fresh", async () => {
  await listOf(["outdated"]).refetch();
  await queryClient.invalidateQueries({ queryKey: ["outdated"] });
  removeFromLists([], () => false);
  expect(queryClient.getQueryState(["outdated"])?.isInvalidated).toBe(true);
});
