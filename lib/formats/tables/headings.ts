import type { ColumnRole } from './types';

const HEADINGS: Record<ColumnRole, string[]> = {
  url: ['url', 'urls', 'link', 'links', 'address', 'addresses', 'uri', 'href', 'pageurl', 'webaddress'],
  file: ['file', 'filename', 'filepath'],
  category: ['category', 'categories', 'label', 'labels', 'genre', 'genres'],
  site: ['site'],
  date: ['date'],
  id: ['id'],
  savedAs: ['savedas'],
  labelledBy: ['labelledby'],
};
export const COLUMN_ROLES = Object.keys(HEADINGS) as ColumnRole[];
const ROLE_BY_HEADING = new Map(
  COLUMN_ROLES.flatMap((role) => HEADINGS[role].map((heading) => [heading, role] as const)),
);

const PAGE_HEADING =
  /^((top|landing|current|web|full)?(pages?|urls?)(location|path.*|\+.*)?|paths?|websites?|loc|seiten?|adres(se)?|direcci[oó]n|indirizzo|p[aá]ginas?)$/;
const CATEGORY_HEADING = /^((page)?(type|class|kind|group|template|tag|topic|section)|[ck]at[eé]gor.*|typ|tipo)$/;

export function columnRoleOf(heading: string): ColumnRole | undefined {
  return ROLE_BY_HEADING.get(headingKey(heading));
}

/** Headings such as "Top pages". They give no role by themselves, because "Page" may as well head page numbers. */
export function suggestsPages(heading: string): boolean {
  return PAGE_HEADING.test(headingKey(heading));
}

/** Headings such as "Type". They count only in a header that has none of our own names. */
export function suggestsCategory(heading: string): boolean {
  return CATEGORY_HEADING.test(headingKey(heading));
}

/** Headings over text that is no category, such as a title or a search query. */
export function suggestsOtherText(heading: string): boolean {
  return /t[ií]t(le|el|re|ulo|olo)|name|note|descri|comment|quer|keyword|anchor|country|device|status/.test(
    headingKey(heading),
  );
}

/** Analytics tools export a page's host in one column and its path in another. */
export function namesHost(heading: string): boolean {
  return /^host(name)?$/.test(headingKey(heading));
}

/** Ignores case, spacing, punctuation and a note in brackets: `Page URL (required):` is `pageurl`. */
export function headingKey(heading: string): string {
  return heading.length > 60 ? '' : heading.toLowerCase().replace(/\(.*\)|[\s_*:"'\ufeff-]/g, '');
}
