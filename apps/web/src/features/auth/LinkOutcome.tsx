import type { ReactNode } from "react";
import { Link } from "react-router";
import { buttonLook } from "@/components/Button";
import { AuthLayout } from "./AuthLayout";

type Props = { title: string; action: string; to: string; children: ReactNode };

/** What came of a mailed link, and the way on. */
export function LinkOutcome({ title, action, to, children }: Props): ReactNode {
  return (
    <AuthLayout title={title} lead={<span role="alert">{children}</span>}>
      <Link to={to} replace className={`${buttonLook({ size: "large" })} w-full`}>
        {action}
      </Link>
    </AuthLayout>
  );
}

/** `to` is where a new link can be had. */
export function DeadLink({ to }: { to: string }): ReactNode {
  return (
    <LinkOutcome title="This link doesn’t work" action="Get a new link" to={to}>
      It is incomplete, has expired or has been used.
    </LinkOutcome>
  );
}
