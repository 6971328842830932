import { type ReactNode, useLayoutEffect } from "react";

const offsets = new Map<string, number>();
history.scrollRestoration = "manual";

/** Opens a new page at its top, and a page that one goes back to where it was left. */
export function ScrollMemory({ entry }: { entry: string }): ReactNode {
  useLayoutEffect(() => {
    scrollTo(0, offsets.get(entry) ?? 0);
    // The link that led here may be gone, and with it the keyboard's place in the page.
    if (offsets.size > 0 && document.activeElement === document.body) {
      document.getElementById("main")?.focus({ preventScroll: true });
    }
    const remember = (): void => void offsets.set(entry, scrollY);
    remember();
    addEventListener("scroll", remember, { passive: true });
    return () => removeEventListener("scroll", remember);
  }, [entry]);
  return null;
}
