import { readablePath } from '@/lib/formats/urls';
import { evidence, type Rule } from '../check/rule';
import { leadsHome, routeOf } from './redirects';

export const redirectToHome: Rule = {
  severity: 'error',
  says: ['redirects to the home page', 'redirect to the home page'],
  advice:
    'Visitors do not find what they came for, and search engines take it for an error. Redirect each to its own successor.',
  ofAddress(visit) {
    const { before, after, movedTo } = visit;
    if (!leadsHome(visit)) return null;
    return {
      message: `It redirects to the home page${movedTo ? `, though its content is now at ${readablePath(movedTo)}` : ''}.`,
      severity: before ? 'error' : 'warning',
      before: evidence(before?.title),
      after: evidence(routeOf(after!)),
    };
  },
};
