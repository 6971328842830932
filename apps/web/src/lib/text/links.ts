import {
  at,
  cut,
  hasAt,
  isAlnum,
  isAsciiAlnum,
  isUnspaced,
  isVisible,
  matching,
  type Points,
  type Span,
  skip,
} from "./scan";

const openers = "([{";
const closers = ")]}";
/** The punctuation beyond ASCII that titles of pages hold. */
const innerSigns = "‐–’·・\u200C\u200D";
/** These may stand within a link, but at its end they belong to the sentence. */
const trailers = `.,:;!?'*~|^${openers}${innerSigns}`;

const isUserChar = matching(/[\w.~%+:-]/);
const isAddressChar = matching(/[a-zA-Z\d:.]/);
const isDigit = matching(/\d/);

/** Where the http and https links are. */
export function findLinks(text: Points): Span[] {
  const links: Span[] = [];
  for (let start = 0; start < text.length; start++) {
    const scheme = schemeEnd(text, start);
    const authority = scheme && authorityEnd(text, scheme);
    if (!authority) continue;
    const end = "/?#".includes(at(text, authority)) ? pathEnd(text, authority) : authority;
    links.push({ start, end });
    start = end - 1;
  }
  return links;
}

function schemeEnd(text: Points, i: number): number | undefined {
  const scheme = ["https://", "http://"].find((each) => hasAt(text, i, each));
  return scheme && !isAsciiAlnum(at(text, i - 1)) ? i + scheme.length : undefined;
}

/** The end of user@host:port. Only the host is required. */
function authorityEnd(text: Points, i: number): number | undefined {
  const user = skip(text, i, isUserChar);
  const start = at(text, user) === "@" && isAsciiAlnum(at(text, user + 1)) ? user + 1 : i;
  const end = at(text, start) === "[" ? ipv6End(text, start) : hostEnd(text, start);
  if (!end || at(text, end) !== ":") return end;
  const port = skip(text, end + 1, isDigit);
  return port > end + 1 && Number(cut(text, end + 1, port)) < 2 ** 16 ? port : end;
}

function ipv6End(text: Points, start: number): number | undefined {
  const end = skip(text, start + 1, isAddressChar) + 1;
  return at(text, end - 1) === "]" && URL.canParse(`http://${cut(text, start, end)}`) ? end : undefined;
}

/** A sentence that runs on from a name (example.comを見て) starts within the last label that begins in ASCII. */
function hostEnd(text: Points, start: number): number | undefined {
  let end = start;
  let lastAscii = start;
  while (isLabelChar(at(text, end)) || (at(text, end) === "." && isLabelChar(at(text, end + 1)))) {
    if (schemeEnd(text, end)) break;
    if (at(text, end - 1) === "." && isAsciiAlnum(at(text, end))) lastAscii = end;
    end++;
  }
  for (let i = lastAscii; i < end; i++) {
    if (/\p{S}/u.test(at(text, i)) || (isUnspaced(at(text, i)) && isAsciiAlnum(at(text, i - 1)))) end = i;
  }
  while (end > start && !isAlnum(at(text, end - 1))) end--;

  const labels = cut(text, start, end).split(".");
  const fitsDns = end - start <= 253 && labels.every((label) => label && [...label].length <= 63);
  // A name without dots must begin in ASCII: "https://で始まる" speaks of the scheme.
  return fitsDns && (labels.length > 1 || isAsciiAlnum(at(text, start))) ? end : undefined;
}

/** A script without spaces can be part of a path (/wiki/東京) or the rest of the sentence (/newsを見て). */
function pathEnd(text: Points, start: number): number {
  const depth = [0, 0, 0];
  let end = start;
  let unspaced = false;
  for (let i = start; isPathChar(at(text, i)); i++) {
    const point = at(text, i);
    const bracket = (openers + closers).indexOf(point);
    if (bracket >= 0) {
      const open = (depth[bracket % 3] ?? 0) + (bracket < 3 ? 1 : -1);
      if (open < 0) break;
      depth[bracket % 3] = open;
    } else if ("/?#&=".includes(point)) {
      unspaced = false;
    } else if (isUnspaced(point)) {
      if (!unspaced && /[a-zA-Z\d.,;!?]/.test(at(text, i - 1))) break;
      unspaced = true;
    }
    if (!trailers.includes(point)) end = i + 1;
  }
  return end;
}

function isLabelChar(point: string): boolean {
  return isVisible(point) && (isAlnum(point) || /[-_\p{So}]/u.test(point));
}

function isPathChar(point: string): boolean {
  if (point <= "~") return isVisible(point) && !'<>"`\\'.includes(point);
  return (isAlnum(point) && isVisible(point)) || innerSigns.includes(point);
}
