import { counted } from '@/lib/quantities';
import { evidence, type Rule } from '../check/rule';
import { hashOf } from '../facts/reading';
import { keyOf } from '../facts/words';

const LEAST_RECORDS = 3;

export const recordsLost: Rule = {
  severity: 'error',
  says: ['lists far fewer items', 'list far fewer items'],
  advice: 'Products or posts are missing from the list. Look at its query, its filter and the data behind it.',
  ofChange({ old, now, content }) {
    const [was, is] = [old.facts.listing, now.facts.listing];
    // A long menu may have been taken for the listing.
    const titles = was.titles.filter((title) => !old.peers.isBoilerplate({ key: hashOf(keyOf(title)) }));
    if (titles.length < Math.max(LEAST_RECORDS, was.titles.length / 2)) return null;
    const shown = now.facts.passages.filter(({ main, visibility }) => main && visibility !== 'spare');
    const text = shown.map((passage) => keyOf(passage.text)).join(' ');
    const kept = titles.filter((title) => text.includes(keyOf(title.replace(/\S*…$/, '')))).length;
    // Other items may have come in their place, unless those are a set that the page had before too.
    const others =
      content.main.added > 0 && is.items !== was.items
        ? is.items
        : content.main.added >= content.main.lost / 2
          ? is.items
          : 0;
    const left = Math.max(kept, content.main.added >= LEAST_RECORDS ? others : 0);
    // A new design may show fewer on each page.
    if (2 * left > titles.length || (content.rebuilt && is.hasNextPage && left >= LEAST_RECORDS)) return null;
    return {
      message: `It listed ${counted(titles.length, 'item')}, and now lists ${left || 'none'}.`,
      subject: String(left),
      before: evidence(counted(titles.length, 'item'), was.box),
      after: evidence(counted(left, 'item'), is.box),
    };
  },
};
