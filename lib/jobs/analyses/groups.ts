import { z } from 'zod';
import { groupByTemplate, TEMPLATE_KEYS } from '@/lib/analyse';
import { Count, GroupFilter, Id, MAX_PAGES_PER_CHANGE } from '@/lib/schemas';
import { withDescriptors } from '@/lib/store/descriptors';
import { defineAnalysis, OfCorpus } from './define';

export const groups = defineAnalysis({
  kind: 'groups',
  version: 3,
  scope: 'corpus',
  question: OfCorpus.extend({ ...GroupFilter.shape, groupsVersion: Count }),
  answer: z.object({
    labelledToo: z.boolean(),
    leftOut: Count,
    groups: z.array(
      z.object({ pages: z.array(Id), urlPattern: z.string(), urlPatterns: z.array(z.string()), adjusted: z.boolean() }),
    ),
  }),
  async compute(db, { corpusId, site, all }) {
    const rendered = { corpusId, site, status: 'ok', deletedAt: null } as const;
    const labelledToo = all === true || (await db.page.count({ where: { ...rendered, categoryId: null } })) === 0;
    const where = labelledToo ? rendered : { ...rendered, categoryId: null };
    const select = { id: true, url: true, coverId: true, groupPin: true };
    const pages = await db.page.findMany({ where, select, orderBy: { id: 'asc' }, take: MAX_PAGES_PER_CHANGE });
    const items = await withDescriptors(
      db,
      pages.map(({ id, url, coverId, groupPin }) => ({ id: coverId!, page: id, url, pin: groupPin })),
      TEMPLATE_KEYS,
    );
    const found = groupByTemplate(items.map(({ page, ...rest }) => ({ ...rest, id: page })));
    return {
      labelledToo,
      leftOut: Math.max(0, (await db.page.count({ where })) - pages.length),
      groups: found.map(({ ids, pinned, ...patterns }) => ({ pages: ids, ...patterns, adjusted: pinned })),
    };
  },
});
