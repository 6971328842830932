import type { ReactNode } from "react";

export function ReportDialog(_: { target: { type: "post" | "user"; id: string }; onClose: () => void }): ReactNode {
  return null;
}
