import type { ReactNode } from "react";
import type { Placeholder, Post } from "@/lib/api/types";

export function QuoteCard(_: { post: Post | Placeholder; inert?: boolean }): ReactNode {
  return null;
}
