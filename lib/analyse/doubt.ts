import { parseGenreMap } from './genre-map';
import { PAGE_TYPES, type PageTypeInfo, type PageTypeVerdict } from './page-types';
import type { Verdict } from './types';
import { isNoneOfThese } from './verdict';

export interface Doubt {
  unsureReason: string | null;
  noneOfThese: boolean;
}

export function ownDoubt(verdict: Verdict): Doubt {
  return { unsureReason: verdict.unsure, noneOfThese: isNoneOfThese(verdict) };
}

/**
 * The starter model must name one of its seven genres, whatever the page. The page type tells when not to believe it.
 * `genre` is its verdict after the map, so two genres that the map merges do not disagree.
 */
export function genreDoubt(genre: Verdict, pageType: PageTypeVerdict, map: string | undefined): Doubt {
  const { title, genres }: PageTypeInfo = PAGE_TYPES[pageType.label];
  if (genres.length === 0)
    return { unsureReason: `None of the seven genres fits its page type, “${title}”.`, noneOfThese: true };
  const fitting = map === undefined ? genres : Object.values(parseGenreMap(map, genres));
  if (pageType.unsure !== null || fitting.includes(genre.label)) return ownDoubt(genre);
  return { unsureReason: `The genre “${genre.label}” does not fit its page type, “${title}”.`, noneOfThese: false };
}
