import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { Spinner } from "./Spinner";

const variants = {
  primary: "bg-accent text-accent-contrast hover:bg-accent-strong",
  secondary: "bg-fill text-text hover:bg-border",
  ghost: "text-accent hover:bg-accent-soft",
  danger: "bg-danger text-accent-contrast hover:opacity-90",
};

const sizes = { small: "h-8 px-3.5 text-sm", medium: "h-10 px-5 text-[0.9375rem]", large: "h-12 px-6" };

type Look = { variant?: keyof typeof variants; size?: keyof typeof sizes };

/** The classes that make a link look like a button. */
export function buttonLook({ variant = "primary", size = "medium" }: Look = {}): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-2 whitespace-nowrap rounded-full font-semibold transition",
    "disabled:opacity-45",
    variants[variant],
    sizes[size],
  );
}

type Props = ComponentProps<"button"> & Look & { loading?: boolean };

/** While `loading` it ignores presses, but keeps the focus. */
export function Button({ variant, size, loading, className, children, onClick, ...rest }: Props): ReactNode {
  return (
    <button
      type="button"
      aria-disabled={loading || undefined}
      onClick={loading ? (event) => event.preventDefault() : onClick}
      className={clsx(buttonLook({ variant, size }), className)}
      {...rest}
    >
      {loading && <Spinner size={16} />}
      {children}
    </button>
  );
}
