import { z } from 'zod';
import * as use from '@/lib/use-cases';
import {
  PagesAsSeen,
  CategoryChange,
  CategoryEvent,
  CategoryRemoval,
  CategoryTag,
  Corpus,
  CorpusChange,
  CorpusSummary,
  NewCategory,
  NewCorpus,
  paged,
  PageSelection,
  Paging,
} from '@/lib/schemas';
import { download, downloadModel, MODEL_TYPE, SHEETS } from '../responses';
import { Format, PageCount, route, Wait } from '../route';

export const corpora = [
  route('GET', '/corpora', {
    summary: 'List the corpora',
    access: 'viewer',
    response: z.object({ items: z.array(CorpusSummary) }),
    run: async ({ db, actor }) => ({ items: await use.listCorpora(db, actor) }),
  }),
  route('POST', '/corpora', {
    summary: 'Create a corpus',
    access: 'curator',
    body: NewCorpus,
    status: 201,
    response: Corpus,
    run: ({ db, actor, body }) => use.createCorpus(db, actor, body),
  }),
  route('GET', '/corpora/{corpus}', {
    summary: 'Read a corpus, with its categories and the state of its model',
    access: 'viewer',
    response: Corpus,
    run: ({ db, actor, params }) => use.getCorpus(db, actor, params.corpus),
  }),
  route('PATCH', '/corpora/{corpus}', {
    summary: 'Change a corpus’s name or method',
    access: 'curator',
    body: CorpusChange,
    response: Corpus,
    run: ({ db, actor, params, body }) => use.updateCorpus(db, actor, params.corpus, body),
  }),
  route('DELETE', '/corpora/{corpus}', {
    summary: 'Delete a corpus and everything in it; this cannot be undone',
    access: 'owner',
    query: PagesAsSeen,
    run: ({ db, actor, params, query }) => use.deleteCorpus(db, actor, params.corpus, query),
  }),
  route('GET', '/corpora/{corpus}/export', {
    summary: 'Download a corpus’s pages and labels, or those that a filter selects',
    access: 'viewer',
    query: Format.extend({
      ...PageSelection.shape,
      predictions: z
        .stringbool()
        .optional()
        .describe('Add the guess for every page. While those are being worked out, the status is 503.'),
      wait: Wait.shape.wait.unwrap().default(120),
    }),
    produces: SHEETS,
    run: async ({ db, actor, params, query }) =>
      download(await use.exportPages(db, actor, params.corpus, query), query.format),
  }),
  route('GET', '/corpora/{corpus}/model/export', {
    summary: 'Download a corpus’s model as one file; while it is being trained, the status is 503',
    access: 'viewer',
    query: Wait,
    produces: [MODEL_TYPE],
    run: async ({ db, actor, params, query }) =>
      downloadModel(await use.exportModel(db, actor, params.corpus, query.wait)),
  }),
  route('POST', '/corpora/{corpus}/categories', {
    summary: 'Create a category',
    access: 'curator',
    body: NewCategory,
    status: 201,
    response: CategoryTag,
    run: ({ db, actor, params, body }) => use.createCategory(db, actor, params.corpus, body),
  }),
  route('GET', '/corpora/{corpus}/categories/history', {
    summary: 'List the changes to a corpus’s categories and who made them, newest first',
    access: 'viewer',
    query: Paging,
    response: paged(CategoryEvent),
    run: ({ db, actor, params, query }) => use.listCategoryHistory(db, actor, params.corpus, query),
  }),
  route('PATCH', '/categories/{id}', {
    summary: 'Change a category’s name, colour or guideline',
    access: 'curator',
    body: CategoryChange,
    response: CategoryTag,
    run: ({ db, actor, params, body }) => use.updateCategory(db, actor, params.id, body),
  }),
  route('DELETE', '/categories/{id}', {
    summary: 'Delete a category, or merge it into another',
    access: 'curator',
    query: CategoryRemoval,
    response: PageCount,
    run: ({ db, actor, params, query }) => use.removeCategory(db, actor, params.id, query),
  }),
  route('POST', '/samples', {
    summary: 'Load the sample corpus',
    access: 'curator',
    submits: true,
    status: 202,
    response: Corpus,
    run: ({ db, actor }) => use.loadSamples(db, actor),
  }),
];
