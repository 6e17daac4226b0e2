import { PAGE_TYPES } from '@/lib/analyse/page-types/catalogue';
import { evidence, type Rule } from '../check/rule';
import { partsOfTitle } from '../check/site';

export const typeChanged: Rule = {
  severity: 'error',
  says: ['has become another kind of page', 'have become another kind of page'],
  advice: 'The address now shows something else. See whether it has the wrong template, content or redirect.',
  ofChange({ old, now, content: { main } }) {
    if (!old.pageType || !now.pageType || old.pageType === now.pageType) return null;
    // A new design alone may tip the model from one type to its neighbour, so the words must have changed too.
    const isSure = !old.pageTypeUnsure && !now.pageTypeUnsure;
    const isRetitled = !partsOfTitle(now.title).includes(partsOfTitle(old.title)[0]);
    const isReplaced = isSure ? 2 * main.lost > main.size : isRetitled && main.lost >= 0.9 * main.size;
    // A list that has taken the page's place may still quote it.
    const isSwamped = isRetitled && main.added > 2 * main.size;
    if (!isReplaced && !isSwamped) return null;
    const [was, is] = [old.pageType, now.pageType].map((name) => PAGE_TYPES[name].title);
    const message = `Its type was ${was.toLowerCase()}, and is now ${is.toLowerCase()}.`;
    return {
      message,
      subject: now.pageType,
      severity: isSure ? 'error' : 'warning',
      before: evidence(was),
      after: evidence(is),
    };
  },
};
