import type { ReactNode } from "react";

export function ComposeDialog(): ReactNode {
  return null;
}
