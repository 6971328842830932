import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Tooltip } from "./Tooltip";

const tones = {
  plain: "text-text hover:bg-fill",
  muted: "text-muted hover:bg-fill hover:text-text",
  accent: "text-accent hover:bg-accent-soft",
  scrim: "bg-scrim text-white hover:bg-black",
};

type Props = ComponentProps<"button"> & { icon: LucideIcon; label: string; tone?: keyof typeof tones; small?: boolean };

export function IconButton({ icon: Icon, label, tone = "plain", small, className, ...rest }: Props): ReactNode {
  return (
    <Tooltip text={label}>
      <button
        type="button"
        aria-label={label}
        className={clsx(
          "inline-grid shrink-0 place-items-center rounded-full transition disabled:opacity-45",
          small ? "size-8" : "size-10",
          tones[tone],
          className,
        )}
        {...rest}
      >
        <Icon size={small ? 18 : 20} />
      </button>
    </Tooltip>
  );
}
