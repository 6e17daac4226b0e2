import { DUPLICATE_KEYS, MARKUP_KEYS, nearDuplicates } from '@/lib/analyse';
import type { Db } from '@/lib/db';
import { Device } from '@/lib/render-request';
import {
  Count,
  MAX_CRAWL_PAGES,
  SiteFindings,
  SitePage,
  type LinkedPage,
  type PageFindings,
  type Template,
} from '@/lib/schemas';
import { SEGMENT_VERSION } from '@/lib/segment/types';
import { located, mainOriginOf, type SiteCapture } from '@/lib/site/captures';
import { checkSite } from '@/lib/site/check/alone';
import { FACTS_VERSION } from '@/lib/site/facts';
import { componentsOf, pagesToCompare } from '@/lib/site/report/components';
import { sortCaptures } from '@/lib/site/report/problems';
import { sampleOf } from '@/lib/site/report/sample';
import { outlineOf, pageTypesOf } from '@/lib/site/report/templates';
import { isRendered } from '@/lib/snapshot';
import { latestCrawl, latestFrontier } from '@/lib/store/crawls';
import { withDescriptors } from '@/lib/store/descriptors';
import { devicesOf, siteCaptures } from '@/lib/store/site-pages';
import { loadSnapshot } from '@/lib/store/snapshots';
import { defineAnalysis, OfCorpus } from './define';
import { lastEnded, selectorsOf, siteOfCaptures, templatesAmong } from './sites';

const TEMPLATES_WITH_BLOCKS = 40;
/** How many other templates' pages show which blocks the whole site shares. */
const PAGES_FOR_SHARED_BLOCKS = 5;
const SHOWN_LINKS = 10;

export const siteReport = defineAnalysis({
  kind: 'site-report',
  version: `4.${SEGMENT_VERSION}.${FACTS_VERSION}`,
  scope: 'corpus',
  question: OfCorpus.extend({ groupsVersion: Count, device: Device.optional() }),
  answer: SiteFindings,
  async compute(db, { corpusId, device: chosen }) {
    const devices = (await devicesOf(db, corpusId)).sort((a, b) => b.pages - a.pages).map((own) => own.device);
    const device = chosen ?? (await latestCrawl(db, corpusId))?.options.device ?? devices.at(0) ?? 'desktop';
    const captures = await siteCaptures(db, corpusId, device, {}, MAX_CRAWL_PAGES);
    const origin = mainOriginOf(captures);
    const { distinct, ...problems } = sortCaptures(captures, origin);
    const byId = new Map(captures.map((capture) => [capture.id, capture]));

    const templates = await templatesAmong(db, distinct);
    const captureIds = new Map(distinct.map(({ pageId, id }) => [pageId, id]));
    const members = templates.map(({ pages }) => pages.map((page) => captureIds.get(page)!));
    await addBlocks(
      db,
      templates,
      members.map(([first]) => first),
    );
    const templateOf = new Map(templates.flatMap(({ id, pages }) => pages.map((page) => [page, id])));

    // A short page may look a little like an error. It is believed only if it was rendered, and is among other errors.
    const soft404s = problems.soft404s.filter(
      ({ pageId, pageTypeUnsure, rendered }) =>
        !pageTypeUnsure || (rendered && templates[(templateOf.get(pageId) ?? 0) - 1]?.pageType === 'error'),
    );
    const errors = new Set(soft404s.map(({ id }) => id));
    const duplicates = await duplicatesAmong(
      db,
      distinct.filter(({ id }) => !errors.has(id)),
    );
    const twins = duplicates.flatMap(({ ids }) => ids.map((id) => byId.get(id)!));
    const linked = await linksTo(db, await latestFrontier(db, corpusId, device), [
      ...Object.values(problems).flat(),
      ...twins,
    ]);
    const copies = new Set([...errors, ...duplicates.flatMap(({ ids }) => ids.slice(1))]);
    const compared = [];
    // Components are known by where they stand, which markup does not tell.
    const rendered = members.map((ids) => ids.filter((id) => byId.get(id)!.rendered)).filter((ids) => ids.length > 0);
    for (const id of pagesToCompare(rendered, copies))
      compared.push({ id: byId.get(id)!.pageId, snapshot: await loadSnapshot(db, id) });
    const pages = await db.page.count({ where: { corpusId, deletedAt: null } });
    const ignore = await selectorsOf(db, [corpusId]);
    const site = await siteOfCaptures(db, { device, ignore, captures, templates });
    const { pages: findings, ...summary } = await checkSite(
      site,
      located(captures, origin),
      new Set(captureIds.values()),
      ignore,
    );
    return {
      ...summary,
      origin,
      device,
      devices,
      capturedAt: lastEnded(captures),
      pages: captures.map((capture, at) => toSitePage(capture, templateOf.get(capture.pageId) ?? null, findings[at])),
      leftOut: Math.max(0, pages - MAX_CRAWL_PAGES),
      pageTypes: pageTypesOf(distinct),
      templates,
      broken: problems.broken.map(linked),
      soft404s: soft404s.map(linked),
      redirects: problems.redirects.map(linked),
      unchecked: problems.unchecked.map(linked),
      duplicates: duplicates.map(({ ids, similarity }) => ({
        pages: ids.map((id) => linked(byId.get(id)!)),
        similarity,
      })),
      sample: sampleOf(distinct, templates, origin),
      components: componentsOf(compared),
      comparedPages: compared.length,
    };
  },
});

/** Pages are compared by their markup where it was read, and otherwise as rendered. */
async function duplicatesAmong(db: Db, captures: SiteCapture[]): Promise<ReturnType<typeof nearDuplicates>> {
  const read = captures.flatMap(({ id, rendered, markup }) =>
    !rendered || markup ? { id: markup?.id ?? id, own: id } : [],
  );
  const markupKeys = MARKUP_KEYS.filter(({ kind }) => DUPLICATE_KEYS.some((key) => key.kind === kind));
  const rendered = captures.filter((one) => one.rendered && !one.markup);
  return [
    ...nearDuplicates(
      (await withDescriptors(db, read, markupKeys)).map(({ own, descriptors }) => ({ id: own, descriptors })),
    ),
    ...nearDuplicates(await withDescriptors(db, rendered, DUPLICATE_KEYS)),
  ];
}

async function addBlocks(db: Db, templates: Template[], representatives: string[]): Promise<void> {
  const references = await Promise.all(
    representatives.slice(0, PAGES_FOR_SHARED_BLOCKS + 1).map((id) => loadSnapshot(db, id)),
  );
  for (const [at, template] of templates.slice(0, TEMPLATES_WITH_BLOCKS).entries()) {
    const others = references.filter((_, index) => index !== at).slice(0, PAGES_FOR_SHARED_BLOCKS);
    const snapshot = references[at] ?? (await loadSnapshot(db, representatives[at]));
    if (isRendered(snapshot)) template.blocks = outlineOf(snapshot, others);
  }
}

/** Links are known only from a crawl. */
async function linksTo(db: Db, crawlId: string, targets: SiteCapture[]): Promise<(capture: SiteCapture) => LinkedPage> {
  const rows = await db.$queryRaw<(Omit<LinkedPage, 'page'> & { target: string })[]>`
    SELECT target, count(*)::int AS links, (array_agg(url ORDER BY depth, priority, url))[1:${SHOWN_LINKS}::int] AS "linkedFrom"
    FROM "CrawlUrl", unnest(links) AS target
    WHERE "crawlId" = ${crawlId} AND state = 'visited' AND target <> key
      AND target IN (SELECT unnest(${targets.map(({ key }) => key)}::text[]))
    GROUP BY target`;
  const byKey = new Map(rows.map(({ target, ...links }) => [target, links]));
  return ({ pageId, key }) => ({ page: pageId, links: 0, linkedFrom: [], ...byKey.get(key) });
}

function toSitePage(capture: SiteCapture, template: number | null, findings: PageFindings): SitePage {
  const { pageId, httpStatus, finalUrl } = capture;
  return SitePage.parse({
    ...capture,
    id: pageId,
    status: httpStatus,
    finalUrl: finalUrl || null,
    template,
    ...findings,
  });
}
