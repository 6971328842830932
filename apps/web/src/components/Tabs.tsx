import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";

/** A tab is current when its `to` is the page's path, unless `current` says otherwise. */
export type Tab = { label: string; to: string; current?: boolean };

/** Links to the views of one page. Each view has an address of its own. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  const path = useLocation()
    .pathname.replace(/(.)\/$/, "$1")
    .toLowerCase();
  return (
    <nav aria-label={label} className="flex overflow-x-auto">
      {tabs.map(({ label, to, current = to.toLowerCase() === path }) => (
        <Link
          key={to}
          to={to}
          replace
          aria-current={current ? "page" : undefined}
          className="group flex flex-1 justify-center whitespace-nowrap px-3 font-semibold text-[0.9375rem] text-muted -outline-offset-2 transition hover:bg-hover aria-[current]:text-text"
        >
          <span className="min-w-12 border-transparent border-b-3 pt-3 pb-2.5 text-center group-aria-[current]:border-accent">
            {label}
          </span>
        </Link>
      ))}
    </nav>
  );
}
