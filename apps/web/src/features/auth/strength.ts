const common = /passw[o0]rd|qwerty|asdf|letmein|welcome|iloveyou|admin|monkey|dragon|football/g;
const alphabets: [RegExp, number][] = [
  [/[a-z]/, 26],
  [/[A-Z]/, 26],
  [/\d/, 10],
  [/[^a-zA-Z\d]/, 30],
];

/** A rough guess at how hard a password is to guess, from 1 to 4. `known` is what else the user has typed. */
export function strength(password: string, known: string[]): number {
  let rest = password.toLowerCase().replace(common, "*");
  for (const word of known) if (word.length > 2) rest = rest.replaceAll(word.toLowerCase(), "*");
  const points = [...rest.replace(/(.+?)\1+/gu, "$1")].map((letter) => letter.codePointAt(0) ?? 0);
  // In a run such as "abcd" or "4321", only the start is news.
  const surprises = points.filter((point, at) => Math.abs(point - (points[at - 1] ?? -2)) > 1).length;
  const alphabet = alphabets.reduce((sum, [pattern, size]) => sum + (pattern.test(password) ? size : 0), 1);
  const bits = surprises * Math.log2(alphabet);
  return 1 + [36, 56, 76].filter((needed) => bits >= needed).length;
}
