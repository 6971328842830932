import type { ReactNode } from "react";

export function JoinCard(): ReactNode {
  return null;
}
