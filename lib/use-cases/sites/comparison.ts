import { need, type Actor } from '@/lib/auth/actor';
import type { Db, Rows } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { siteComparison } from '@/lib/jobs/analyses/site-comparison';
import { choicesIn, RenderRequest } from '@/lib/render-request';
import {
  LIST_KINDS,
  type Analysed,
  type CompareWith,
  type Import,
  type NewChecks,
  type SiteComparison,
} from '@/lib/schemas';
import { mainOriginOf } from '@/lib/site/captures';
import { CHECKS_LINKS } from '@/lib/store/runs';
import { pairStates, type Compared } from '@/lib/store/site-states';
import { ask } from '../analyses/ask';
import { startReading } from '../imports/start';
import { corpusSeenBy, importsSeenBy } from '../visibility';

export async function compareSites(
  db: Db,
  actor: Actor,
  corpus: string,
  other: CompareWith,
  waitSecs: number,
): Promise<Analysed<SiteComparison>> {
  const { answer } = await askComparison(db, actor, corpus, other, waitSecs);
  if (!answer.result) return answer;
  const { keys: _, ...result } = answer.result;
  return { ...answer, result };
}

/** Its answer also has what an approval needs. */
export async function askComparison(
  db: Db,
  actor: Actor,
  corpus: string,
  other: CompareWith,
  waitSecs: number,
): Promise<{
  question: Compared;
  answer: Analysed<SiteComparison & { keys: Record<string, Record<string, string[]>> }>;
}> {
  need(actor, 'viewer');
  const [older, newer] = await findBoth(db, actor, corpus, other);
  if (newer && other.baseline)
    throw new UserError('invalid', 'Two corpora are compared by their newest captures, so give no baseline.');
  const checks = newer && (await lastChecks(db, actor, older.id, newer.id));
  const baseline = newer ? undefined : (other.baseline ?? 'approved');
  const question = { corpusId: older.id, withId: newer?.id, checksId: checks?.id, device: other.device, baseline };
  // Each of these only ever rises, so their sum does with any change.
  const revision = older.revision + (newer?.revision ?? 0) + (checks?.answered ?? 0);
  const named = ({ id, name }: Rows.Corpus): SiteComparison['corpus'] => ({ id, name });
  const answer = await ask(db, siteComparison, question, { revision, waitSecs }, (pages) => ({
    corpus: named(older),
    with: newer ? named(newer) : null,
    baseline: baseline ?? null,
    ...pages,
  }));
  return { question, answer };
}

/**
 * Asks the newer site for the paths that only the older corpus has, as a list. Only the site can say whether each is gone,
 * redirects, or was merely not reached. Null where there is no such path, or the newer pages are saved files.
 */
export async function checkMissingPaths(
  db: Db,
  actor: Actor,
  corpus: string,
  { with: withRef, access, ignoreRobots, ...choices }: NewChecks,
): Promise<Import | null> {
  need(actor, 'curator');
  const [older, newer] = await findBoth(db, actor, corpus, { with: withRef });
  if (!newer) return null;
  const { pairs, after, device } = await pairStates(db, {
    corpusId: older.id,
    withId: newer.id,
    device: choices.device,
  });
  const paths = pairs.filter((pair) => !pair.after && pair.path.startsWith('/')).map(({ path }) => path);
  const last = await db.capture.findFirst({
    where: { page: { corpusId: newer.id }, source: null },
    orderBy: { id: 'desc' },
  });
  if (paths.length === 0 || !last) return null;

  const origin = mainOriginOf(after)!;
  const request = RenderRequest.parse(last.request);
  const options = {
    ...choicesIn(request),
    ...choicesIn(choices),
    device,
    ignoreRobots: ignoreRobots ?? !request.honourRobots,
    accessId: request.accessId,
    baseUrl: origin,
    passwordId: request.passwordId,
    checks: { corpusId: older.id, withId: newer.id },
  };
  const list = { kind: 'checks', name: `Paths of “${older.name}” on ${origin}`, options, access } as const;
  return startReading(db, actor, list, paths.map((path) => JSON.stringify({ url: origin + path })).join('\n'));
}

/** How many pages a comparison still waits for. Work that has not counted its pages yet counts as one. */
export async function countUnrendered(db: Db, actor: Actor, corpusId: string, withId?: string): Promise<number> {
  need(actor, 'viewer');
  const corpora = { in: [corpusId, withId ?? corpusId] };
  const checks = withId ? await lastChecks(db, actor, corpusId, withId) : null;
  const imports = { OR: [{ id: checks?.id ?? '' }, { corpusId: corpora, kind: { notIn: LIST_KINDS } }] };
  const underWay = await db.import.count({
    where: {
      AND: [
        imports,
        {
          OR: [
            { state: { in: ['reading', 'adding'] } },
            CHECKS_LINKS,
            { crawl: { state: { in: ['opening', 'crawling'] } } },
          ],
        },
      ],
    },
  });
  const captures = await db.capture.count({
    where: { outcome: null, OR: [{ importId: checks?.id ?? '' }, { page: { corpusId: corpora, deletedAt: null } }] },
  });
  return Math.max(captures, Math.min(1, underWay));
}

async function findBoth(
  db: Db,
  actor: Actor,
  corpus: string,
  { with: other }: CompareWith,
): Promise<[Rows.Corpus, Rows.Corpus | undefined]> {
  const [older, newer] = [
    await corpusSeenBy(db, actor, corpus),
    other === undefined ? undefined : await corpusSeenBy(db, actor, other),
  ];
  if (older.id === newer?.id)
    throw new UserError(
      'invalid',
      'These are the same corpus. To compare it with its own earlier captures, name it only once.',
    );
  return [older, newer];
}

/** Checks from before the newer corpus's last import may no longer be true, and are passed over. */
async function lastChecks(
  db: Db,
  actor: Actor,
  corpusId: string,
  withId: string,
): Promise<Pick<Rows.Import, 'id' | 'answered'> | null> {
  const lastImport = await db.import.findFirst({
    where: { corpusId: withId, kind: { notIn: LIST_KINDS } },
    orderBy: { id: 'desc' },
    select: { id: true },
  });
  const isShared = (await db.corpus.count({ where: { id: withId, curatorsOnly: false } })) > 0;
  return db.import.findFirst({
    where: {
      id: { gt: lastImport?.id },
      kind: 'checks',
      ...(isShared ? {} : await importsSeenBy(db, actor)),
      options: { path: ['checks'], equals: { corpusId, withId } },
    },
    orderBy: { id: 'desc' },
    select: { id: true, answered: true },
  });
}
