import type { ReactNode } from "react";

export function VerifyEmailPage(): ReactNode {
  return null;
}
