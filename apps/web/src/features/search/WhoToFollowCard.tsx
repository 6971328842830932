import type { ReactNode } from "react";

export function WhoToFollowCard(): ReactNode {
  return null;
}
