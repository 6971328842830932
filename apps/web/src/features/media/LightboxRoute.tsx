import type { ReactNode } from "react";

export function LightboxRoute(): ReactNode {
  return null;
}
