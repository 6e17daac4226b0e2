import { z } from 'zod';
import { extractContent } from '@/lib/analyse/content';
import { Content } from '@/lib/schemas';
import { SEGMENT_VERSION } from '@/lib/segment/types';
import { loadSnapshot, snapshotsOfSameSite } from '@/lib/store/snapshots';
import { defineAnalysis, OfCapture } from './define';

export const content = defineAnalysis({
  kind: 'content',
  version: SEGMENT_VERSION,
  scope: 'capture',
  question: OfCapture.extend({ pictures: z.boolean().default(false) }),
  answer: Content,
  compute: async (db, { captureId, pictures }) =>
    extractContent(await loadSnapshot(db, captureId), { pictures, others: await snapshotsOfSameSite(db, captureId) }),
});
