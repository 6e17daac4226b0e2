import type { Actor } from '@/lib/auth/actor';
import type { Db } from '@/lib/db';
import { changes } from '@/lib/jobs/analyses/changes';
import { groups } from '@/lib/jobs/analyses/groups';
import { health, type Seen } from '@/lib/jobs/analyses/health';
import type { Analysed, CategoryTag, ChangedPage, GroupFilter, Groups, Health } from '@/lib/schemas';
import { tagsByLabel } from '@/lib/store/categories';
import { keepersOf } from '@/lib/store/duplicates';
import { pagesById } from '@/lib/store/page-view';
import { ask } from './ask';
import { findingsOfGroup, type Member } from './group-findings';
import { corpusSeenBy } from '../visibility';

const EXAMPLES_PER_GROUP = 4;
/** Groups past this many are small, and come without examples. */
const GROUPS_WITH_EXAMPLES = 200;

type Group = Groups['groups'][number];

/** Pages that share a template, largest group first. */
export async function getGroups(
  db: Db,
  actor: Actor,
  corpus: string,
  { site, all }: GroupFilter,
  waitSecs: number,
): Promise<Analysed<Groups>> {
  const { id: corpusId, revision, groupsVersion } = await corpusSeenBy(db, actor, corpus);
  return ask(
    db,
    groups,
    { corpusId, site, all, groupsVersion },
    { revision, waitSecs },
    async ({ groups: found, ...rest }) => {
      const rows = await db.$queryRaw<(Group['pages'][number] & Member)[]>`
      SELECT page.id, "labelVersion" AS version, page.name AS url, "categoryId", cover."pageType", "pageTypeUnsure", notes
      FROM "Page" AS page JOIN "Capture" AS cover ON cover.id = "coverId"
      WHERE page.id = ANY(${found.flatMap(({ pages }) => pages)}::text[]) AND "deletedAt" IS NULL AND status = 'ok'
        AND (${rest.labelledToo} OR "categoryId" IS NULL)`;
      const members = new Map(rows.map((row) => [row.id, row]));
      const left = found
        .map(({ pages, ...about }) => ({ ...about, pages: pages.flatMap((id) => members.get(id) ?? []) }))
        .filter(({ pages }) => pages.length > 0);
      const firstIds = left.map(({ pages }) => pages.slice(0, EXAMPLES_PER_GROUP).map(({ id }) => id));
      const examples = await pagesById(db, firstIds.slice(0, GROUPS_WITH_EXAMPLES).flat());
      const tags = await tagsByLabel(db, corpusId);
      return {
        ...rest,
        groups: left.map(({ urlPattern, pages, ...about }, index) => ({
          size: pages.length,
          urlPattern,
          pages: pages.map(({ id, version, url, categoryId }) => ({ id, version, url, categoryId })),
          labels: labelsAmong(pages, tags),
          examples: firstIds[index].flatMap((id) => examples.get(id) ?? []),
          ...findingsOfGroup(pages),
          ...about,
        })),
        groupsVersion,
      };
    },
  );
}

/** A finding disappears as soon as someone deals with it, without waiting for a worker to examine the corpus again. */
export async function getHealth(db: Db, actor: Actor, corpus: string, waitSecs: number): Promise<Analysed<Health>> {
  const { id: corpusId, labelRevision } = await corpusSeenBy(db, actor, corpus);
  return ask(db, health, { corpusId }, { revision: labelRevision, waitSecs }, async (found) => {
    const tags = await tagsByLabel(db, corpusId);
    const doubted = await pagesById(
      db,
      [...found.suspects, ...found.outliers].map(({ page }) => page),
      { confirmed: false },
    );
    const twins = await pagesById(
      db,
      found.duplicates.flatMap(({ pages }) => pages),
    );
    const sets = found.duplicates
      .map(({ pages, similarity }) => ({ pages: pages.flatMap((id) => twins.get(id) ?? []), similarity }))
      .filter(({ pages }) => pages.length > 1);
    const keepers = await keepersOf(
      db,
      sets.map(({ pages }) => pages.map(({ id }) => id)),
    );
    const stands = ({ page, label }: Seen): boolean =>
      doubted.get(page)?.labelledBy === 'person' && doubted.get(page)!.category!.id === tags.get(label)?.id;
    return {
      examples: found.examples,
      suspects: found.suspects
        .filter((suspect) => stands(suspect) && tags.has(suspect.suggested))
        .map(({ page, suggested, confidence }) => ({
          page: doubted.get(page)!,
          suggested: tags.get(suggested)!,
          confidence,
        })),
      duplicates: sets.filter((_, index) => keepers[index] === null),
      outliers: found.outliers.filter(stands).map(({ page, similarity }) => ({ page: doubted.get(page)!, similarity })),
      thin: found.thin.flatMap(({ label, ...rest }) =>
        tags.has(label) ? { category: tags.get(label)!, ...rest } : [],
      ),
    };
  });
}

/** The pages of the site's comparison, by how much has changed. */
export async function getChanges(
  db: Db,
  actor: Actor,
  corpus: string,
  waitSecs: number,
): Promise<Analysed<ChangedPage[]>> {
  const { id: corpusId, revision } = await corpusSeenBy(db, actor, corpus);
  return ask(db, changes, { corpusId }, { revision, waitSecs }, async (ranked) => {
    const pages = await pagesById(
      db,
      ranked.map(({ page }) => page),
    );
    return ranked.flatMap((change) => (pages.has(change.page) ? { ...change, page: pages.get(change.page)! } : []));
  });
}

function labelsAmong(pages: Group['pages'], tags: Map<string, CategoryTag>): Group['labels'] {
  const counts = new Map<string | null, number>();
  for (const { categoryId } of pages) counts.set(categoryId, (counts.get(categoryId) ?? 0) + 1);
  return [...counts]
    .flatMap(([id, count]) => (id && tags.has(id) ? { category: tags.get(id)!, pages: count } : []))
    .sort((a, b) => b.pages - a.pages);
}
