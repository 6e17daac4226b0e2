import { readablePath } from '@/lib/formats/urls';
import type { Located } from '../captures';
import { evidence, NO_EXCHANGE, type Rule } from '../check/rule';
import { isDetour, routeOf } from './redirects';

function temporaryStatus(capture: Located | undefined): number | undefined {
  return capture?.exchange?.redirects.find(({ status }) => [302, 303, 307].includes(status))?.status;
}

export const redirectTemporary: Rule = {
  severity: 'warning',
  says: ['redirects only temporarily', 'redirect only temporarily'],
  advice: 'Search engines keep the old address after a temporary redirect. Use status 301 or 308.',
  ofAddress({ before, after, gone }) {
    if (!after || gone || after.address === after.finalAddress || isDetour(after)) return null;
    if (!after.exchange) return NO_EXCHANGE;
    const status = temporaryStatus(after);
    if (!status) return null;
    if (before?.finalAddress === after.finalAddress && (!before.exchange || temporaryStatus(before)))
      return !before.exchange && NO_EXCHANGE;
    const message = `It redirects to ${readablePath(after.finalAddress)} with status ${status}, which is temporary.`;
    return {
      message,
      subject: after.finalAddress,
      before: evidence(before && routeOf(before)),
      after: evidence(routeOf(after)),
    };
  },
};
