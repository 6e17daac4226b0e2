// Dates as pages write them.

/** Gives the first date in a text: as YYYY-MM-DD where it can mean only one day, and otherwise as it is written. */
export type DateFinder = (text: string) => string | undefined;

const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|er|\.)?`;
const RELATIVE = /\b(\d+|an?) (second|minute|hour|day|week|month|year)s? ago\b/i;

const finders = new Map<string, DateFinder>();

/** It knows the months of English and of the page's language. */
export function dateFinder(tag: string): DateFinder {
  const language = /^[a-z]{2}\b/i.exec(tag)?.[0].toLowerCase() ?? 'en';
  if (!finders.has(language)) finders.set(language, finderFor(language));
  return finders.get(language)!;
}

function finderFor(language: string): DateFinder {
  const months = new Map([['sept', 9] as const, ...['en', language].flatMap(monthsOf)]);
  const month = String.raw`(?<month>${[...months.keys()].sort((a, b) => b.length - a.length).join('|')})(?!\p{L})\.?`;
  const patterns = [
    String.raw`${YEAR}\s?[-/.年년]\s?(?<month>\d\d?)\s?[-/.月월]\s?(?<day>\d\d?)`,
    String.raw`${DAY}[\s-]?(?:de |of )?${month}[\s,-]{1,2}(?:del? )?${YEAR}`,
    String.raw`${month}\s?${DAY}[\s,]{1,3}${YEAR}`,
    String.raw`(?<day>\d\d?)\. ?(?<month>\d\d?)\. ?${YEAR}`,
    String.raw`\d\d?[/-]\d\d?[/-](?:19|20)\d\d|\d\d?/\d\d?/\d\d`,
    // Without a year.
    String.raw`${DAY} ${month}`,
    String.raw`${month} ${DAY}`,
  ].map((pattern) => new RegExp(String.raw`(?<![\dA-Za-z])(?:${pattern})(?!\d)`, 'iu'));

  return (text) => {
    if (!/\d|ago/.test(text)) return undefined;
    const match = patterns.find((pattern) => pattern.test(text))?.exec(text);
    if (!match?.groups?.year) return match?.[0] ?? RELATIVE.exec(text)?.[0];
    const { year, month: named, day } = match.groups;
    return isoDate(year, months.get(named.toLowerCase()) ?? named, day) ?? match[0];
  };
}

/** Each name with its number, as it stands beside a day: Russian and Polish decline it there. */
function monthsOf(language: string): [string, number][] {
  return (['long', 'short'] as const).flatMap((month) => {
    const format = new Intl.DateTimeFormat(language, { month, day: 'numeric', timeZone: 'UTC', calendar: 'gregory' });
    return Array.from({ length: 12 }, (_, at): [string, number] => {
      const { value } = format.formatToParts(Date.UTC(2000, at, 15)).find(({ type }) => type === 'month')!;
      return [value.toLowerCase().replace(/\.$/, ''), at + 1];
    }).filter(([name]) => /^[\p{L}\p{M} ]+$/u.test(name));
  });
}

/** `02/11/2023` could be either of two days. One such as `30/10/2023` in the same column settles which. */
export function settleDates(column: (string | null)[]): (string | null)[] {
  const parts = column.map((date) => /^(\d\d?)[/-](\d\d?)[/-](\d{4})$/.exec(date ?? ''));
  const [dayFirst, monthFirst] = [1, 2].map((at) => parts.some((match) => Number(match?.[at]) > 12));
  if (dayFirst === monthFirst) return column;
  return parts.map(
    (match, at) => (match && isoDate(match[3], match[dayFirst ? 2 : 1], match[dayFirst ? 1 : 2])) ?? column[at],
  );
}

/** The day that a date of `DateFinder`'s means. Outside English, 02/11/2023 starts with the day. */
export function dayOf(date: string | undefined, language: string): string | undefined {
  if (/^\d{4}-\d\d-\d\d$/.test(date ?? '')) return date;
  const [, first, second, year] = /^(\d\d?)[/-](\d\d?)[/-](\d{4})$/.exec(date ?? '') ?? [];
  if (!year) return undefined;
  const [dayFirst, monthFirst] = [isoDate(year, second, first), isoDate(year, first, second)];
  if (!dayFirst || !monthFirst || dayFirst === monthFirst) return dayFirst ?? monthFirst;
  return /^(en(-us|-ca)?$|$)/i.test(language) ? undefined : dayFirst;
}

/** Undefined where there is no such day. */
function isoDate(...parts: (string | number)[]): string | undefined {
  const iso = parts.map((part) => String(part).padStart(2, '0')).join('-');
  return new Date(iso).toJSON()?.startsWith(iso) ? iso : undefined;
}
