// What stands for the thumbnail of a page that is known only by its markup.

const TITLE = { size: 22, perLine: 30, lines: 2 };
const TEXT = { size: 16, perLine: 44, lines: 9 };

/** An SVG of 400 by 300 pixels. */
export function textThumbnail(title: string, text: string): string {
  let y = 14;
  const drawn = (words: string, style: typeof TITLE, look: string): string[] =>
    linesOf(words, style).map(
      (line) => `<text x="18" y="${(y += 1.4 * style.size)}" font-size="${style.size}" ${look}>${escaped(line)}</text>`,
    );
  const lines = [...drawn(title, TITLE, 'font-weight="bold" fill="#18181b"'), ...drawn(text, TEXT, 'fill="#52525b"')];
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300" font-family="sans-serif"><rect width="400" height="300" fill="#fff"/>${lines.join('')}</svg>`;
}

function linesOf(text: string, { perLine, lines }: typeof TITLE): string[] {
  // These scripts' characters are twice as wide.
  const most = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}]/u.test(text) ? perLine >> 1 : perLine;
  const flat = text.replace(/[\s\p{Cc}\p{Cs}\ufffe\uffff]+/gu, ' ');
  return (flat.match(new RegExp(`\\S.{0,${most - 1}}(?= |$)|\\S{${most}}`, 'gu')) ?? []).slice(0, lines);
}

function escaped(text: string): string {
  return text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
