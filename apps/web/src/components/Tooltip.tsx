import { Tooltip as Base } from "@base-ui/react/tooltip";
import type { ReactElement, ReactNode } from "react";

/** Shows the name of a control that has only an icon. The control still needs that name for screen readers. */
export function Tooltip({ text, children }: { text: string; children: ReactElement }): ReactNode {
  return (
    // Escape also reaches the dialog around the control, which would otherwise take two presses to close.
    <Base.Root onOpenChange={(_, details) => details.allowPropagation()}>
      <Base.Trigger render={children} />
      <Base.Portal>
        <Base.Positioner side="bottom" sideOffset={6} className="z-toast">
          <Base.Popup aria-hidden className="rounded-lg bg-text px-2 py-1 font-medium text-surface text-xs">
            {text}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
