import { evidence, type Rule } from '../check/rule';
import type { Page } from '../check/site';

function isGeneric({ facts, peers }: Page): boolean {
  const { description } = facts.head;
  return (
    /^(undefined|null|description|\{\{.*\}\})$/i.test(description) ||
    peers.mostly(({ head }) => head.description === description)
  );
}

export const descriptionLost: Rule = {
  severity: 'warning',
  reads: 'head',
  says: ['has lost its description', 'have lost their descriptions'],
  advice: 'Search results show the meta description under the title. Give each page its own again.',
  ofChange({ old, now }) {
    const [was, is] = [old, now].map(({ facts }) => facts.head.description);
    if (!was || was === is || (is && (isGeneric(old) || !isGeneric(now) || now.site.isHome(now.finalAddress))))
      return null;
    const message = is ? 'Its description is no longer its own.' : 'Its description is gone.';
    return { message, before: evidence(was), after: evidence(is) };
  },
};
