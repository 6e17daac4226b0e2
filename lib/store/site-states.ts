// Chooses the two states of a site that a comparison reads, and pairs their pages.
import type { Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { pathOf } from '@/lib/formats/urls';
import type { Device } from '@/lib/render-request';
import type { CompareWith } from '@/lib/schemas';
import { isWebUrl, mainOriginOf, type SiteCapture } from '@/lib/site/captures';
import { pairsOf, type Pair, type States } from '@/lib/site/compare/pairs';
import { latestFrontier } from './crawls';
import { pageKeyOf } from './page-status';
import { devicesOf, hasWholeRun, reruns, runCaptures, siteCaptures } from './site-pages';

export interface Compared extends Omit<CompareWith, 'with'> {
  corpusId: string;
  withId?: string;
  /** The list that asked the newer site for the paths that its corpus lacks. */
  checksId?: string;
}

export interface Paired extends States {
  device: Device;
  devices: Device[];
  /** `before` as it was until someone approved a change. */
  original: SiteCapture[];
  pairs: Pair[];
  /** The pages of the older state that have not been captured since. */
  unvisited: Pair[];
  /** How many pages only the newer state has captured, though the older knew of them. */
  unmatched: number;
}

/** These say that the site was never asked, or would not say. */
const NO_ANSWER: SiteCapture['outcome'][] = [
  'refused',
  'robots',
  'unknown-host',
  'unreachable',
  'timeout',
  'rate-limited',
  'sign-in',
  'error',
];

export async function pairStates(
  tx: Tx,
  { corpusId, withId, checksId, baseline, device: chosen }: Compared,
): Promise<Paired> {
  const devices = await comparableDevices(tx, corpusId, withId);
  const device = chosen ?? devices.at(0) ?? (await devicesOf(tx, withId ?? corpusId)).at(0)?.device ?? 'desktop';
  const { original, after, since } = withId
    ? {
        original: await siteCaptures(tx, corpusId, device),
        after: await siteCaptures(tx, withId, device),
        since: undefined,
      }
    : await ownStates(tx, corpusId, device, baseline === 'previous');
  if (withId && (original.length === 0 || after.length === 0)) {
    const message = `Both corpora need pages that were rendered for the ${device === 'mobile' ? 'phone' : 'desktop'}. Captures on two devices are never compared.`;
    throw new UserError('invalid', message);
  }
  // Only a check tells that a path redirects to one that robots.txt forbids.
  const checks = checksId
    ? (await runCaptures(tx, checksId)).filter(({ outcome }) => outcome === 'robots' || !NO_ANSWER.includes(outcome))
    : [];

  // A page that only the newer state has is not new if the older knew of it, and ran out of budget or failed to load it.
  const oldOrigin = mainOriginOf(original);
  const keyOf = (path: string): string =>
    isWebUrl(`${oldOrigin}${path}`) ? pageKeyOf({ url: oldOrigin + path, source: null }) : '';
  const keys = after.flatMap(({ url }) => (isWebUrl(url) ? keyOf(pathOf(url)) : []));
  const known = new Set([
    ...(await unrenderedAmong(tx, await latestFrontier(tx, corpusId, device, since), keys)),
    ...original.filter(({ outcome }) => NO_ANSWER.includes(outcome)).map(({ key }) => key),
  ]);

  const older = new Map(original.map((capture) => [capture.pageId, capture]));
  if (!withId && baseline !== 'previous') {
    // Such a page's first good capture stands in for the one that the baseline lacks.
    const newest = new Set(after.map(({ id }) => id));
    for (const first of since && known.size > 0
      ? await siteCaptures(tx, corpusId, device, { from: since, first: true })
      : [])
      if (known.has(first.key) && !newest.has(first.id)) older.set(first.pageId, first);
    for (const approved of await siteCaptures(tx, corpusId, device, { approved: true }))
      if (approved.id > (older.get(approved.pageId)?.id ?? '') || newest.has(approved.id))
        older.set(approved.pageId, approved);
  }
  const before = [...older.values()];
  const all = pairsOf({ before, after, checks });
  const unvisited = withId ? [] : all.filter((pair) => !pair.after);
  const pairs = all.filter((pair) =>
    pair.before ? pair.after || withId : Boolean(withId ?? since) && !known.has(keyOf(pair.path)),
  );
  return {
    device,
    devices,
    original,
    before,
    after,
    checks,
    pairs,
    unvisited,
    unmatched: all.length - pairs.length - unvisited.length,
  };
}

/** `since` is the run that the newer state starts with. Without one, pages were captured again only singly. */
async function ownStates(
  tx: Tx,
  corpusId: string,
  device: Device,
  previous: boolean,
): Promise<{ original: SiteCapture[]; after: SiteCapture[]; since?: string }> {
  const runs = await reruns(tx, corpusId, device);
  const whole = runs.filter(({ kind }) => kind !== 'import');
  // A corpus of archives is only ever imported into, and has no baseline but its captures before the last.
  const stays = !previous && (whole.length > 0 || (await hasWholeRun(tx, corpusId, device)));
  const since = (stays ? whole.find(({ followsWholeRun }) => followsWholeRun) : (whole.at(-1) ?? runs.at(-1)))?.id;
  const original = await siteCaptures(
    tx,
    corpusId,
    device,
    stays ? { until: since, baseline: true } : since ? { until: since } : { previous: true },
  );
  const older = new Set(original.map(({ id }) => id));
  const after = (await siteCaptures(tx, corpusId, device, { from: since })).filter(({ id }) => !older.has(id));
  return { original, after, since };
}

/** Those that both states have captures for. The last used comes first. */
async function comparableDevices(tx: Tx, corpusId: string, withId: string | undefined): Promise<Device[]> {
  const older = await devicesOf(tx, corpusId);
  const devices: Device[] = [];
  for (const { device } of withId ? await devicesOf(tx, withId) : older) {
    if (withId ? older.some((own) => own.device === device) : (await reruns(tx, corpusId, device)).length > 0)
      devices.push(device);
  }
  return devices;
}

/** Those of the keys that a crawl saw and did not render. */
async function unrenderedAmong(tx: Tx, crawlId: string, keys: string[]): Promise<string[]> {
  const rows = await tx.$queryRaw<{ key: string }[]>`
    SELECT key FROM "CrawlUrl" WHERE "crawlId" = ${crawlId} AND "captureId" IS NULL AND key IN (SELECT unnest(${keys}::text[]))`;
  return rows.map(({ key }) => key);
}
