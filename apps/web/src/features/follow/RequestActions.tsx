import type { ReactNode } from "react";
import type { Author } from "@/lib/api/types";

export function RequestActions(_: { user: Author }): ReactNode {
  return null;
}
