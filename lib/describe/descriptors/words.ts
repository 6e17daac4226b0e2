// What a page's markup, text and addresses say.
import { listed } from '@/lib/quantities';
import { address, links } from '../bags/address';
import { declarations, holderNames, names, tagPaths } from '../bags/markup';
import { namedBags } from '../bags/named';
import { opening, shortTexts, text, title } from '../bags/text';
import { defineDescriptor } from '../descriptor';
import { isQuotable } from '../explain/quotable';
import { strongestTokens, weighedTokens } from '../explain/tokens';

/** Stored models know the short texts as `labels`. */
export const WORD_TOKENISERS = {
  names,
  tagPaths,
  declarations,
  title,
  text,
  labels: shortTexts,
  address,
  links,
  opening,
  holderNames,
};

/** To a reader, the first three are all just the page's words. The markup's sets mean nothing to one, and are not worded. */
const SOURCES: { sets: (keyof typeof WORD_TOKENISERS)[]; wording: (quoted: string) => string }[] = [
  { sets: ['title', 'text', 'labels'], wording: (quoted) => `words such as ${quoted}` },
  { sets: ['address'], wording: (quoted) => `${quoted} in the address` },
  { sets: ['links'], wording: (quoted) => `links to addresses with ${quoted}` },
];

export const words = defineDescriptor({
  version: 2,
  servesFrom: 1,
  ...namedBags(WORD_TOKENISERS, 'focus'),
  explain: ({ focus, snapshot }, weights) =>
    SOURCES.flatMap(({ sets, wording }) => {
      const tokens = sets
        .flatMap((set) => weighedTokens(focus, WORD_TOKENISERS[set], weights(set)))
        // Tokens that start with `#` are about an address's shape. Only those that name a step can be quoted.
        .map((token) => ({ ...token, text: token.text.replace(/^#\w+ is (?=.)/, '') }))
        .filter(({ text }) => !text.startsWith('#') && isQuotable(text.replace(/^\./, '')));
      const strongest = strongestTokens(tokens);
      if (strongest.length === 0) return [];
      return {
        text: wording(listed(strongest.map(({ text }) => `“${text}”`))),
        weight: tokens.reduce((total, { weight }) => total + weight, 0),
        // Marking a box as tall as the screen would not show the reader where to look.
        boxes: strongest.flatMap(({ boxes }) => boxes).filter(({ height }) => height < snapshot.viewport.height),
      };
    }),
});
