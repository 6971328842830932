import { findLinks } from "./links";

/** What a link counts, however long it is. */
export const urlLength = 23;

/** The form in which the server stores text: NFC, with LF line ends and no outer white space. */
export function normalize(text: string): string {
  const lines = text.replace(/\r\n|[\r\u0085\u2028\u2029]/g, "\n");
  // Unlike the server, trim() takes U+FEFF for white space.
  const isSpace = (i: number): boolean => /\p{White_Space}/u.test(lines.charAt(i));
  let start = 0;
  let end = lines.length;
  while (isSpace(start)) start++;
  while (end > start && isSpace(end - 1)) end--;
  return lines.slice(start, end).normalize("NFC");
}

/** What the server will count for a post or a bio, given as it was typed. */
export function textLength(text: string): number {
  const points = [...normalize(text)];
  return findLinks(points).reduce((length, { start, end }) => length + urlLength - (end - start), points.length);
}
