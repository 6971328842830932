/** Where logging in leads: the page that `?returnTo` names if it is on this site, and otherwise home. */
export function returnTo(search: string, origin: string): string {
  const wanted = new URLSearchParams(search).get("returnTo") ?? "";
  if (!wanted.startsWith("/") || !URL.canParse(wanted, origin)) return "/";
  const url = new URL(wanted, origin);
  // A path that starts with two slashes would be read as another host.
  if (url.origin !== origin || /^\/(\/|(login|register)\/?$)/i.test(url.pathname)) return "/";
  return url.pathname + url.search + url.hash;
}
