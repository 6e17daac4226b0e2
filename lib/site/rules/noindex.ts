import { evidence, NO_EXCHANGE, quoted, type Rule } from '../check/rule';
import type { Page } from '../check/site';

const NOINDEX = /(^|[\s,;])(noindex|none)\s*($|[\s,;])/i;
/** A header's line may be for one crawler alone. */
const FOR_ANOTHER = /^\s*(?!googlebot\s*:|bingbot\s*:|max-|unavailable_after)[\w-]+\s*:/i;

function refusalOf({ facts, exchange }: Page): string | undefined {
  const says = (value: string): boolean => NOINDEX.test(value.replace(/max-[\w-]+\s*:\s*\S+/gi, '').replace(':', ' '));
  const tag = facts.head.robots.find(says);
  const header = exchange?.headers['x-robots-tag']?.split('\n').find((line) => !FOR_ANOTHER.test(line) && says(line));
  return tag ? `robots tag says ${quoted(tag)}` : header && `X-Robots-Tag header says ${quoted(header)}`;
}

export const noindex: Rule = {
  severity: 'error',
  says: ['tells search engines not to list it', 'tell search engines not to list them'],
  advice: 'Such pages drop out of search results. Remove noindex from the robots tag and the X-Robots-Tag header.',
  ofPage(now, old) {
    const refusal = refusalOf(now);
    if (old && refusalOf(old)) return null;
    if (!refusal) return !now.exchange && NO_EXCHANGE;
    return {
      message: `Its ${refusal}.`,
      severity: old ? 'error' : 'warning',
      before: evidence(old && (old.facts.head.robots.join(', ') || 'No robots tag')),
      after: evidence(`The ${refusal}`),
    };
  },
};
