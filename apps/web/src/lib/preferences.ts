import { create } from "zustand";
import { persist } from "zustand/middleware";

export type Preferences = { theme: "system" | "light" | "dark"; shortcuts: boolean };

const name = "microblog.preferences";

/** Choices that belong to this browser. Change one with `usePreferences.setState`. */
export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: "system", shortcuts: true }), { name }),
);

function applyTheme({ theme }: Preferences): void {
  document.documentElement.dataset.theme = theme;
}

applyTheme(usePreferences.getState());
usePreferences.subscribe(applyTheme);
addEventListener("storage", ({ key }) => key === name && usePreferences.persist.rehydrate());
