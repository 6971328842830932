import type { ReactNode } from "react";
import type { Profile } from "@/lib/api/types";

export function UserRow(_: { profile: Profile; action?: ReactNode; compact?: boolean }): ReactNode {
  return null;
}
