import type { ReactNode } from "react";

export function FollowRequestsPage(): ReactNode {
  return null;
}
