import { evidence, type Rule } from '../check/rule';

export const robotsForbidden: Rule = {
  severity: 'error',
  says: ['is forbidden by robots.txt', 'are forbidden by robots.txt'],
  advice: 'Search engines may not read these pages. Remove the Disallow line that covers them.',
  ofAddress({ path, before, after, movedTo, site, oldSite }) {
    const address = movedTo ?? after?.finalAddress ?? path;
    if (!address.startsWith('/') || (before && oldSite!.forbids?.(before.finalAddress))) return null;
    if (!before && after?.outcome !== 'ok') return null;
    if (after?.outcome !== 'robots' && !site.forbids?.(address))
      return !site.forbids && { notChecked: 'The site’s robots.txt was not read with these captures.' };
    return {
      message: 'The site’s robots.txt forbids it.',
      severity: before ? 'error' : 'warning',
      before: evidence(before && 'Allowed'),
      after: evidence('Forbidden'),
      cause: { name: 'robots.txt', title: 'The site’s robots.txt keeps search engines away' },
    };
  },
};
