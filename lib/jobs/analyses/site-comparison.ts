import { z } from 'zod';
import { digest } from '@/lib/db';
import { ComparedPages, CompareWith, Id } from '@/lib/schemas';
import { mainOriginOf, type SiteCapture } from '@/lib/site/captures';
import type { Site } from '@/lib/site/check/site';
import { compareStates } from '@/lib/site/compare';
import type { States } from '@/lib/site/compare/pairs';
import { FACTS_VERSION } from '@/lib/site/facts';
import { sortCaptures } from '@/lib/site/report/problems';
import { pairStates } from '@/lib/store/site-states';
import { defineAnalysis, OfCorpus } from './define';
import { lastEnded, selectorsOf, siteOfCaptures, templatesAmong } from './sites';

export const siteComparison = defineAnalysis({
  kind: 'site-comparison',
  version: `2.${FACTS_VERSION}`,
  scope: 'corpus',
  question: OfCorpus.extend({
    withId: Id.optional(),
    checksId: Id.optional(),
    ...CompareWith.omit({ with: true }).shape,
  }),
  answer: ComparedPages.extend({
    digest: z.string(),
    /** By path and then by cause, what an approval waives. */
    keys: z.record(z.string(), z.record(z.string(), z.array(z.string()))),
  }),
  async compute(db, question) {
    const { corpusId, withId = null } = question;
    const { device, devices, original, before, after, checks, ...paired } = await pairStates(db, question);
    const ignore = await selectorsOf(db, [corpusId, withId ?? corpusId]);
    const siteOf = async (captures: SiteCapture[], linked: SiteCapture[][]): Promise<Site> => {
      const templates = await templatesAmong(db, sortCaptures(captures, mainOriginOf(captures)).distinct);
      return siteOfCaptures(db, { device, ignore, captures, templates, linked });
    };
    // Approving that a page is gone does not approve the links to it, so what links led to at first still counts.
    const [oldSite, site] = [await siteOf(before, [before, original]), await siteOf(after, [checks, after])];
    const forbidden = paired.unvisited.filter(({ path }) => site.forbids?.(path) && !oldSite.forbids?.(path));
    const pairs = [...paired.pairs, ...forbidden];
    const approvals = await db.approval.findMany({ where: { corpusId, withId, device }, select: { waived: true } });
    const waived = new Set(approvals.flatMap((approval) => approval.waived));
    return {
      ...(await compareStates({ oldSite, site, pairs, ignore, waived })),
      device,
      devices,
      beforeAt: lastEnded(before),
      afterAt: lastEnded(after),
      notCompared: paired.unmatched + paired.unvisited.length - forbidden.length,
      unchecked: pairs.filter((pair) => !pair.after && !site.forbids?.(pair.path)).length,
      digest: digestOf({ after, checks }),
    };
  },
});

export function digestOf({ after, checks }: Pick<States, 'after' | 'checks'>): string {
  return digest(
    [...after, ...checks]
      .map(({ id, outcome }) => id + outcome)
      .sort()
      .join(),
  );
}
