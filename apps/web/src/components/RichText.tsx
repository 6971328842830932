import clsx from "clsx";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Entities } from "@/lib/api/types";
import { paths } from "@/lib/paths";

type Props = { text: string; entities: Entities; className?: string };

/** A user's text, with links where the server found mentions, hashtags and addresses. */
export function RichText({ text, entities, className }: Props): ReactNode {
  const points = [...text];
  const spans = [...entities.mentions, ...entities.hashtags, ...entities.urls].sort((a, b) => a.start - b.start);
  const parts: ReactNode[] = [];
  let done = 0;
  for (const span of spans) {
    parts.push(points.slice(done, span.start).join(""));
    const written = points.slice(span.start, span.end).join("");
    parts.push(
      "url" in span ? (
        <ExternalLink key={span.start} url={span.url} />
      ) : (
        <Link
          key={span.start}
          to={"tag" in span ? paths.hashtag(span.tag) : `/profiles/${span.userId}`}
          dir="auto"
          className="link"
        >
          {written}
        </Link>
      ),
    );
    done = span.end;
  }
  parts.push(points.slice(done).join(""));
  return (
    <p dir="auto" className={clsx("user-text", className)}>
      {parts}
    </p>
  );
}

/** A link to another site. It shows the whole host as the browser reads it, so it cannot pose as another. */
export function ExternalLink({ url }: { url: string }): ReactNode {
  const address = URL.parse(url);
  if (!address || !/^https?:$/.test(address.protocol)) return url;
  const rest = (address.pathname + address.search).replace(/^\/$/, "");
  return (
    <a href={url} title={url} target="_blank" rel="noopener noreferrer nofollow ugc" dir="ltr" className="link">
      {address.host.replace(/^www\./, "") + (rest.length > 20 ? `${rest.slice(0, 18)}…` : rest)}
    </a>
  );
}
