import type { ReactNode } from "react";
import type { List } from "@/hooks/useInfiniteList";
import type { Profile } from "@/lib/api/types";

export function UserList(_: {
  list: List<Profile>;
  empty: ReactNode;
  action?: (profile: Profile) => ReactNode;
}): ReactNode {
  return null;
}
