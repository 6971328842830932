import type { ReactNode } from "react";

export function TrendsCard(): ReactNode {
  return null;
}
