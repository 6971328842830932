import type { ReactNode } from "react";
import type { Profile } from "@/lib/api/types";

export function FollowButton(_: { profile: Profile; size?: "small" | "medium" }): ReactNode {
  return null;
}
