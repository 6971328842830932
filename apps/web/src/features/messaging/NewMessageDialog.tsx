import type { ReactNode } from "react";

export function NewMessageDialog(): ReactNode {
  return null;
}
