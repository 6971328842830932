import { Heart, Quote, Repeat2 } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation, useParams } from "react-router";
import { EmptyState } from "@/components/EmptyState";
import { PageHeader } from "@/components/PageHeader";
import { Tabs } from "@/components/Tabs";
import { UserList } from "@/features/follow/UserList";
import { PostList } from "@/features/post/PostList";
import { useInfiniteList } from "@/hooks/useInfiniteList";
import { api, body } from "@/lib/api/client";

const titles = { likes: "Likes", reposts: "Reposts", quotes: "Quotes" };

/** Who liked or reposted a post, and its quotes. */
export function EngagementPage(): ReactNode {
  const { handle, postId = "" } = useParams();
  const kind = useLocation().pathname.split("/")[4]?.toLowerCase() as keyof typeof titles;
  const thread = `/${handle}/status/${postId}`;
  const tabs = Object.entries(titles).map(([name, label]) => ({ label, to: `${thread}/${name}` }));
  return (
    <>
      <PageHeader title={titles[kind]} back={thread}>
        <Tabs label="Activity on this post" tabs={tabs} />
      </PageHeader>
      {kind === "quotes" ? <Quotes id={postId} /> : <People id={postId} kind={kind} />}
    </>
  );
}

function People({ id, kind }: { id: string; kind: "likes" | "reposts" }): ReactNode {
  const list = useInfiniteList({
    key: ["post", id, kind],
    fetchPage: (query) => body(api.GET(`/posts/{id}/${kind}`, { params: { path: { id }, query } })),
  });
  const empty = (
    <EmptyState icon={kind === "likes" ? Heart : Repeat2} title={`No ${kind} yet`}>
      People who {kind === "likes" ? "like" : "repost"} this post will show up here.
    </EmptyState>
  );
  return <UserList list={list} empty={empty} />;
}

function Quotes({ id }: { id: string }): ReactNode {
  const list = useInfiniteList({
    key: ["post", id, "quotes"],
    fetchPage: (query) => body(api.GET("/posts/{id}/quotes", { params: { path: { id }, query } })),
  });
  const empty = (
    <EmptyState icon={Quote} title="No quotes yet">
      Posts that quote this one will show up here.
    </EmptyState>
  );
  return <PostList list={list} empty={empty} />;
}
