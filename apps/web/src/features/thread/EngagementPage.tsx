import type { ReactNode } from "react";

export function EngagementPage(): ReactNode {
  return null;
}
