import { evidence, quoted, type Rule } from '../check/rule';
import type { Page } from '../check/site';
import type { Placed } from '../facts';
import { keyOf } from '../facts/words';

/** Many themes make an `h1` of the site's name too. */
function ownHeadings({ facts, peers }: Page): Placed[] {
  return facts.headings.filter(
    ({ text }) => !peers.mostly(({ headings }) => headings.some((other) => other.text === text)),
  );
}

export const headingLost: Rule = {
  severity: 'warning',
  says: ['has lost its main heading', 'have lost their main heading'],
  advice: 'Readers, screen readers and search engines take the h1 for what the page is about. Give each page one.',
  ofChange({ old, now }) {
    const [was] = ownHeadings(old);
    const is = now.site.isHome(now.finalAddress) ? now.facts.headings : ownHeadings(now);
    if (!was || is.length > 0) return null;
    const key = keyOf(was.text);
    const demoted = now.facts.passages.find(({ text, main, linked }) => main && !linked && keyOf(text) === key);
    if (
      now.facts.headings.some(({ text }) => keyOf(text) === key) ||
      (now.facts.headings.length > 0 && demoted?.heading)
    )
      return null;
    const message = `Its main heading ${quoted(was.text)} is ${demoted ? 'no longer an h1' : 'gone'}.`;
    return { message, before: evidence(was.text, was.box), after: evidence(demoted?.text, demoted?.box) };
  },
};
