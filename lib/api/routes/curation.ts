import { z } from 'zod';
import * as use from '@/lib/use-cases';
import {
  AcceptedGuesses,
  analysed,
  AsSeen,
  ChangedPage,
  CorpusMap,
  DuplicatesChoice,
  GroupFilter,
  Groups,
  GuessAcceptance,
  Guesses,
  Health,
  Id,
  Regrouping,
  ReviewItem,
  ReviewQuery,
  SpotCheck,
} from '@/lib/schemas';
import { download, SHEETS } from '../responses';
import { Format, PageCount, route, Wait } from '../route';

export const curation = [
  route('GET', '/corpora/{corpus}/review', {
    summary: 'Get the unlabelled pages that are most worth labelling',
    access: 'viewer',
    query: Wait.extend(ReviewQuery.shape),
    response: analysed(z.array(ReviewItem)),
    run: ({ db, actor, params, query }) => use.getReviewQueue(db, actor, params.corpus, query, query.wait),
  }),
  route('GET', '/corpora/{corpus}/guesses', {
    summary: 'Count the guesses for the unlabelled pages, and have them brought up to date',
    access: 'viewer',
    query: Wait,
    response: analysed(Guesses),
    run: ({ db, actor, params, query }) => use.getGuesses(db, actor, params.corpus, query.wait),
  }),
  route('POST', '/corpora/{corpus}/guesses/accept', {
    summary: 'Give unlabelled pages their sure guesses, as labels that are marked as the model’s',
    access: 'curator',
    body: GuessAcceptance,
    response: AcceptedGuesses,
    run: ({ db, actor, params, body }) => use.acceptGuesses(db, actor, params.corpus, body),
  }),
  route('POST', '/corpora/{corpus}/spot-check', {
    summary: 'Draw 30 guesses at random, to check by labelling their pages; an unfinished draw stands',
    access: 'curator',
    body: z.strictObject({}),
    response: SpotCheck,
    run: ({ db, actor, params }) => use.startSpotCheck(db, actor, params.corpus),
  }),
  route('GET', '/corpora/{corpus}/spot-check', {
    summary: 'Read how many of the drawn guesses were right',
    access: 'viewer',
    response: z.object({ spotCheck: SpotCheck.nullable() }),
    run: async ({ db, actor, params }) => ({ spotCheck: await use.getSpotCheck(db, actor, params.corpus) }),
  }),
  route('GET', '/corpora/{corpus}/health', {
    summary: 'Find likely wrong labels, near-duplicates, outliers and thin categories',
    access: 'viewer',
    query: Wait,
    response: analysed(Health),
    run: ({ db, actor, params, query }) => use.getHealth(db, actor, params.corpus, query.wait),
  }),
  route('POST', '/corpora/{corpus}/duplicates/settle', {
    summary: 'Choose which of a set of near-duplicates to keep, and delete the others',
    access: 'curator',
    body: DuplicatesChoice,
    response: PageCount,
    run: ({ db, actor, params, body }) => use.settleDuplicates(db, actor, params.corpus, body),
  }),
  route('GET', '/corpora/{corpus}/groups', {
    summary: 'Group pages by template',
    access: 'viewer',
    query: Wait.extend(GroupFilter.shape),
    response: analysed(Groups),
    run: ({ db, actor, params, query }) => use.getGroups(db, actor, params.corpus, query, query.wait),
  }),
  route('POST', '/corpora/{corpus}/groups', {
    summary: 'Merge or split templates',
    access: 'curator',
    body: Regrouping,
    response: PageCount,
    run: ({ db, actor, params, body }) => use.regroupPages(db, actor, params.corpus, body),
  }),
  route('DELETE', '/corpora/{corpus}/groups', {
    summary: 'Undo every merge and split',
    access: 'curator',
    query: AsSeen,
    run: ({ db, actor, params, query }) => use.resetGroups(db, actor, params.corpus, query.version),
  }),
  route('GET', '/corpora/{corpus}/groups/export', {
    summary: 'Download the groups',
    access: 'viewer',
    query: Format.extend({
      ...GroupFilter.shape,
      containing: Id.optional().describe('Only the group that contains the page with this id.'),
    }),
    produces: SHEETS,
    run: async ({ db, actor, params, query }) =>
      download(await use.exportGroups(db, actor, params.corpus, query), query.format),
  }),
  route('GET', '/corpora/{corpus}/map', {
    summary: 'Place the pages on a map, by similarity',
    access: 'viewer',
    query: Wait,
    response: analysed(CorpusMap),
    run: ({ db, actor, params, query }) => use.getMap(db, actor, params.corpus, query.wait),
  }),
  route('GET', '/corpora/{corpus}/changes', {
    summary: 'Rank the pages of the comparison by how much has changed',
    access: 'viewer',
    query: Wait,
    response: analysed(z.array(ChangedPage)),
    run: ({ db, actor, params, query }) => use.getChanges(db, actor, params.corpus, query.wait),
  }),
];
