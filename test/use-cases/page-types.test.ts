// How page types are stored and passed on. The model's verdicts are given here, since its own tests judge those.
import { afterEach, expect, test, vi } from 'vitest';
import * as pageTypes from '@/lib/analyse/page-types';
import * as use from '@/lib/use-cases';
import {
  actor,
  ALL,
  goodRender,
  importText,
  labelledCorpus,
  newCorpus,
  pagesOf,
  predict,
  render,
  textOf,
} from '../support/corpora';
import { onBothDatabases } from '../support/databases';
import { runEvaluation, runImport, runJob, runMaintenance } from '../support/jobs';
import { typeVerdict } from '../support/page-types';

const { PAGE_TYPE_MODEL_IDS } = pageTypes;
const pageTypeOf = vi.spyOn(pageTypes, 'pageTypeOf');
afterEach(() => pageTypeOf.mockReset());

const willSay = (shares) => pageTypeOf.mockReturnValue(typeVerdict(shares));
const LOGIN = { login: 0.9, signup: 0.1 };
const NO_TYPE = { pageType: null, pageTypeModel: null };

onBothDatabases('page types', (open) => {
  async function renderAs(importId, typeOf) {
    for (const capture of await open.db.capture.findMany({ where: { importId, outcome: null } })) {
      willSay({ [typeOf(capture.url)]: 1 });
      await render(open.db, capture);
    }
  }

  /** Three articles and two product collections, without labels. */
  async function typedCorpus() {
    const corpus = await newCorpus(open.db);
    const urls = ['story1', 'story2', 'story3', 'shop1', 'shop2'].map((host) => `https://${host}.test/`);
    const { id } = await importText(open.db, corpus, urls.join('\n'));
    await renderAs(id, (url) => (url.includes('shop') ? 'collection' : 'article'));
    return corpus;
  }

  /** Does the worker's part between two askings. */
  async function answered(read) {
    await read();
    const { id } = await open.db.analysis.findFirst({ orderBy: { updatedAt: 'desc' } });
    await runJob(open.db, 'slow-analysis', { id });
    return (await read()).result;
  }

  test('with no corpus, the category is the page type', async () => {
    willSay(LOGIN);
    const { answer } = await predict(open.db, 'https://story.test/');
    const verdict = { confidence: 0.9, unsure: false, probabilities: answer.pageType.probabilities };
    expect(answer).toMatchObject({ category: 'login', ...verdict, noneOfThese: false, notes: [] });
    expect(answer.pageType).toEqual({ name: 'login', kind: null, ...verdict });
    expect(Object.keys(answer.probabilities).slice(0, 2)).toEqual(['login', 'signup']);
  });

  test('a map folds the page types, and can settle a close call', async () => {
    willSay({ login: 0.5, signup: 0.4, contact: 0.1 });
    const { answer } = await predict(open.db, 'https://story.test/', { map: 'login=account,signup=account,*=rest' });
    expect(answer).toMatchObject({
      model: PAGE_TYPE_MODEL_IDS.rendered,
      category: 'account',
      confidence: 0.9,
      unsure: false,
    });
    expect(answer.pageType).toMatchObject({ name: 'login', unsure: true });
    await expect(predict(open.db, 'https://story.test/', { map: 'logon=account' })).rejects.toThrow(/“logon”.*login/);
  });

  test.each([
    ['https://a.test/account', 'https://a.test/login?next=/account', LOGIN, ['redirected-to-login']],
    ['https://a.test/#/inbox', 'https://a.test/#/login', LOGIN, ['redirected-to-login']],
    ['http://a.test/login', 'https://www.a.test/login/?lang=en', LOGIN, []],
    ['https://a.test/old', 'https://a.test/new', { article: 1 }, []],
  ])('%s, which ends at %s, has the right notes', async (url, finalUrl, shares, notes) => {
    willSay(shares);
    const id = await use.submitPrediction(open.db, actor, { url });
    await runJob(open.db, 'paste', { id }, async () => goodRender(finalUrl));
    expect((await use.getPrediction(open.db, actor, id)).answer.notes).toEqual(notes);
  });

  test('a list counts its page types, and its download has them after the old columns', async () => {
    const text = 'https://story1.test/\nhttps://shop1.test/\nhttps://shop2.test/\nno such';
    const { id } = await use.startBatch(open.db, actor, { text, keep: 'none' });
    await runImport(open.db, id);
    await renderAs(id, (url) => (url.includes('shop') ? 'collection' : 'legal'));
    expect((await use.getImport(open.db, actor, id)).pageTypes).toEqual([
      { name: 'collection', pages: 2 },
      { name: 'legal', pages: 1 },
    ]);
    const { items } = await use.listAnswers(open.db, actor, id, { ...ALL, order: 'input' });
    expect(items[0]).toMatchObject({ pageType: { name: 'legal' }, category: 'legal', notes: [], unsure: false });
    const lines = (await textOf(use.exportAnswers(open.db, actor, id))).trim().split('\r\n');
    expect(lines[0]).toBe(
      'id,input,outcome,category,confidence,unsure,finalUrl,model,message,pageType,pageTypeConfidence,pageTypeUnsure,notes,rendered,errorKind',
    );
    expect(lines[1]).toMatch(/,legal,1,false,,true,$/);
    expect(lines[4]).toMatch(/bad-url.*,,,,,$/);
  });

  test('they filter a corpus, name its groups, and are in its exports', async () => {
    const corpus = await typedCorpus();
    const shops = await pagesOf(open.db, corpus, { pageType: 'collection' });
    expect(shops.map(({ site }) => site)).toEqual(['shop1.test', 'shop2.test']);
    const exported = await textOf(use.exportPages(open.db, actor, corpus, { pageType: 'collection' }), 'jsonl');
    expect(exported.trim().split('\n').map(JSON.parse)).toMatchObject(
      shops.map(({ url }) => ({ url, pageType: { name: 'collection' }, notes: [] })),
    );

    const { groups } = await answered(() => use.getGroups(open.db, actor, corpus, {}, 0));
    for (const { pages, pageType } of groups)
      expect(pageType).toMatchObject({ name: pages[0].url.includes('shop') ? 'collection' : 'article', unsure: false });
    expect(await textOf(use.exportGroups(open.db, actor, corpus, {}))).toMatch(
      /shop1.*,collection,collection,1,false,/,
    );

    willSay({ event: 1 });
    const options = { method: 'paper', protocol: 'leave-one-out', target: 'category', seed: 1 };
    const { id } = await use.startEvaluation(open.db, actor, await labelledCorpus(open.db), options);
    await runEvaluation(open.db, id);
    expect((await textOf(use.exportEvaluation(open.db, actor, id, 'pages'))).match(/,event,1,false,/g)).toHaveLength(8);
  });

  test('a suggested page type leads Review, labels nothing, and follows its category through a merge', async () => {
    const corpus = await typedCorpus();
    const suggestions = async () =>
      (await answered(() => use.getReviewQueue(open.db, actor, corpus, { limit: 10 }, 0))).map(
        ({ suggestion }) => suggestion?.category.name,
      );
    const suggest = (...pageTypes) => use.suggestPageTypes(open.db, actor, corpus, { pageTypes });
    await Promise.all([suggest('collection'), suggest('collection', 'collection')]);
    expect(await suggestions()).toEqual(['Product collection', 'Product collection', undefined, undefined, undefined]);
    const { categories, unlabelled } = await use.getCorpus(open.db, actor, corpus);
    expect([categories.length, unlabelled]).toEqual([1, 5]);

    const own = await use.createCategory(open.db, actor, corpus, { name: 'ARTICLE' });
    expect((await suggest('article')).items[0]).toMatchObject({
      name: 'article',
      pages: 3,
      suggestedAs: { id: own.id },
    });
    await use.removeCategory(open.db, actor, categories[0].id, { into: own.id, background: true });
    expect(await suggestions()).toEqual(Array(5).fill('ARTICLE'));
    await use.stopSuggesting(open.db, actor, corpus, 'article');
    expect((await suggestions()).filter(Boolean)).toHaveLength(2);
  });

  test('maintenance gives a type to captures that have none or another model’s, and leaves the rest', async () => {
    const corpus = await typedCorpus();
    const result = await predict(open.db, 'https://story.test/');
    const [none, old] = await pagesOf(open.db, corpus);
    await open.db.capture.updateMany({ where: { id: { in: [none.cover, result.id] } }, data: NO_TYPE });
    await open.db.page.update({ where: { id: none.id }, data: { pageType: null } });
    await open.db.capture.update({ where: { id: old.cover }, data: { pageTypeModel: 'an older model' } });
    expect((await use.getPageTypes(open.db, actor, corpus)).pending).toBe(1);
    expect((await use.getPrediction(open.db, actor, result.id)).answer.pageType).toBeNull();

    willSay({ recipe: 1 });
    await runMaintenance(open.db);
    const { items, pending } = await use.getPageTypes(open.db, actor, corpus);
    expect([pending, ...items.map(({ name, pages }) => `${pages} ${name}`)]).toEqual([
      0,
      '2 collection',
      '2 recipe',
      '1 article',
    ]);
    expect((await use.getPrediction(open.db, actor, result.id)).answer).toMatchObject({
      pageType: { name: 'recipe' },
      ranking: result.answer.ranking,
    });
  });
});
