import { listed } from '@/lib/quantities';
import { evidence, NO_EXCHANGE, OLD_SNAPSHOT, type Rule } from '../check/rule';
import type { Page } from '../check/site';

function languagesOf({ facts, exchange }: Page): string[] {
  const inHeader = [...(exchange?.headers.link ?? '').matchAll(/hreflang="?([\w-]+)/gi)].map(([, tag]) =>
    tag.toLowerCase(),
  );
  return [...new Set([...facts.head.languages, ...inHeader])];
}

export const hreflangLost: Rule = {
  severity: 'warning',
  reads: 'head',
  says: ['has lost links to its translations', 'have lost links to their translations'],
  advice: 'Search engines use hreflang links to show each visitor their own language. Restore them.',
  ofChange({ old, now }) {
    if (old.facts.version < 5 || now.facts.version < 5) return OLD_SNAPSHOT;
    const [was, is] = [languagesOf(old), languagesOf(now)];
    // `de` serves for `de-de`, and the reverse.
    const lost = was.filter(
      (tag) => !is.some((other) => [tag, tag.split('-')[0]].includes(other) || other.startsWith(`${tag}-`)),
    );
    if (lost.length === 0) return !old.exchange && NO_EXCHANGE;
    const message = `It no longer has hreflang links for ${listed(lost)}.`;
    return { message, subject: lost.join(), before: evidence(was.join(', ')), after: evidence(is.join(', ')) };
  },
};
