/** Stores unsent text under `key`, or forgets it if there is none. */
export function keep(key: string, text: string): void {
  try {
    if (text) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
  } catch {
    // With the storage full, it can still be sent from this page.
  }
}
