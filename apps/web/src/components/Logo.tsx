import type { ReactNode } from "react";

export function Logo({ size = 32 }: { size?: number }): ReactNode {
  return (
    <svg aria-hidden="true" viewBox="0 0 32 32" width={size} height={size} className="shrink-0">
      <path d="M16 0a16 16 0 0 1 0 32H3a3 3 0 0 1-3-3V16A16 16 0 0 1 16 0" className="fill-accent" />
      <path d="M10 13h12M10 20h6" strokeWidth="4" strokeLinecap="round" className="stroke-accent-contrast" />
    </svg>
  );
}
