// Escapes only what Markdown would misread. The library's own rule escapes every sign that could ever mean something.
import type { Link, Text } from 'mdast';
import type { Handle } from 'mdast-util-to-markdown';

/** What would begin a heading, a quotation, a list, a rule, a fence, a table's second row, a task or a link's definition. */
const OPENS_BLOCK = /^(#{1,6}(\s|$)|>|[-+*](\s|$)|[-=_*:|][-=_*:|\s]*$|~~~|\[([ xX]\]|.*\]:|[^\]]*$))/;
const NUMBERED = /^\d{1,9}(?=[.)](\s|$))/;
const SIGNS = /[\\`*_~[\]()<&!#|$]/g;
const EMPHASIS = new Set(['strong', 'emphasis', 'strikethrough']);

/** Its address is one that `URL` wrote, and so has no spaces or angle brackets. */
export const linkHandler: Handle = Object.assign<Handle, object>(
  (node: Link, _, state, info) => {
    const exit = state.enter('label');
    const label = state.containerPhrasing(node, { ...info, before: '[', after: '](' });
    exit();
    const signs = /^[^()]*(\([^()]*\)[^()]*)*$/.test(node.url) ? /[\\|`]|&(?=#?\w+;)/g : /[\\|`()]|&(?=#?\w+;)/g;
    return `[${label}](${node.url.replace(signs, '\\$&')})`;
  },
  { peek: () => '[' },
);

/** With `hasMaths`, a dollar sign would open a formula. */
export function textHandler(hasMaths: boolean): Handle {
  const handle: Handle = (node: Text, parent, { stack }, { before, after }) => {
    const { value } = node;
    const text = before.slice(-1).padStart(1) + value + after.slice(0, 1).padEnd(1);
    const endsBlock = /^(paragraph|heading|tableCell)$/.test(parent?.type ?? '') && parent!.children.at(-1) === node;
    const mayBeClosed = (sign: string, at: number): boolean => !endsBlock || text.includes(sign, at + 1);

    function isMisread(sign: string, at: number): boolean {
      const [last, next] = [text[at - 1], text[at + 1]];
      switch (sign) {
        case '\\':
          return at === value.length || /[!-/:-@[-`{-~]/.test(next);
        case '*':
        case '~':
          if (last === sign || next === sign || stack.some((name) => EMPHASIS.has(name))) return true;
          return /\S/.test(next) && mayBeClosed(sign, at);
        case '_':
          return !/[\p{L}\p{N}]/u.test(last) && /\S/.test(next) && mayBeClosed(sign, at);
        case '[':
        case ']':
          return stack.includes('label');
        case '(':
          return last === ']';
        case '!':
          return at === value.length && next === '[';
        case '<':
          return !/^([\s=]|[\d.,]{1,20}[\s%])/.test(text.slice(at + 1, at + 23));
        case '&':
          return /^#?\w{1,32};/.test(text.slice(at + 1, at + 36));
        case '#':
          return at === value.length && stack.includes('headingAtx') && /[\s#]/.test(last);
        case '|':
          return stack.includes('tableCell');
        default:
          return sign === '`' || (sign === '$' && hasMaths);
      }
    }

    const escaped = value.replace(SIGNS, (sign, at: number) => (isMisread(sign, at + 1) ? `\\${sign}` : sign));
    if (text[0] !== '\n') return escaped;
    return OPENS_BLOCK.test(escaped) ? `\\${escaped}` : escaped.replace(NUMBERED, '$&\\');
  };
  return Object.assign(handle, { peek: ({ value }: Text) => value.slice(0, 1) });
}
