import type { ReactNode } from "react";

export function ProfileById(): ReactNode {
  return null;
}
