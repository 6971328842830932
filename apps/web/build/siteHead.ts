import type { Plugin } from "vite";

/** In development, stands in for the API, which otherwise writes the site's settings into the page. */
export function siteHead(site: string): Plugin {
  return {
    name: "site-head",
    async transformIndexHtml() {
      const instance = await (await fetch(`${site}/api/v1/instance`)).json();
      const json = JSON.stringify(instance).replaceAll("<", "\\u003c");
      return [
        { tag: "link", attrs: { rel: "icon", href: "data:," } },
        { tag: "style", children: `:root{--brand:${instance.accentColor}}` },
        { tag: "script", attrs: { type: "application/json", id: "instance" }, children: json },
      ];
    },
  };
}
