import clsx from "clsx";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { create } from "zustand";
import { ErrorNote } from "@/components/ErrorNote";
import { Spinner } from "@/components/Spinner";
import { PostCard } from "@/features/post/PostCard";
import type { Post } from "@/lib/api/types";
import { counted } from "@/lib/format";
import { paths } from "@/lib/paths";
import { useReplies } from "./queries";

// Past these, a link leads to the reply's own page: indents use up a phone's width, and each link of a chain is a request.
const deepest = 2;
const longestChain = 25;

// Kept outside the rows, which are unmounted as they scroll away.
const useOpened = create<Record<string, boolean>>(() => ({}));

const control =
  "flex h-10 w-fit items-center gap-2 px-4 font-semibold text-accent text-sm -outline-offset-2 hover:underline";

type Props = { post: Post; depth: number; chained: number };

/** A reply and what hangs from it. An author's answers to themselves follow as a chain; others show when asked for. */
export function Branch({ post, depth, chained }: Props): ReactNode {
  const { id, author, counts } = post;
  const selfThread = depth === 0 && chained < longestChain && post.replyTo?.id === author.id;
  const key = `${depth}:${id}`;
  const opened = useOpened((all) => all[key] ?? false);
  const { items, query } = useReplies(id, counts.replies > 0 && (selfThread || opened));

  const next = selfThread ? items.find((reply) => reply.author.id === author.id) : undefined;
  const others = items.filter((reply) => reply !== next);
  const more = counts.replies - (next ? 1 : 0);
  const label = counted(more, "reply", "replies");

  return (
    <>
      <PostCard post={post} inThread continued={more > 0 || next !== undefined} />
      {more > 0 && (
        <div className={clsx("ms-9.25 border-s-2", !next && "mb-2", !opened && "ps-4")}>
          {depth >= deepest || chained >= longestChain ? (
            <Link to={paths.post(post)} className={control}>
              Continue this thread
            </Link>
          ) : (
            <button
              type="button"
              aria-expanded={opened}
              onClick={() => useOpened.setState({ [key]: !opened })}
              className={clsx(control, opened && "ms-4")}
            >
              {opened ? "Hide replies" : `Show ${label}`}
              {opened && query.isFetching && <Spinner size={16} />}
            </button>
          )}
          {opened && (
            <>
              {others.map((reply) => (
                <Branch key={reply.id} post={reply} depth={depth + 1} chained={0} />
              ))}
              {query.isSuccess && !query.hasNextPage && others.length === 0 && (
                <p className="px-8 pb-2 text-muted text-sm">These replies are not available.</p>
              )}
              <ErrorNote error={query.error} className="mx-4" />
              {query.hasNextPage && (
                <button type="button" onClick={() => query.fetchNextPage({ cancelRefetch: false })} className={control}>
                  Show more replies
                </button>
              )}
            </>
          )}
        </div>
      )}
      {next && <Branch post={next} depth={depth} chained={chained + 1} />}
    </>
  );
}
