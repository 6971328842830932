import { findLinks } from "./links";
import { at, cut, hasAt, isAlnum, isUnspaced, isVisible, matching, type Points, type Span, skip } from "./scan";

export type Found = {
  mentions: (Span & { handle: string })[];
  hashtags: (Span & { tag: string })[];
  urls: (Span & { url: string })[];
};

/** Overwrites links and email addresses. It is no part of a mention or a hashtag, and neither may follow it. */
const mask = "&";
const maxHandle = 15;
/** Neither letters nor digits, yet some language spells words with them. */
const wordSigns = "_\u200C\u200D\u00B7\u05BE\u05F3\u05F4\u0F0B\u0F0C\uA67E\u3003\u301C\uFF5E\u309B\u309C\u30A0\u30FB";

const isAtSign = matching(/[@＠]/);
const isHashSign = matching(/[#＃]/);
const isHandleChar = matching(/\w/);
const continuesWord = matching(/[\w@＠\p{sc=Latin}]/u);
const endsEmoji = matching(/\uFE0E|\uFE0F|\u20E3/);
const isTagChar = (point: string): boolean => isAlnum(point) || wordSigns.includes(point);
const isMailboxChar = (point: string): boolean => isAlnum(point) || "._%+-=#'".includes(point);
const isDomainChar = (point: string): boolean => point === "-" || (isAlnum(point) && !isUnspaced(point));

/** What the server will find in a text. Offsets count code points. */
export function findEntities(written: string): Found {
  const text = [...written];
  const urls = findLinks(text).map((link) => ({ url: cut(text, link.start, link.end), ...link }));
  for (const { start, end } of urls) text.fill(mask, start, end);
  hideEmails(text);

  const found: Found = { mentions: [], hashtags: [], urls };
  for (let start = 0; start < text.length; start++) {
    const end = mentionEnd(text, start) ?? hashtagEnd(text, start);
    if (!end) continue;
    const name = cut(text, start + 1, end);
    if (isAtSign(at(text, start))) found.mentions.push({ handle: name, start, end });
    else found.hashtags.push({ tag: name, start, end });
  }
  return found;
}

function mentionEnd(text: Points, i: number): number | undefined {
  if (!isAtSign(at(text, i))) return;
  // "RT@name", the old way to repost, is the one @ within a word that counts.
  const repost = hasAt(text, i - 2, "rt");
  const before = at(text, repost ? i - 3 : i - 1);
  if (continuesWord(before) || (repost ? "+~.-#＃" : "!#$%&*").includes(before)) return;
  const end = skip(text, i + 1, isHandleChar);
  if (end === i + 1 || end - i - 1 > maxHandle) return;
  // "@renée" is no mention of @ren.
  const next = at(text, end);
  const cutShort = /[\p{sc=Latin}\p{Mn}]/u.test(next) && !/\p{Variation_Selector}/u.test(next);
  return cutShort || isAtSign(next) || hasAt(text, end, "://") ? undefined : end;
}

function hashtagEnd(text: Points, i: number): number | undefined {
  if (!isHashSign(at(text, i)) || endsEmoji(at(text, i + 1))) return;
  const before = at(text, i - 1);
  if (!endsEmoji(before) && (isTagChar(before) || before === "&")) return;
  const end = skip(text, i + 1, isTagChar);
  if (isHashSign(at(text, end)) || hasAt(text, end, "://")) return;
  return text.slice(i + 1, end).some((point) => /\p{L}/u.test(point) && isVisible(point)) ? end : undefined;
}

function hideEmails(text: Points): void {
  for (let i = 0; i < text.length; i++) {
    if (!isAtSign(at(text, i))) continue;
    let start = i;
    while (isMailboxChar(at(text, start - 1))) start--;
    const firstLabel = skip(text, i + 1, isDomainChar);
    let end = firstLabel;
    while (end > i + 1 && at(text, end) === "." && isDomainChar(at(text, end + 1))) {
      end = skip(text, end + 1, isDomainChar);
    }
    if (end > firstLabel && text.slice(start, i).some(isAlnum)) text.fill(mask, start, end);
  }
}
