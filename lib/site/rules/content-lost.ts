import { counted, percent } from '@/lib/quantities';
import type { PageTypeName } from '@/lib/schemas';
import { union } from '@/lib/snapshot';
import { evidence, type Change, type Problem, type Rule } from '../check/rule';
import { contentPictures } from '../compare/content';

/** Content is lost when it has shrunk by this share. A list shrinks whenever one of its pages goes, so it takes more. */
const LOST_SHARE = { page: 1 / 4, list: 2 / 3 };
/** Fewer words than this are an edit, unless they were most of the page. */
const LOST_WORDS = 10;
/** Other words may have come in its place, but an edit leaves more than this. */
const REPLACED_SHARE = 0.8;
const FILLER = /lorem ipsum dolor/i;
const LISTS: (PageTypeName | null)[] = ['listing', 'collection', 'search_results', 'forum_index', 'home'];

export const contentLost: Rule = {
  severity: 'error',
  says: ['has lost content', 'have lost content'],
  advice: 'Text or pictures that were there are missing or hidden. Restore them, or approve the cut.',
  ofAddress: ({ before, after }) =>
    before && after?.outcome === 'blank' && { message: 'The page shows nothing.', before: evidence(before.title) },
  ofChange: (change) => lostText(change) ?? filler(change) ?? lostPictures(change),
};

function lostText({ old, now, content: { main, missing, picturesLost } }: Change): Problem | null {
  const isList = LISTS.includes(old.pageType);
  const words = main.lost - main.added;
  const share = words / (main.size || 1);
  const hasShrunk = share >= LOST_SHARE[isList ? 'list' : 'page'] && (words >= LOST_WORDS || share > 1 / 2);
  // A list's records all change in time, but its address does not come to show another page.
  const mayTurnOver = isList && (old.title === now.title || now.site.isHome(now.finalAddress));
  const isReplaced = !mayTurnOver && main.lost >= Math.max(2 * LOST_WORDS, REPLACED_SHARE * main.size);
  if (!hasShrunk && !isReplaced) return null;
  const pictures = picturesLost > 0 ? `, with ${counted(picturesLost, 'picture')}` : '';
  const boxes = missing.flatMap(({ box }) => box ?? []);
  return {
    message: hasShrunk
      ? `${percent(share)} of its content is missing${pictures}.`
      : `${percent(main.lost / main.size)} of its content has given way to other content.`,
    severity: hasShrunk ? 'error' : 'warning',
    subject: String(Math.round((5 * main.lost) / main.size)),
    before: evidence(missing.map(({ text }) => text).join(' '), boxes.length > 0 ? boxes.reduce(union) : null),
  };
}

function filler({ old, now }: Change): Problem | null {
  const [was, is] = [old, now].map(({ facts }) => facts.passages.find(({ text, box }) => box && FILLER.test(text)));
  if (was || !is) return null;
  return {
    message: 'It now shows filler text.',
    severity: 'warning',
    subject: 'filler',
    after: evidence(is.text, is.box),
  };
}

/** A long text outweighs its one picture or video, which may be what the page is for. */
function lostPictures({ old, now, content }: Change): Problem | null {
  if (content.picturesLost <= 0 || LISTS.includes(old.pageType)) return null;
  for (const kind of ['embed', 'picture']) {
    const was = contentPictures(old).filter(
      (one) =>
        one.kind === kind &&
        !old.peers.mostly(({ pictures }) => pictures.some(({ address }) => address === one.address)),
    );
    const stays = contentPictures(now).some((one) => kind === 'picture' || one.kind === kind);
    if (was.length === 0 || stays) continue;
    const what =
      kind === 'embed' ? counted(was.length, 'video or map', 'videos or maps') : counted(was.length, 'picture');
    return {
      message: `It had ${what}, and now has none.`,
      severity: 'warning',
      subject: kind,
      before: evidence(was[0].address, was[0].box),
    };
  }
  return null;
}
