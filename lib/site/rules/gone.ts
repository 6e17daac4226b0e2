import { evidence, type Rule } from '../check/rule';

export const gone: Rule = {
  severity: 'error',
  says: ['is gone', 'are gone'],
  advice:
    'Visitors and search engines get an error. Restore each page, or redirect it to the one that takes its place.',
  ofAddress({ before, after, gone: why, movedTo, path, site }) {
    const isForbidden = after ? after.outcome === 'robots' : site.forbids?.(path);
    if (!before || !why || movedTo || isForbidden) return null;
    return { message: why, before: evidence(before.title), after: evidence(why) };
  },
};
