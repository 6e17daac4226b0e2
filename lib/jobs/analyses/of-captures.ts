// The analyses that show one capture, or set it against another or against a typical page.
import { z } from 'zod';
import {
  colourAnglogramsOf,
  histogramsOf,
  keyOf,
  PAGE_TYPE_MODEL_IDS,
  triangulationsOf,
  typicalHistograms,
} from '@/lib/analyse';
import { extractContent, extractRecords } from '@/lib/analyse/content';
import {
  Block,
  ColourAnglograms,
  Comparison,
  Content,
  Grid,
  Histograms,
  Id,
  PageRecord,
  PageTypeName,
  SegmentOptions,
  Triangulations,
  Zone,
} from '@/lib/schemas';
import { markTemplate, segment, sliceIntoZones } from '@/lib/segment';
import { SEGMENT_VERSION } from '@/lib/segment/types';
import { found } from '@/lib/store/lookup';
import { decodeScreenshot } from '@/lib/store/pixels';
import { loadSnapshot, snapshotsOfSameSite } from '@/lib/store/snapshots';
import { defineAnalysis, OfCapture } from './define';
import { compareBlocks } from './sites';

const EXTRACTION_VERSION = [SEGMENT_VERSION, ...Object.values(PAGE_TYPE_MODEL_IDS)].join('.');

export const histograms = defineAnalysis({
  kind: 'histograms',
  version: 1,
  scope: 'capture',
  question: OfCapture.extend({ grid: Grid }),
  answer: Histograms,
  compute: async (db, { captureId, grid }) => histogramsOf(await loadSnapshot(db, captureId), grid),
});

/** These come with the model's weights, which only a worker loads. */
export const typical = defineAnalysis({
  kind: 'typical',
  version: PAGE_TYPE_MODEL_IDS.rendered,
  scope: 'capture',
  question: z.object({ name: PageTypeName }),
  answer: Histograms,
  compute: async (_db, { name }) => typicalHistograms(name),
});

export const triangles = defineAnalysis({
  kind: 'triangles',
  version: 1,
  scope: 'capture',
  question: OfCapture.extend({ grid: Grid }),
  answer: Triangulations,
  compute: async (db, { captureId, grid }) => triangulationsOf(await loadSnapshot(db, captureId), grid),
});

export const colours = defineAnalysis({
  kind: 'colours',
  version: keyOf('colour').version,
  scope: 'capture',
  question: OfCapture,
  answer: ColourAnglograms,
  async compute(db, { captureId }) {
    const screenshot = found(await db.screenshot.findUnique({ where: { captureId } }), 'screenshot');
    return colourAnglogramsOf(await decodeScreenshot(screenshot));
  },
});

export const blocks = defineAnalysis({
  kind: 'blocks',
  version: SEGMENT_VERSION,
  scope: 'capture',
  question: OfCapture.extend(SegmentOptions.shape),
  answer: z.array(Block),
  readsSite: true,
  async compute(db, { captureId, ...options }) {
    const snapshot = await loadSnapshot(db, captureId);
    const cut = segment(snapshot, options);
    const shared = markTemplate(snapshot, cut, await snapshotsOfSameSite(db, captureId));
    return cut.map((block, index) => ({ ...block, template: shared[index] }));
  },
});

export const zones = defineAnalysis({
  kind: 'zones',
  version: SEGMENT_VERSION,
  scope: 'capture',
  question: OfCapture,
  answer: z.array(Zone),
  compute: async (db, { captureId }) => sliceIntoZones(await loadSnapshot(db, captureId)),
});

export const records = defineAnalysis({
  kind: 'records',
  version: EXTRACTION_VERSION,
  scope: 'capture',
  question: OfCapture,
  answer: z.array(PageRecord),
  readsMarkup: true,
  compute: async (db, { captureId }) => extractRecords(await loadSnapshot(db, captureId)),
});

export const content = defineAnalysis({
  kind: 'content',
  version: EXTRACTION_VERSION,
  scope: 'capture',
  question: OfCapture.extend({ pictures: z.boolean().default(false) }),
  answer: Content,
  readsMarkup: true,
  readsSite: true,
  async compute(db, { captureId, pictures }) {
    return extractContent(await loadSnapshot(db, captureId), {
      pictures,
      others: await snapshotsOfSameSite(db, captureId),
    });
  },
});

export const comparison = defineAnalysis({
  kind: 'comparison',
  version: SEGMENT_VERSION,
  scope: 'capture',
  question: OfCapture.extend({ beforeId: Id, ignore: z.array(z.string()).default([]) }),
  answer: Comparison,
  compute: (db, { captureId, beforeId, ignore }) => compareBlocks(db, beforeId, captureId, ignore),
});
