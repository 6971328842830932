import { Ban, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/EmptyState";
import type { Profile } from "@/lib/api/types";
import { myId } from "@/lib/auth/me";

/** Whether the viewer may read a user's posts and follow lists. */
export function isOpen({ id, isPrivate, viewer }: Profile): boolean {
  return !viewer.blocked && (!isPrivate || viewer.following || id === myId());
}

/** Says why an account is not open to the viewer. `what` names what they came for, such as "posts". */
export function Closed({ profile: { handle, viewer }, what }: { profile: Profile; what: string }): ReactNode {
  if (viewer.blocked) {
    return (
      <EmptyState icon={Ban} title={`You blocked @${handle}`}>
        Unblock them to see their {what}.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Lock} title={`These ${what} are protected`}>
      {viewer.followRequested
        ? `You’ll see them once @${handle} accepts your request.`
        : `Only people whom @${handle} approves can see them. Follow to send a request.`}
    </EmptyState>
  );
}
