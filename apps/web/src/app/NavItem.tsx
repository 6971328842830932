import clsx from "clsx";
import type { ReactNode } from "react";
import { NavLink } from "react-router";
import { Badge } from "@/components/Badge";
import type { Destination } from "./destinations";

type Props = { destination: Destination; labelClass?: string; onClick?: () => void };

export function NavItem({ destination, labelClass, onClick }: Props): ReactNode {
  const { label, to, icon: Icon, unread = 0 } = destination;
  return (
    <NavLink
      to={to}
      onClick={onClick}
      className={({ isActive }) =>
        clsx(
          "relative flex h-12 items-center gap-4 rounded-full px-3 text-[1.0625rem] transition",
          isActive ? "bg-accent-soft font-bold text-accent" : "font-medium hover:bg-fill",
        )
      }
    >
      <Icon size={24} className="shrink-0" />
      <span className={labelClass}>{label}</span>
      <Badge count={unread} className="absolute top-0.5 left-6 ring-2 ring-bg" />
    </NavLink>
  );
}
