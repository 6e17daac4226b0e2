import { readablePath } from '@/lib/formats/urls';
import { evidence, type Rule } from '../check/rule';

export const movedWithoutRedirect: Rule = {
  severity: 'error',
  says: ['has moved without a redirect', 'have moved without a redirect'],
  advice: 'Bookmarks, links and search results still lead to the old addresses. Add a permanent redirect for each.',
  ofAddress({ path, gone, movedTo }) {
    if (!gone || !movedTo) return null;
    const message = `Its content is now at ${readablePath(movedTo)}, and no redirect leads there. ${gone}`;
    return { message, subject: movedTo, before: evidence(path), after: evidence(movedTo) };
  },
};
