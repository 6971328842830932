import { MessageCircleOff } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Link, useLocation, useParams } from "react-router";
import { EmptyState, ErrorState } from "@/components/EmptyState";
import { ErrorNote } from "@/components/ErrorNote";
import { PageHeader } from "@/components/PageHeader";
import { Skeleton } from "@/components/Skeleton";
import { applyCounters } from "@/features/post/live";
import { PostCard } from "@/features/post/PostCard";
import { Tombstone } from "@/features/post/Tombstone";
import { ApiError } from "@/lib/api/error";
import { isPost } from "@/lib/api/types";
import { paths } from "@/lib/paths";
import { useRoom } from "@/lib/realtime/rooms";
import { FocusedPost } from "./FocusedPost";
import { type Lineage, useThread } from "./queries";
import { Replies } from "./Replies";
import { ReplyBox } from "./ReplyBox";

export function ThreadPage(): ReactNode {
  const { postId = "" } = useParams();
  const { data, error, refetch } = useThread(postId);

  function content(): ReactNode {
    if (error instanceof ApiError && [400, 404, 422].includes(error.status)) {
      return (
        <EmptyState icon={MessageCircleOff} title="This post is not available">
          It may be private, or the link may be wrong.
        </EmptyState>
      );
    }
    if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Skeleton rows={3} />;
    return (
      <>
        <ErrorNote error={error} className="m-4" />
        <Conversation key={data.post.id} {...data} />
      </>
    );
  }

  return (
    <>
      <PageHeader title="Post" back="/" />
      {content()}
    </>
  );
}

// The entries of the browser's history that have been scrolled to their post. Going back leaves them as they were.
const arrived = new Set<string>();

function Conversation({ ancestors, post }: Lineage): ReactNode {
  const focus = useRef<HTMLDivElement>(null);
  const visit = useLocation().key + post.id;
  const [top] = ancestors;
  const below = top !== undefined;
  useRoom("post", isPost(post) ? post.id : undefined, applyCounters);

  useLayoutEffect(() => {
    if (!below || arrived.has(visit)) return;
    arrived.add(visit);
    focus.current?.scrollIntoView();
  }, [below, visit]);

  return (
    <>
      {top && isPost(top) && top.replyToId && (
        <Link to={paths.post(top)} className="block p-3 text-center font-semibold text-accent hover:bg-hover">
          Show earlier posts
        </Link>
      )}
      {ancestors.map((ancestor) =>
        isPost(ancestor) ? (
          <PostCard key={ancestor.id} post={ancestor} inThread continued />
        ) : (
          <div key={ancestor.id} className="px-4 pt-3">
            <Tombstone post={ancestor} />
            <div className="ms-5.25 mt-1 -mb-2 h-5 w-0.5 bg-border" />
          </div>
        ),
      )}
      {/* It fills the screen, so that the post can come to the top however few replies it has. */}
      <div ref={focus} className={below ? "min-h-[calc(100dvh-7rem-var(--tab-bar))]" : undefined}>
        {isPost(post) ? (
          <>
            <FocusedPost post={post} />
            <ReplyBox post={post} />
          </>
        ) : (
          <div className="border-b px-4 py-3">
            <Tombstone post={post} />
          </div>
        )}
        <Replies postId={post.id} />
      </div>
    </>
  );
}
