// An mdast tree as Markdown, which a library writes, and as plain text.
import type { Nodes, Root } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { mathToMarkdown } from 'mdast-util-math';
import { toMarkdown as write, type Options } from 'mdast-util-to-markdown';
import { linkHandler, textHandler } from './escapes';

const STYLE: Options = {
  bullet: '-',
  resourceLink: true,
  // No blank line between an item's text and a list nested in it. A list that starts past 1 does need one.
  join: [
    (left, right, parent) =>
      parent.type === 'listItem' && left.type === 'paragraph' && right.type === 'list' && right.start === 1
        ? 0
        : undefined,
  ],
};

export function toMarkdown(root: Root): string {
  const extensions = [gfmToMarkdown({ tablePipeAlign: false }), mathToMarkdown()];
  return write(root, {
    ...STYLE,
    extensions,
    handlers: { link: linkHandler, text: textHandler(holdsMaths(root)) },
  }).trimEnd();
}

function holdsMaths(node: Nodes): boolean {
  return node.type === 'math' || node.type === 'inlineMath' || ('children' in node && node.children.some(holdsMaths));
}

/** Keeps only the marks without which it would read wrongly: list numbers, tabs between cells, and struck text. */
export function toText(node: Nodes): string {
  const inner = (separator: string): string =>
    'children' in node
      ? node.children
          .map(toText)
          .filter((text) => text.trim())
          .join(separator)
      : '';
  switch (node.type) {
    case 'root':
    case 'blockquote':
      return inner('\n\n');
    case 'listItem':
    case 'table':
      return inner('\n');
    case 'tableRow':
      return node.children.map(toText).join('\t').trimEnd();
    case 'list':
      return node.children
        .map((item, at) => {
          const marker = node.ordered ? `${node.start! + at}. ` : '- ';
          const text = toText(item);
          return text && marker + text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`);
        })
        .filter(Boolean)
        .join('\n');
    case 'delete':
      return `~~${node.children.map(toText).join('')}~~`;
    case 'break':
      return '\n';
    default:
      return 'value' in node ? node.value : 'children' in node ? node.children.map(toText).join('') : '';
  }
}
