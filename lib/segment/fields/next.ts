// The address of a listing's or a thread's next page.
import type { PagePassages } from '../content';
import { linkAddress } from '../content/addresses';
import { closest, type PageNode } from '../node';
import { textIn } from '../tree';

const NEXT =
  /^\W*(next|older( posts| entries)?|weiter|nächste|suivante?|siguiente|próxim[ao]|successiv[ao]|avanti|volgende|nästa|następna|dalej|další|sonraki|далее|вперед|следующая|次へ|次のページ|下一[页頁]|다음)?( page| seite| página| pagina| страница)?[^\p{L}\d]*$/iu;
const PAGER = /pagin|pager|paging|page-?(nav|numbers|links)|nav-links|\bpages\b/i;
const PAGE_NUMBER = /(?:[?&;](?:p|pg|paged?|page_?n\w*|seite)=|\/(?:page|seite|p)[/_-]?)(\d+)/i;
const PAGED = /[?&;](p|pg|\w*page(?!_?id)\w*|start|offset|from|skip|after|cursor|seite)=|\/(page|seite|p)[/_-]?\d/i;
/** It may be a page's number, and as well an item's. */
const LAST_NUMBER = /[/_-](\d{1,3})(?:\/|\.html?)?$/;

export function nextOf({ snapshot, tree, resolve }: PagePassages): string | null {
  const addressOf = (node: Pick<PageNode, 'element' | 'attributes'>): string[] => {
    const address = linkAddress(snapshot, node, resolve);
    return address && continues(snapshot.url, address) ? [address] : [];
  };
  const isInPager = (link: PageNode): boolean =>
    !!closest(link, 5, ({ names, attributes }) => PAGER.test(`${names.text} ${attributes['aria-label']}`));
  const own = PAGE_NUMBER.exec(snapshot.url) ?? LAST_NUMBER.exec(snapshot.url);
  const isPaged = (address: string): boolean =>
    PAGED.test(address) || [2, Number(own?.[1]) + 1].includes(Number(LAST_NUMBER.exec(address)?.[1] ?? 0));
  const links = tree.nodes.filter(({ tag, attributes, chars }) => tag === 'A' && attributes.href && chars < 40);
  // The next story and the next thread are declared in the same way.
  const declared = snapshot.elements
    .map(({ attributes }, element) => ({ attributes, element }))
    .filter(({ attributes: { rel } }) => rel && /\bnext\b/i.test(rel))
    .flatMap(addressOf)
    .filter(isPaged);
  if (declared.length > 0) return declared[0];

  const following = String(Number(PAGE_NUMBER.exec(snapshot.url)?.[1] ?? 1) + 1);
  const textOf = (link: PageNode): string => textIn(tree, link).trim();
  const saysNext = (link: PageNode): boolean => {
    const text = textOf(link);
    if (!NEXT.test(text)) return false;
    if (/\p{L}/u.test(text)) return true;
    // A carousel has arrows too.
    const names = `${link.names.text} ${link.parent!.names.text} ${link.attributes['aria-label']}`;
    return isInPager(link) && (/^[›>→]$/.test(text) || /next/i.test(names));
  };
  const paged = links.filter((link) => {
    const address = link.attributes.href!;
    // Some themes call the links to the last and the next story a pager.
    return isPaged(address) || (isInPager(link) && /\d/.test(address.replace(/%\w\w|page_id=\d+/g, '')));
  });
  const isFirst = !paged.some(
    (link) => textOf(link) === '1' && addressOf(link).length > 0 && !PAGE_NUMBER.test(snapshot.url),
  );
  const numbered = isFirst ? paged.filter((link) => textOf(link) === following && isInPager(link)) : [];
  return [...paged.filter(saysNext), ...numbered].flatMap(addressOf)[0] ?? null;
}

/** The next page's address keeps the words of this page's path, and has a number or a word of its own. */
function continues(url: string, next: string): boolean {
  const wordsOf = (text: string): string[] =>
    text
      .split('#')[0]
      .toLowerCase()
      .match(/[a-z]+|\d+/g) ?? [];
  const [own, others] = [wordsOf(url), wordsOf(next)];
  const path = wordsOf(URL.parse(url)?.pathname ?? '').filter(
    (word) => !/^(\d{1,3}|index|html?|php|page|p)$/.test(word),
  );
  return (
    path.every((word) => others.includes(word)) &&
    (others.length > own.length || others.some((word) => !own.includes(word)))
  );
}
