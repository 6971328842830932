const address = /\bhttps?:\/\/[^\s<>"]+/giu;

/** Cuts a message into words and web addresses, by turns: the odd parts are the addresses. */
export function splitLinks(text: string): string[] {
  const parts: string[] = [];
  let done = 0;
  for (const match of text.matchAll(address)) {
    const url = withoutPunctuation(match[0]);
    parts.push(text.slice(done, match.index), url);
    done = match.index + url.length;
  }
  return [...parts, text.slice(done)];
}

/** Leaves out what ends the sentence around an address. A bracket stays if the address opened it. */
function withoutPunctuation(url: string): string {
  let unopened = url.split(")").length - url.split("(").length;
  let end = url.length;
  while (".,;:!?'’”…]。、".includes(url.charAt(end - 1)) || (url[end - 1] === ")" && unopened-- > 0)) end--;
  return url.slice(0, end);
}
