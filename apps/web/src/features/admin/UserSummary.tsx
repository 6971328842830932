import type { ReactNode } from "react";
import { Avatar } from "@/components/Avatar";
import { UserName } from "@/components/UserName";
import type { ManagedUser } from "@/lib/api/types";
import { StandingTags } from "./StandingTags";

/** Who a user is, and how they stand with the site. */
export function UserSummary({ user }: { user: ManagedUser }): ReactNode {
  return (
    <span className="flex items-center gap-3">
      <Avatar user={user} />
      <span className="min-w-0 flex-1">
        <UserName user={user} />
        <span className="block truncate text-muted text-sm">
          @{user.handle}
          {user.email && (
            <>
              {" · "}
              <bdi>{user.email}</bdi>
            </>
          )}
        </span>
      </span>
      <span className="flex shrink-0 flex-col items-end gap-1">
        <StandingTags user={user} suspended={user.suspendedAt !== null} />
      </span>
    </span>
  );
}
