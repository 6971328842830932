import type { ReactNode } from "react";

export function ThreadPage(): ReactNode {
  return null;
}
