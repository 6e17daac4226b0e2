// Takes out of a snapshot what comes and goes by itself: toasts, and whatever the corpus's selectors name.
import { compile, type Options } from 'css-select';
import { isTraversal, parse, type Selector } from 'css-what';
import { messageOf, UserError } from '@/lib/errors';
import { children, KEPT_ATTRIBUTES, type PageElement, type Snapshot } from '@/lib/snapshot';

const TOAST = /(?<![a-z])(toast(r|s|ify)?|snack-?bar|noty|growl)(?![a-z])/i;
const NOTICE = /(?<![a-z])(notif\w*|flash|notice|alert|status|message)(?![a-z])/i;

export function withoutPassing(snapshot: Snapshot, selectors: string[]): { snapshot: Snapshot; matched: string[] } {
  const options = selectors.length > 0 ? optionsFor(snapshot) : undefined;
  const tests = selectors.map((selector) => ({ selector, matches: compile(selector, options) }));
  const matched = new Set<string>();
  const gone = new Uint8Array(snapshot.elements.length);
  const elements = snapshot.elements.map((element, index): PageElement => {
    const own = tests.filter(({ matches }) => matches(element));
    for (const { selector } of own) matched.add(selector);
    gone[index] = Number(gone[element.parent] === 1 || own.length > 0 || isToast(element, snapshot));
    return gone[index] ? { tag: 'TEMPLATE', parent: element.parent, attributes: {}, layout: null } : element;
  });
  const texts = snapshot.texts.filter(({ parent }) => !gone[parent]);
  return { snapshot: { ...snapshot, elements, texts }, matched: [...matched] };
}

/** A recipe may be tagged "toast" too, so a toast must float or be small. */
function isToast({ attributes: { class: classes, id, role }, layout }: PageElement, { viewport }: Snapshot): boolean {
  if (!layout || layout.box.height > viewport.height / 3) return false;
  const names = `${classes} ${id} ${role}`;
  if (layout.style.position === 'fixed') return TOAST.test(names) || NOTICE.test(names);
  return names.split(' ').some((name) => TOAST.exec(name)?.index === 0);
}

/** Refuses a selector that could never match a stored page. */
export function checkSelector(selector: string): void {
  const check = (tokens: Selector[]): void => {
    if (isTraversal(tokens.at(-1)!)) throw new Error('It ends too soon');
    for (const token of tokens) {
      if (token.type === 'pseudo' && Array.isArray(token.data)) token.data.forEach(check);
      if (token.type !== 'attribute' || token.name.startsWith('data-')) continue;
      if (!KEPT_ATTRIBUTES.some((name) => name === token.name.toLowerCase()))
        throw new Error(`Captures do not keep the attribute ${token.name}, so use a class, an id or a data- attribute`);
    }
  };
  try {
    parse(selector).forEach(check);
    compile(selector);
  } catch (cause) {
    throw new UserError('invalid', `The selector “${selector}” cannot be used. ${messageOf(cause)}.`, { cause });
  }
}

function optionsFor(snapshot: Snapshot): Options<PageElement, PageElement> {
  const { elements, texts } = snapshot;
  const lists = new Map(children(snapshot).map((own, at) => [elements[at], own.map((child) => elements[child])]));
  const valueOf = ({ attributes, data }: PageElement, name: string): string | undefined =>
    (attributes as Record<string, string>)[name] ?? data?.[name];
  const ownText = new Map<PageElement, string>();
  for (const { parent, text } of texts) ownText.set(elements[parent], (ownText.get(elements[parent]) ?? '') + text);
  const getText = (element: PageElement): string =>
    (ownText.get(element) ?? '') + lists.get(element)!.map(getText).join('');
  return {
    adapter: {
      isTag: (node): node is PageElement => Boolean(node),
      getAttributeValue: valueOf,
      hasAttrib: (element, name) => valueOf(element, name) !== undefined,
      getName: ({ tag }) => tag.toLowerCase(),
      getParent: ({ parent }) => elements[parent] ?? null,
      getChildren: (element) => lists.get(element)!,
      getSiblings: (element) => lists.get(elements[element.parent]) ?? [element],
      getText,
      removeSubsets: (nodes) => nodes,
    },
  };
}
