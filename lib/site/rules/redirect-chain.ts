import { readablePath } from '@/lib/formats/urls';
import { evidence, NO_EXCHANGE, type Rule } from '../check/rule';
import { isDetour, routeOf } from './redirects';

export const redirectChain: Rule = {
  severity: 'warning',
  says: ['redirects in several steps', 'redirect in several steps'],
  advice: 'Each step slows the page, and search engines give up on long chains. Redirect straight to the last address.',
  ofAddress({ before, after, gone }) {
    if (!after || gone || after.address === after.finalAddress || isDetour(after)) return null;
    if (!after.exchange) return NO_EXCHANGE;
    const steps = after.exchange.redirects.length;
    if (steps < 2 || steps <= (before?.exchange?.redirects.length ?? 0)) return null;
    if (before && !before.exchange && before.finalAddress === after.finalAddress) return NO_EXCHANGE;
    const message = `It takes ${steps} redirects to reach ${readablePath(after.finalAddress)}.`;
    return {
      message,
      subject: String(steps),
      before: evidence(before && routeOf(before)),
      after: evidence(routeOf(after)),
    };
  },
};
