// The address of a listing's or a thread's next page.
import { linkAddress } from '../content/addresses';
import { closest, type PageNode } from '../node';
import { textIn } from '../tree';
import type { FieldPage } from './page';

const NEXT =
  /^\W*(next|older( posts| entries)?|weiter|nächste|suivante?|siguiente|próxim[ao]|successiv[ao]|avanti|volgende|nästa|następna|dalej|další|sonraki|далее|вперед|следующая|次へ|次のページ|下一[页頁]|다음)?( page| seite| página| pagina| страница)?[^\p{L}\d]*$/iu;
const PAGER = /pagin|pager|paging|page-?(nav|numbers|links)|nav-links|\bpages\b/i;
const PAGE_NUMBER = /(?:[?&;](?:p|pg|paged?|page_?n\w*|seite)=|\/(?:page|seite|p)[/_-]?)(\d+)/i;
const PAGED =
  /[?&;](p|pg|\w*page\w*|start|offset|from|skip|after|cursor|seite)=|\/(page|seite|p)[/_-]?\d|[/_-]\d{1,3}(\/|\.html?)?$/i;

export function nextOf({ snapshot, tree, resolve }: FieldPage): string | null {
  const addressOf = (node: Pick<PageNode, 'element' | 'attributes'>): string[] => {
    const address = linkAddress(snapshot, node, resolve);
    return address && address.split('#')[0] !== snapshot.url.split('#')[0] ? [address] : [];
  };
  const isInPager = (link: PageNode): boolean =>
    !!closest(link, 5, ({ names, attributes }) => PAGER.test(`${names.text} ${attributes['aria-label']}`));
  const links = tree.nodes.filter(({ tag, attributes, chars }) => tag === 'A' && attributes.href && chars < 40);
  // The next story and the next thread are declared in the same way.
  const declared = snapshot.elements
    .map(({ attributes }, element) => ({ attributes, element }))
    .filter(({ attributes: { rel } }) => rel && /\bnext\b/i.test(rel))
    .flatMap(addressOf)
    .filter((address) => PAGED.test(address));
  if (declared.length > 0) return declared[0];

  const following = String(Number(PAGE_NUMBER.exec(snapshot.url)?.[1] ?? 1) + 1);
  const textOf = (link: PageNode): string => textIn(tree, link).trim();
  const saysNext = (link: PageNode): boolean => {
    const text = textOf(link);
    if (!NEXT.test(text)) return false;
    return (
      /\p{L}|^[›>→]$/u.test(text) ||
      /next/i.test(`${link.names.text} ${link.parent!.names.text} ${link.attributes['aria-label']}`)
    );
  };
  const paged = links.filter((link) => PAGED.test(link.attributes.href!) || isInPager(link));
  const isFirst = !paged.some(
    (link) => textOf(link) === '1' && addressOf(link).length > 0 && !PAGE_NUMBER.test(snapshot.url),
  );
  const numbered = isFirst ? paged.filter((link) => textOf(link) === following && isInPager(link)) : [];
  return [...paged.filter(saysNext), ...numbered].flatMap(addressOf)[0] ?? null;
}
