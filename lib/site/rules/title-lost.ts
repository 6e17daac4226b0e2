import { evidence, quoted, type Rule } from '../check/rule';
import { partsOfTitle, type Page } from '../check/site';
import { keyOf } from '../facts/words';

const PLACEHOLDER =
  /^(untitled( document| page)?|(new |my )?(document|page|title|site)|page title|no title|undefined|null|none|nan|object object|(react|vite|vue|create next) app|vite react( ts)?|loading)$/;
const UNFILLED = /\{\{.*\}\}|\{%.*%\}|\$\{.*\}|%%\w+%%|<%.*%>/;

/** The parts of its title that tell it from the site's other pages. */
function ownParts({ title, site }: Page): string[] {
  return partsOfTitle(title.replace(UNFILLED, '')).filter(
    (part) => !PLACEHOLDER.test(part) && !site.isCommonInTitles(part),
  );
}

export const titleLost: Rule = {
  severity: 'error',
  reads: 'head',
  says: ['has lost its title', 'have lost their titles'],
  advice: 'The title is what search results, tabs and bookmarks show. Give each page its own again.',
  ofChange({ old, now }) {
    if (keyOf(old.title) === keyOf(now.title)) return null;
    const values = { before: evidence(old.title), after: evidence(now.title) };
    if (!keyOf(now.title)) return { message: 'Its title is gone.', ...values };
    const [was, is] = [partsOfTitle(old.title), partsOfTitle(now.title)];
    const isUnfilled = UNFILLED.test(now.title) || is.some((part) => PLACEHOLDER.test(part) && !was.includes(part));
    const headings = now.facts.headings.map(({ text }) => keyOf(text));
    // A site that is too small to tell its name by may still have dropped the part that was the page's heading.
    const isCut =
      is.every((part) => was.includes(part) && !headings.includes(part)) && was.some((part) => headings.includes(part));
    const isGeneric =
      (isCut || (ownParts(old).length > 0 && ownParts(now).length === 0)) && !now.site.isHome(now.finalAddress);
    if (!isUnfilled && !isGeneric) return null;
    return { message: `Its title is now ${quoted(now.title)}, which does not name the page.`, ...values };
  },
};
