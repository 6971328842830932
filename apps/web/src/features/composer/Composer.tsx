import type { ReactNode } from "react";
import type { Post } from "@/lib/api/types";

export function Composer(_: { replyTo?: Post; quoteOf?: Post; onSent?: () => void }): ReactNode {
  return null;
}
