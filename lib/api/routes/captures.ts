import { z } from 'zod';
import { PAPER_DEFAULTS } from '@/lib/analyse/types';
import * as use from '@/lib/use-cases';
import { analysed, Capture, Comparison, Grid, Id, SegmentOptions } from '@/lib/schemas';
import { picture } from '../responses';
import { route, Wait, type Route } from '../route';

const OnGrid = Wait.extend({
  columns: Grid.shape.columns.default(PAPER_DEFAULTS.grid.columns),
  rows: Grid.shape.rows.default(PAPER_DEFAULTS.grid.rows),
}).transform(({ wait, ...grid }) => ({ wait, grid }));

const WithPictures = Wait.extend({ pictures: z.stringbool().optional().describe('Put the pictures in the Markdown.') });

/** The path ends in the analysis's kind, and the query gives the rest of its question. */
function analysisRoute(
  analysis: use.Analysis<{ captureId: string }>,
  summary: string,
  query: z.ZodType<{ wait: number }> = Wait,
): Route {
  return route('GET', `/captures/{id}/${analysis.kind}`, {
    summary,
    access: 'viewer',
    query,
    response: analysed(analysis.answer),
    run: ({ db, actor, params, query: { wait, ...rest } }) =>
      use.analyseCapture(db, actor, analysis, analysis.question.parse({ captureId: params.id, ...rest }), wait),
  });
}

export const captures = [
  route('GET', '/captures/{id}', {
    summary: 'Read a capture',
    access: 'viewer',
    response: Capture,
    run: ({ db, actor, params }) => use.getCapture(db, actor, params.id),
  }),
  route('POST', '/captures/{id}/retry', {
    summary: 'Try a failed capture again; for a corpus’s page or a list’s row, this takes the curator role',
    access: 'viewer',
    submits: true,
    body: z.strictObject({
      keepAnyway: z.boolean().default(false).describe('Accept what looks like an error page or a bot check.'),
    }),
    status: 202,
    response: Capture,
    run: ({ db, actor, params, body }) => use.retryCapture(db, actor, params.id, body.keepAnyway),
  }),
  route('GET', '/captures/{id}/screenshot', {
    summary: 'Get the screenshot',
    access: 'viewer',
    produces: ['image/jpeg'],
    run: async ({ db, actor, params }) => picture(await use.getPicture(db, actor, params.id, 'image')),
  }),
  route('GET', '/captures/{id}/thumbnail', {
    summary: 'Get the thumbnail; for a page that was read only as markup, it shows the title and text',
    access: 'viewer',
    produces: ['image/jpeg', 'image/svg+xml'],
    run: async ({ db, actor, params }) => picture(await use.getPicture(db, actor, params.id, 'thumbnail')),
  }),
  analysisRoute(use.ofCaptures.histograms, 'Get the anglogram and the visual roles’ histogram', OnGrid),
  analysisRoute(use.ofCaptures.triangles, 'Get each tag’s feature points and triangles', OnGrid),
  analysisRoute(use.ofCaptures.colours, 'Get each hue’s and saturation’s feature points, triangles and angles'),
  analysisRoute(use.ofCaptures.blocks, 'Cut the page into blocks', Wait.extend(SegmentOptions.shape)),
  analysisRoute(use.ofCaptures.zones, 'Cut the page into zones within zones, for a small screen'),
  analysisRoute(use.ofCaptures.records, 'Get the records of its main listing, with their fields'),
  analysisRoute(use.ofCaptures.content, 'Get the main content, as text and Markdown', WithPictures),
  route('GET', '/captures/{id}/changes', {
    summary: 'Compare it with an earlier capture, block by block',
    access: 'viewer',
    query: Wait.extend({ since: Id.describe('The earlier capture.') }),
    response: analysed(Comparison),
    run: ({ db, actor, params, query }) => use.getComparison(db, actor, params.id, query.since, query.wait),
  }),
];
