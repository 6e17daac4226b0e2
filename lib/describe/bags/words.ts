const WORD = /[\p{L}\p{M}]{2,24}/gu;
/** Finds the same words in ASCII, and faster. */
const ASCII_WORD = /[a-z]{2,24}/g;
const NOT_ASCII = /[^\0-\x7f]/;
const UNSPACED = /[\u0e00-\u0eff\u3040-\u9fff]+/g;

/** Lower-case words. Scripts written without spaces give their pairs of characters. */
export function wordsOf(text: string): string[] {
  if (!NOT_ASCII.test(text)) return text.toLowerCase().match(ASCII_WORD) ?? [];
  const pairs: string[] = [];
  const spaced = text.toLowerCase().replace(UNSPACED, (run) => {
    for (let at = 0; at < Math.max(1, run.length - 1); at++) pairs.push(run.slice(at, at + 2));
    return ' ';
  });
  const words = spaced.match(WORD) ?? [];
  return pairs.length > 0 ? [...words, ...pairs] : words;
}

/** The words of a name in code: `productCard__price` gives product, card and price. */
export function nameWords(name: string): string[] {
  return wordsOf(name.replace(/([a-z])([A-Z])/g, '$1 $2'));
}

/** A coarse size class: 0, 1, 2–3, 4–7 and so on. */
export function magnitude(value: number): number {
  return 32 - Math.clz32(value);
}
