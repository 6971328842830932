import type { ReactNode } from "react";

export function BookmarksPage(): ReactNode {
  return null;
}
