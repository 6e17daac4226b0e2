// What the analyses of a site share.
import { groupByTemplate, TEMPLATE_KEYS } from '@/lib/analyse';
import type { Db } from '@/lib/db';
import { parseRobots } from '@/lib/egress';
import type { Device } from '@/lib/render-request';
import type { Comparison, Template } from '@/lib/schemas';
import { compareCaptures } from '@/lib/segment';
import { isWebUrl, located, mainOriginOf, type SiteCapture } from '@/lib/site/captures';
import { Site } from '@/lib/site/check/site';
import { withoutPassing } from '@/lib/site/facts/passing';
import { templatesOf } from '@/lib/site/report/templates';
import { withDescriptors } from '@/lib/store/descriptors';
import { loadFacts } from '@/lib/store/facts';
import { answersOf } from '@/lib/store/runs';
import { loadSnapshot } from '@/lib/store/snapshots';

/** What is forbidden to Pagekin could not be captured, and Google's is the group that matters for search. */
const AGENTS = ['Pagekin', 'Googlebot'];

export async function templatesAmong(db: Db, distinct: SiteCapture[]): Promise<Template[]> {
  // A sample's pages are grouped by their markup, as the rest of their template is.
  const byId = new Map(distinct.map((capture) => [capture.markup?.id ?? capture.id, capture]));
  const items = [...byId].map(([id, { url, finalUrl, groupPin }]) => ({
    id,
    url: finalUrl || (isWebUrl(url) ? url : null),
    pin: groupPin,
  }));
  return templatesOf(groupByTemplate(await withDescriptors(db, items, TEMPLATE_KEYS)), byId);
}

interface Parts {
  device: Device;
  ignore: string[];
  captures: SiteCapture[];
  templates: Template[];
  /** The captures that say where links led. A later list wins. The default is `captures`. */
  linked?: SiteCapture[][];
}

export async function siteOfCaptures(
  db: Db,
  { device, ignore, captures, templates, linked = [captures] }: Parts,
): Promise<Site> {
  const origin = mainOriginOf(captures);
  const runIds = linked.flatMap((some) => [...new Set(some.flatMap(({ importId }) => importId ?? []))].sort());
  const { links, robotsTxt } = await answersOf(db, runIds);
  const rules = origin && robotsTxt !== null ? AGENTS.map((agent) => parseRobots(origin, robotsTxt, agent)) : null;
  return new Site({
    origin,
    device,
    captures: located(captures, origin),
    templates,
    linked: located(linked.flat(), origin),
    links,
    forbids:
      rules &&
      ((path) => robotsTxt !== '' && path.startsWith('/') && rules.some(({ forbids }) => forbids(origin + path))),
    read: (ids) => loadFacts(db, ids, ignore),
  });
}

export function lastEnded(captures: SiteCapture[]): string | null {
  const last = captures.reduce((latest, { finishedAt }) => Math.max(latest, finishedAt.getTime()), 0);
  return last > 0 ? new Date(last).toISOString() : null;
}

export async function selectorsOf(db: Db, corpusIds: string[]): Promise<string[]> {
  const corpora = await db.corpus.findMany({ where: { id: { in: corpusIds } }, select: { ignore: true } });
  return [...new Set(corpora.flatMap(({ ignore }) => ignore))];
}

/** Two captures block by block, without what comes and goes. */
export async function compareBlocks(db: Db, beforeId: string, afterId: string, ignore: string[]): Promise<Comparison> {
  const [before, after] = [await loadSnapshot(db, beforeId), await loadSnapshot(db, afterId)].map(
    (snapshot) => withoutPassing(snapshot, ignore).snapshot,
  );
  return compareCaptures(before, after);
}
