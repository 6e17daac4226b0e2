import { PAGE_TYPES } from '@/lib/analyse/page-types/catalogue';
import { evidence, type Rule } from '../check/rule';

export const typeChanged: Rule = {
  severity: 'error',
  says: ['has become another kind of page', 'have become another kind of page'],
  advice: 'The address now shows something else. See whether it has the wrong template, content or redirect.',
  ofChange({ old, now, content: { main } }) {
    if (!old.pageType || !now.pageType || old.pageType === now.pageType) return null;
    // A new design alone may tip the model from one type to its neighbour, so the words must have changed too.
    const isSure = !old.pageTypeUnsure && !now.pageTypeUnsure;
    if (2 * main.lost <= main.size || (!isSure && (main.lost < 0.9 * main.size || old.title === now.title)))
      return null;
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
