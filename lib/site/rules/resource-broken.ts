import { readablePath } from '@/lib/formats/urls';
import { evidence, NO_EXCHANGE, type NotChecked, type Problem, type Rule } from '../check/rule';
import { failuresOf, fileName, UNKNOWN_PAST, UNREACHABLE } from './failures';

export const resourceBroken: Rule = {
  severity: 'error',
  reads: 'browser',
  says: ['lacks a file that it needs', 'lack a file that they need'],
  advice: 'Without it, a page may look wrong or stop working. Restore the file, or correct its address.',
  ofPage(now, old) {
    if (!now.exchange) return NO_EXCHANGE;
    const known = new Set(old ? failuresOf(old).map(({ address }) => fileName(address)) : []);
    return failuresOf(now).flatMap(({ address, kind, fault }): Problem | NotChecked | [] => {
      const isOwn = address.startsWith('/');
      // Scripts ask who is signed in, and adverts and counters fail all the time.
      const isChatter = kind === 'request' && (!isOwn || !/status (404|410|5)/.test(fault ?? ''));
      if (kind === 'picture' || isChatter) return [];
      if (!fault) return UNREACHABLE;
      if (known.has(fileName(address))) return [];
      if (old && !old.exchange && (old.facts.sources.includes(address) || !now.facts.sources.includes(address)))
        return UNKNOWN_PAST;
      return {
        message: `The ${kind} ${readablePath(address.replace(/\?.*/s, kind === 'request' ? '' : '$&'))} ${fault}.`,
        subject: fileName(address),
        severity: isOwn && (kind === 'style sheet' || kind === 'script') ? 'error' : 'warning',
        after: evidence(address),
        broken: kind === 'request' ? address.split('?')[0] : address,
      };
    });
  },
};
