// Text above and below the line, written so that it stays apart from its neighbours.
import { closest, type PageNode } from '../node';
import type { Span } from './spans';

const MOST_CHARS = 30;
const SUBSCRIPT_DIGITS = '₀₁₂₃₄₅₆₇₈₉';
/** These read rightly on the line too: the endings of ordinals and titles, and trade marks. */
const PLAIN = /^(st|nd|rd|th|e|er|re|ère|ème|me|lle|[ºª°]|TM|SM)$/u;
const NOTE_NAME = /foot-?note|\bfn|cite|\bref|noteref/i;

/** Gives 10^6, H₂O, 1987[4], $39.99 and 漢字(かんじ). */
export function markScripts(spans: Span[]): void {
  const holders = spans.map(({ node }, at) => closest(node.parent, 4, isScript) ?? centsAt(spans, at));
  for (let at = 1, end = 2; at < spans.length; at = end++) {
    const holder = holders[at];
    while (holder && holders[end] === holder) end++;
    if (!holder || holder === holders[at - 1]) continue;
    const own = spans.slice(at, end);
    const text = own
      .map((span) => span.text)
      .join('')
      .trim();
    const before = spans
      .slice(Math.max(at - 3, 0), at)
      .map((span) => span.text)
      .join('')
      .slice(-20);
    if (!text || own.some(({ formula }) => formula)) continue;
    const [first, last] = [own[0], own.at(-1)!];
    const isLow = holder.tag === 'SUB' || holder.style?.verticalAlign === 'sub';
    if (isLow && /^\d+$/.test(text)) {
      for (const span of own)
        span.text = span.text.trimStart().replace(/\d/g, (digit) => SUBSCRIPT_DIGITS[Number(digit)]);
      continue;
    }
    const [opening, closing] = fenceOf(holder, text, before, spans[end]?.text ?? '', isLow);
    if (opening) first.text = opening + first.text.trimStart();
    last.text = last.text.replace(/(?<!\s)\s*$/, (space) => closing + space);
  }
}

function isScript({ tag, style, chars }: PageNode): boolean {
  return (
    tag === 'RT' || (chars <= MOST_CHARS && (tag === 'SUP' || tag === 'SUB' || style?.verticalAlign !== undefined))
  );
}

/** Shops also raise cents by hand, in smaller type. */
function centsAt(spans: Span[], at: number): PageNode | undefined {
  const { node, text } = spans[at];
  if (node.chars !== 2 || at === 0 || node.parent!.chars !== 2 || !/^\s?\d\d\s*$/.test(text)) return undefined;
  const isSmaller = (node.style?.fontSize ?? 0) < 0.8 * (spans[at - 1].node.style?.fontSize ?? 0);
  const before = (spans[at - 2]?.text ?? '') + spans[at - 1].text;
  const areCents = isSmaller || /cent|fraction|decimal/i.test(node.parent!.names.text);
  return areCents && isInPrice(before.slice(-20), spans[at + 1]?.text ?? '') ? node.parent! : undefined;
}

function isInPrice(before: string, after: string): boolean {
  return /\p{Sc}\s?[\d,.]+$/u.test(before) || (/\d[.,]?$/.test(before) && /^\s?\p{Sc}/u.test(after));
}

function fenceOf(holder: PageNode, text: string, before: string, after: string, isLow: boolean): [string, string] {
  if (holder.tag === 'RT') return ['(', ')'];
  if (/^[[(].*[\])]$/.test(text) || (!isLow && PLAIN.test(text) && !/\b[a-z]$/i.test(before.replace(/\bM$/, ''))))
    return ['', ''];
  if (/^[^\p{L}\p{N}+−-]+$/u.test(text)) return ['', ''];
  if (/^[.,]?\d\d$/.test(text) && isInPrice(before, after))
    return [/^\d/.test(text) && /\d$/.test(before) ? (/\.\d{3}$/.test(before) ? ',' : '.') : '', ''];
  const isNote =
    holder.links > 0 || holder.inLink !== holder.parent?.parent?.inLink || NOTE_NAME.test(holder.names.text);
  if (isNote || /[.,;:!?"”]\s*$/.test(before)) return ['[', ']'];
  const sign = isLow ? '_' : '^';
  return /^[+−-]?[\p{L}\p{N}.]*[+−-]?$/u.test(text) ? [sign, ''] : [`${sign}(`, ')'];
}
