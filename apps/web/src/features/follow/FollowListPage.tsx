import type { ReactNode } from "react";

export function FollowListPage(): ReactNode {
  return null;
}
