import type { PageNode } from '../node';
import type { Span } from './passages';

/** A passage's lines, with links, emphasis and code. */
export function inlineOf(spans: Span[], pageUrl: string, inTable = false): string[] {
  const groups: { marks: Marks; text: string }[] = [];
  for (const { node, text } of spans) {
    const marks = marksOf(node, pageUrl);
    const last = groups.at(-1);
    if (last && (!text.trim() || JSON.stringify(last.marks) === JSON.stringify(marks))) last.text += text;
    else groups.push({ marks, text });
  }
  const marked = groups.map(({ marks, text }, at) => {
    const parts = text.replace(/\s+/g, (space) => (space.includes('\n') ? '\n' : ' ')).split('\n');
    const joinsWord = /\S$/.test(groups[at - 1]?.text.slice(-1) ?? '') && /^\S/.test(text);
    const joinsNext = /\S$/.test(text.slice(-1)) && /^[^\s.,;:!?)]/.test(groups[at + 1]?.text ?? '');
    // Emphasis that touches a neighbour may not be read as such, and would leave its stars in the text.
    const usable = {
      ...marks,
      stars: joinsWord || joinsNext ? '' : marks.stars,
      code: marks.code && !inTable && !joinsWord,
    };
    return parts.map((part) => part.replace(/\S(.*\S)?/, (words) => wrap(words, usable))).join('\n');
  });
  const lines = marked.join('').split('\n');
  return lines
    .map((line) =>
      line
        .replace(/ +/g, ' ')
        .trim()
        .replace(/^[-+=]|(?<=^\d+)[.)]/, '\\$&'),
    )
    .filter(Boolean);
}

interface Marks {
  stars: string;
  code: boolean;
  href: string | undefined;
}

function marksOf(run: PageNode, pageUrl: string): Marks {
  const marks: Marks = { stars: '', code: false, href: undefined };
  let [bold, italic] = [false, false];
  for (let node = run.parent, step = 0; node && step < 8; node = node.parent, step++) {
    bold ||= node.tag === 'B' || node.tag === 'STRONG';
    italic ||= node.tag === 'I' || node.tag === 'EM';
    marks.code ||= node.tag === 'CODE' || node.tag === 'KBD';
    if (node.tag === 'A') marks.href ??= webAddress(node.attributes.href, pageUrl);
  }
  marks.stars = '*'.repeat(2 * Number(bold) + Number(italic));
  return marks;
}

/** Snapshots cut attributes at this length, and half an address leads nowhere. */
const CUT_AT = 300;

function webAddress(href: string | undefined, pageUrl: string): string | undefined {
  const base = pageUrl || undefined;
  if (!href || href.startsWith('#') || href.length >= CUT_AT || !URL.canParse(href, base)) return undefined;
  const url = new URL(href, base);
  if (url.protocol !== 'http:' && url.protocol !== 'https:') return undefined;
  url.username = url.password = '';
  return url.href.replace(/[()\\|`]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}

function wrap(words: string, { stars, code, href }: Marks): string {
  const fence = fenceFor(words, 1);
  const padding = words.includes('`') ? ' ' : '';
  const text = code ? fence + padding + words + padding + fence : escape(words);
  return href ? `[${stars}${text}${stars}](${href})` : stars + text + stars;
}

/** `!` and `&` are markup only before certain signs, which the next run of text may bring. */
function escape(text: string): string {
  return text.replace(/[\\`*_[\]<>|~#]|&(?! )|!$/g, '\\$&');
}

/** Longer than any run of backticks inside. */
export function fenceFor(code: string, least: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((longest, { length }) => Math.max(longest, length + 1), least));
}
