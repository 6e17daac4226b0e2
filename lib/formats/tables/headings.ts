import type { ColumnRole } from './types';

const HEADINGS: Record<ColumnRole, string[]> = {
  url: ['url', 'urls', 'link', 'links', 'address', 'addresses', 'uri', 'href', 'pageurl', 'webaddress'],
  file: ['file', 'filename', 'filepath'],
  category: ['category', 'categories', 'label', 'labels', 'genre', 'genres'],
  site: ['site'],
  date: ['date'],
  id: ['id'],
};
export const ROLES = Object.keys(HEADINGS) as ColumnRole[];
const ROLE_BY_HEADING = new Map(ROLES.flatMap((role) => HEADINGS[role].map((heading) => [heading, role] as const)));

/** Ignores case, spacing, punctuation and a note in brackets: `Page URL (required):` is `pageurl`. */
export function roleOf(heading: string): ColumnRole | undefined {
  if (heading.length > 60) return undefined;
  return ROLE_BY_HEADING.get(heading.toLowerCase().replace(/\(.*\)|[\s_*:"'\ufeff-]/g, ''));
}
