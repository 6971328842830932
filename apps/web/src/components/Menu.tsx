import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, startTransition, useState } from "react";
import { later } from "@/lib/later";

const MenuPopup = later(() => import("./MenuPopup"), "MenuPopup");
export const MenuItem = later(() => import("./MenuPopup"), "MenuItem");

export type MenuProps = {
  trigger: ReactElement<ComponentProps<"button">>;
  align?: "start" | "end";
  children: ReactNode;
};

/** A list of actions under a button. Until it is pressed it is only the button, since every post has several. */
export function Menu(props: MenuProps): ReactNode {
  const [pressed, setPressed] = useState(false);
  if (pressed) return <MenuPopup {...props} />;
  return cloneElement(props.trigger, {
    "aria-haspopup": "menu",
    "aria-expanded": false,
    onClick: () => startTransition(() => setPressed(true)),
  });
}
