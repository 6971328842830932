import { Feather } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/EmptyState";
import { useInfiniteList } from "@/hooks/useInfiniteList";
import { api, body } from "@/lib/api/client";
import { Timeline } from "./Timeline";

export function PublicPage(): ReactNode {
  const list = useInfiniteList({
    key: ["timeline", "public"],
    fetchPage: (query) => body(api.GET("/timeline/public", { params: { query } })),
  });
  const empty = (
    <EmptyState icon={Feather} title="No posts yet">
      Nobody has posted here. You could be the first.
    </EmptyState>
  );
  return <Timeline title="Latest posts" name="public" list={list} empty={empty} />;
}
