import type { ReactNode } from "react";

export function PublicPage(): ReactNode {
  return null;
}
