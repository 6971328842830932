// A row of a list is a focusable element with data-row. A control in it that has a shortcut names its key in data-key.

/** Focuses the next or previous row. With the focus out of sight, it starts at the first row on the screen. */
export function moveFocus(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>("main [data-row]")];
  const top = document.querySelector("main header")?.getBoundingClientRect().bottom ?? 0;
  const onScreen = (row: Element): boolean => {
    const box = row.getBoundingClientRect();
    return box.bottom > top + 1 && box.top < innerHeight;
  };
  const current = focusedRow();
  const next = current && onScreen(current) ? rows[rows.indexOf(current) + step] : rows.find(onScreen);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

export function pressInRow(key: string): void {
  const row = focusedRow();
  const selector = `[data-key="${key}"]`;
  (row?.matches(selector) ? row : row?.querySelector<HTMLElement>(selector))?.click();
}

function focusedRow(): HTMLElement | null | undefined {
  return document.activeElement?.closest<HTMLElement>("[data-row]");
}
