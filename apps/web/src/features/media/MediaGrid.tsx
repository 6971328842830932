import type { ReactNode } from "react";
import type { Item } from "@/lib/api/types";

export function MediaGrid(_: { items: Item[]; hrefOf?: (index: number) => string }): ReactNode {
  return null;
}
