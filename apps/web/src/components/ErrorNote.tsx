import clsx from "clsx";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

type Props = { error: Error | string | null | undefined; className?: string };

/** Why something was refused, to be placed beside it. It is nothing while there is no error. */
export function ErrorNote({ error, className }: Props): ReactNode {
  if (!error) return null;
  return (
    <p
      role="alert"
      className={clsx("flex gap-2 rounded-field bg-danger-soft px-3 py-2 text-danger text-sm", className)}
    >
      <CircleAlert size={16} className="mt-0.5 shrink-0" />
      <span className="min-w-0 wrap-anywhere">{typeof error === "string" ? error : error.message}</span>
    </p>
  );
}
