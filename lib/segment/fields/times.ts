// When the page's text was published, and last changed.
import type { Passage } from '../content/passages';
import { dateFinder, dayOf } from '../dates';
import { closest } from '../node';
import { WORK, type FieldPage } from './page';

const META = {
  published: `article:published_time og:article:published_time og:published_time citation_publication_date citation_date
    datepublished parsely-pub-date sailthru.date dc.date.issued dcterms.issued pubdate publishdate publish-date publish_date
    published_time publication_date article:published article.published dcterms.created dc.date.created dc.date dcterms.date date`,
  modified:
    'article:modified_time ms.date og:updated_time datemodified dcterms.modified dc.date.modified last-modified lastmod',
};
const CHANGED =
  /updat|modif|edited|revised|reviewed|aktualis|geändert|mis à jour|actualiza|atualiza|aggiorna|обновл|更新|수정/i;
const FIRST_YEAR = '1800';

export interface Times {
  published: string | null;
  modified: string | null;
}

/** `opened` is the time of a thread's first post. */
export function timesOf(page: FieldPage, opened: string | undefined): Times {
  const { declared, isText, pageType, language } = page;
  // Blog software dates every page, and so gives a shop's front page the day that the shop was set up.
  const works = declared.ofType(WORK).concat(isText ? declared.ofType(/Page$/) : []);
  const claims = (properties: string[], meta: string): string[] =>
    [
      ...works.flatMap((work) => properties.flatMap((name) => declared.textsIn(work, name).slice(0, 1))),
      ...(isText ? meta.split(/\s+/) : []).flatMap((name) => declared.meta(name)),
    ].flatMap((text) => timeIn(text, language) ?? []);
  const published = claims(['datePublished', 'datePosted', 'dateCreated', 'uploadDate'], META.published);
  const modified = claims(['dateModified'], META.modified);

  const shown = isText && pageType !== 'other' ? shownTimes(page) : [];
  const [first, last] = [
    opened ?? shown.find(({ isChange }) => !isChange)?.time,
    shown.find(({ isChange }) => isChange)?.time,
  ];
  const confirmed = published.find((time) => isNear(time, first));
  // A declared time is often in UTC, and may then fall on another day than the one that readers are shown.
  if (confirmed)
    return {
      published: confirmed.startsWith(first!.slice(0, 10)) ? confirmed : first!,
      modified: modified[0] ?? last ?? null,
    };
  // A later declared date is more often that of an import, or of the site's last build.
  const isEarlier = first && first < published[0] && first > '1995' && !modified.some((time) => isNear(time, first));
  return {
    published: isEarlier ? first : (published[0] ?? first ?? (isText ? dayInAddress(page.snapshot.url) : null) ?? null),
    modified: modified[0] ?? last ?? null,
  };
}

function shownTimes({ byline, kept, passages, language }: FieldPage): { time: string; isChange: boolean }[] {
  return [...byline.top, ...byline.end].flatMap((passage) => {
    // A sentence of the text may mention any date.
    if (kept.has(passage) && passage.words.length > 12) return [];
    const time = timeShownIn(passage, language);
    if (!time) return [];
    const lead = passage.text.slice(0, passage.text.search(/\d/));
    const label = lead.length < 12 ? passages[passages.indexOf(passage) - 1]?.text : '';
    return { time, isChange: CHANGED.test(lead) || (label?.length < 20 && CHANGED.test(label)) };
  });
}

/** The day in the text, with the time of day from a `time` element or a tooltip that agrees with it. */
export function timeShownIn({ text, spans }: Passage, language: string): string | undefined {
  const day = dayOf(dateFinder(language)(text), language);
  for (const { node } of spans) {
    const marked = closest(node, 3, ({ attributes: { datetime, title } }) => datetime ?? (title && title.length < 50));
    const time = marked && timeIn(marked.attributes.datetime ?? marked.attributes.title!, language);
    if (time) return day && !time.startsWith(day) ? day : time;
  }
  return day;
}

/** As ISO 8601. The time of day is kept where it is given in that form. */
export function timeIn(text: string, language: string): string | undefined {
  const day = dayOf(dateFinder(language)(text.replace(/^(\d{4})(\d\d)(\d\d)(?!\d)/, '$1-$2-$3')), language);
  if (!day || day < FIRST_YEAR || day === '1970-01-01') return undefined;
  const [, clock, seconds = ':00', zone = ''] =
    /^\d{4}-\d\d-\d\d[T ]((?:[01]\d|2[0-3]):[0-5]\d)(:[0-5]\d)?(?:\.\d+)? ?(Z|UTC|[+-][01]\d:?[0-5]\d)?$/.exec(text) ??
    [];
  return clock ? `${day}T${clock}${seconds}${zone.replace('UTC', 'Z').replace(/(\d\d):?(\d\d)/, '$1:$2')}` : day;
}

/** Within a day, since a page may show one time zone and declare another. */
function isNear(a: string, b: string | undefined): boolean {
  return b !== undefined && Math.abs(Date.parse(a.slice(0, 10)) - Date.parse(b.slice(0, 10))) <= 86_400_000;
}

function dayInAddress(url: string): string | undefined {
  const [, year, month, day] = /\/(20\d\d|199\d)[/-](\d\d)[/-](\d\d)[/-]./.exec(url) ?? [];
  return year && timeIn(`${year}-${month}-${day}`, '');
}
