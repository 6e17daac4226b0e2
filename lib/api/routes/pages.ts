import { z } from 'zod';
import * as use from '@/lib/use-cases';
import {
  analysed,
  LabelEvent,
  Labelled,
  Labelling,
  Page,
  paged,
  PageDetail,
  PageFilter,
  PageIds,
  PageRefs,
  Paging,
  SimilarPage,
  SimilarQuery,
} from '@/lib/schemas';
import { PageCount, route, Wait } from '../route';

export const pages = [
  route('GET', '/corpora/{corpus}/pages', {
    summary: 'List a corpus’s pages, with the guesses for those that no person has labelled',
    access: 'viewer',
    query: PageFilter.extend(Wait.shape),
    response: paged(Page),
    run: ({ db, actor, params, query }) => use.listPages(db, actor, params.corpus, query, query.wait),
  }),
  route('GET', '/pages/{id}', {
    summary: 'Read a page, with its captures and history',
    access: 'viewer',
    response: PageDetail,
    run: ({ db, actor, params }) => use.getPage(db, actor, params.id),
  }),
  route('GET', '/pages/{id}/neighbours', {
    summary: 'Find the pages of its corpus that a page most resembles',
    access: 'viewer',
    query: Wait.extend(SimilarQuery.shape),
    response: analysed(z.array(SimilarPage)),
    run: ({ db, actor, params, query: { wait, ...query } }) => use.getSimilar(db, actor, params.id, query, wait),
  }),
  route('POST', '/corpora/{corpus}/labels', {
    summary: 'Label pages; giving a page the label that it already has confirms that label',
    access: 'curator',
    body: Labelling,
    response: Labelled,
    run: ({ db, actor, params, body }) => use.labelPages(db, actor, params.corpus, body),
  }),
  route('GET', '/corpora/{corpus}/history', {
    summary: 'List the changes to a corpus’s pages and who made them, newest first',
    access: 'viewer',
    query: Paging,
    response: paged(LabelEvent),
    run: ({ db, actor, params, query }) => use.listHistory(db, actor, params.corpus, query),
  }),
  route('POST', '/corpora/{corpus}/pages/delete', {
    summary: 'Delete pages; they can be restored later',
    access: 'curator',
    body: PageRefs,
    response: PageCount,
    run: ({ db, actor, params, body }) => use.setDeleted(db, actor, params.corpus, body.pages, true),
  }),
  route('POST', '/corpora/{corpus}/pages/restore', {
    summary: 'Restore deleted pages',
    access: 'curator',
    body: PageRefs,
    response: PageCount,
    run: ({ db, actor, params, body }) => use.setDeleted(db, actor, params.corpus, body.pages, false),
  }),
  route('POST', '/corpora/{corpus}/pages/capture', {
    summary: 'Capture pages again',
    access: 'curator',
    submits: true,
    body: PageIds,
    status: 202,
    response: PageCount,
    run: ({ db, actor, params, body }) => use.capturePagesAgain(db, actor, params.corpus, body.pages),
  }),
];
