import type { Instance } from "./types";

/** The site's name and limits, which the API writes into the page. */
export const instance: Instance = JSON.parse(document.getElementById("instance")?.textContent ?? "");
