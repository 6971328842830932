import type { ReactNode } from "react";

export function SettingsRoutes(): ReactNode {
  return null;
}
