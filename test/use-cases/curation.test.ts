import { expect, test } from 'vitest';
import * as use from '@/lib/use-cases';
import { ROWS_PER_CHUNK } from '@/lib/jobs/chunks';
import { removeCategoryJob } from '@/lib/jobs/remove-category';
import { storeFailure } from '@/lib/store/end-capture';
import { actor, ALL, importText, labelledCorpus, newCorpus, pagesOf, predict, renderWaiting } from '../support/corpora';
import { onBothDatabases } from '../support/databases';
import { runEvaluation, runJob } from '../support/jobs';

const curator = (name) => ({ userId: name, name, role: 'curator' });

onBothDatabases('curation', (open) => {
  const categoriesOf = async (corpus) => (await use.getCorpus(open.db, actor, corpus)).categories;

  test('of two curators on one page, one wins and the other is told who', async () => {
    const corpus = await labelledCorpus(open.db);
    const [page, other] = await pagesOf(open.db, corpus);
    const results = await Promise.allSettled(
      ['First', 'Second'].map((name) =>
        use.labelPages(open.db, curator(name), corpus, { pages: [page], category: `by ${name}` }),
      ),
    );
    const { category, history } = await use.getPage(open.db, actor, page.id);
    expect(history).toMatchObject([
      { from: 'story', to: category.name },
      { actor: 'Command line', from: null, to: 'story' },
    ]);
    expect(results.flatMap(({ reason }) => reason?.message ?? [])).toEqual([
      expect.stringContaining(`${history[0].actor} labelled https://story1.test/ “${category.name}” meanwhile`),
    ]);

    await expect(
      use.labelPages(open.db, actor, corpus, { pages: [other, page], category: 'shop' }),
    ).rejects.toMatchObject({ kind: 'conflict' });
    expect((await use.getPage(open.db, actor, other.id)).category.name).toBe('story');
  });

  test('a page of another corpus cannot be changed through this one', async () => {
    const [corpus, [page]] = [await newCorpus(open.db), await pagesOf(open.db, await labelledCorpus(open.db))];
    await expect(use.labelPages(open.db, actor, corpus, { pages: [page], category: 'x' })).rejects.toMatchObject({
      kind: 'not-found',
    });
    expect(await use.setDeleted(open.db, actor, corpus, [page.id], true)).toEqual({ pages: 0 });
  });

  test('renaming, merging and deleting categories leave an old evaluation as it was', async () => {
    const corpus = await labelledCorpus(open.db);
    const { id } = await use.startEvaluation(open.db, actor, corpus, {
      protocol: 'leave-one-out',
      target: 'category',
      seed: 1,
    });
    await runEvaluation(open.db, id, () => {});
    const read = async () => [
      await use.getEvaluation(open.db, actor, id),
      await use.listEvaluationItems(open.db, actor, id, { ...ALL, truth: 'shop', predicted: 'shop' }),
    ];
    const before = await read();
    expect(before[0].report).toMatchObject({
      labels: ['shop', 'story'],
      matrix: [
        [4, 0],
        [0, 4],
      ],
    });
    expect(before[1].items.map(({ name }) => name)).toEqual([1, 2, 3, 4].map((n) => `https://shop${n}.test/`));

    const [story, shop] = await categoriesOf(corpus);
    await expect(use.updateCategory(open.db, actor, story.id, { name: 'SHOP' })).rejects.toThrow(
      'already a category “shop”. Merge into it instead.',
    );
    await use.updateCategory(open.db, actor, story.id, { name: 'Story' });
    expect(await use.removeCategory(open.db, actor, shop.id, { into: story.id })).toEqual({ pages: 4 });
    expect(await categoriesOf(corpus)).toMatchObject([{ name: 'Story', pages: 8, sites: 8 }]);
    expect((await use.listHistory(open.db, actor, corpus, { limit: 1 })).items).toMatchObject([
      { from: 'shop', to: 'Story' },
    ]);
    await use.removeCategory(open.db, actor, story.id);
    expect(await use.getCorpus(open.db, actor, corpus)).toMatchObject({
      categories: [],
      unlabelled: 8,
      model: { state: 'lacking' },
    });
    expect(await read()).toEqual([{ ...before[0], outdated: true }, before[1]]);
  });

  /** A category of more pages than two steps move, every tenth of them deleted. */
  async function largeCategory() {
    const corpus = await newCorpus(open.db);
    const [large, other] = [
      await use.createCategory(open.db, actor, corpus, { name: 'large' }),
      await use.createCategory(open.db, actor, corpus, { name: 'other' }),
    ];
    const total = 2 * ROWS_PER_CHUNK + 7;
    await open.db.$executeRaw`
      INSERT INTO "Page" (id, "corpusId", key, name, site, revision, "categoryId", "deletedAt")
      SELECT ${corpus}::text || n, ${corpus}, n, n, n, 0, ${large.id}, CASE WHEN n % 10 = 0 THEN now() END
      FROM generate_series(1, ${total}::int) AS n`;
    return { corpus, large, other, total };
  }

  test('a large category is merged in steps, which a job finishes, and is gone from the first step on', async () => {
    const { corpus, large, other, total } = await largeCategory();
    const merge = { into: other.id, background: true };
    expect(await use.removeCategory(open.db, curator('First'), large.id, merge)).toEqual({ pages: total });
    expect(await use.getCorpus(open.db, actor, corpus)).toMatchObject({
      categories: [{ name: 'other' }],
      categoryRemovals: [{ category: large, into: other, done: ROWS_PER_CHUNK, total }],
    });
    expect(await removeCategoryJob.unfinished(open.db)).toMatchObject([{ payload: { id: large.id } }]);

    const pages = (await pagesOf(open.db, corpus, { category: large.id })).slice(0, 1);
    await expect(use.labelPages(open.db, actor, corpus, { pages, categoryId: large.id })).rejects.toThrow(
      'First merged the category “large” into “other”.',
    );
    await expect(use.removeCategory(open.db, actor, other.id)).rejects.toThrow(
      'First is merging “large” into “other”.',
    );
    await use.labelPages(open.db, actor, corpus, { pages, category: 'large' });

    await runJob(open.db, 'remove-category', { id: large.id });
    expect(await use.getCorpus(open.db, actor, corpus)).toMatchObject({
      categories: [
        { name: 'other', pages: total - 101, deletedPages: 100 },
        { name: 'large', pages: 1 },
      ],
      categoryRemovals: [],
    });
    const moved = { page: { corpusId: corpus }, actor: 'First', fromName: 'large', toName: 'other' };
    expect(await open.db.labelEvent.count({ where: moved })).toBe(total - 1);
  });

  test('by default, deleting a large category returns only when it is done, even with its job running too', async () => {
    const { corpus, large, total } = await largeCategory();
    await Promise.all([
      use.removeCategory(open.db, actor, large.id),
      runJob(open.db, 'remove-category', { id: large.id }),
    ]);
    expect(await use.getCorpus(open.db, actor, corpus)).toMatchObject({
      unlabelled: total - 100,
      categoryRemovals: [],
    });
    expect(await open.db.labelEvent.count({ where: { page: { corpusId: corpus } } })).toBe(total);
  });

  test('a label is named by a name or by an id of this corpus, but not by both or neither', async () => {
    const corpus = await labelledCorpus(open.db);
    const [{ id: categoryId }] = await categoriesOf(corpus);
    const foreign = await use.createCategory(open.db, actor, await newCorpus(open.db), { name: 'foreign' });
    const pages = await pagesOf(open.db, corpus);
    const label = (choice) => use.labelPages(open.db, actor, corpus, { pages, ...choice });
    for (const choice of [{}, { category: 'story', categoryId }])
      await expect(label(choice)).rejects.toThrow('Give either');
    await expect(label({ categoryId: foreign.id })).rejects.toThrow('no such category in this corpus');
  });

  test('the pages of a group can be passed back as they were read, to be given one label', async () => {
    const corpus = await labelledCorpus(open.db);
    const pages = (await pagesOf(open.db, corpus)).map(({ id, version, url, category }) => ({
      id,
      version,
      url,
      categoryId: category.id,
    }));
    await use.labelPages(open.db, actor, corpus, { pages, category: 'all' });
    expect((await categoriesOf(corpus)).map(({ name, pages }) => [name, pages])).toEqual([
      ['story', 0],
      ['shop', 0],
      ['all', 8],
    ]);
  });

  test('an old answer follows its category through a swap of names, and learns of a merge', async () => {
    const corpus = await labelledCorpus(open.db);
    const prediction = await predict(open.db, 'https://shop9.test/', { corpus });
    const [story, shop] = await categoriesOf(corpus);
    await use.updateCategory(open.db, actor, shop.id, { name: 'store' });
    await use.updateCategory(open.db, actor, story.id, { name: 'shop' });
    expect((await use.getStanding(open.db, actor, prediction)).category).toMatchObject({ id: shop.id, name: 'store' });
    await use.removeCategory(open.db, curator('First'), shop.id, { into: story.id });
    expect(await use.getStanding(open.db, actor, prediction)).toMatchObject({
      category: null,
      categoryFate: 'First merged the category “store” into “shop”.',
    });
  });

  test('paging through the whole history gives every change to pages and categories once, newest first', async () => {
    const corpus = await labelledCorpus(open.db);
    const [story, shop] = await categoriesOf(corpus);
    await use.updateCategory(open.db, actor, story.id, { name: 'tale', colour: story.colour });
    await use.removeCategory(open.db, actor, shop.id);
    const actions = [];
    for (let cursor; cursor !== null;) {
      const { items, next } = await use.listWholeHistory(open.db, actor, corpus, { limit: 2, cursor });
      actions.push(...items.map(({ action }) => action).filter((action) => action !== 'create'));
      cursor = next;
    }
    expect(actions).toEqual([...Array(4).fill('label'), 'delete', 'rename', ...Array(8).fill('label')]);
  });

  test('a deleted page comes back whole', async () => {
    const corpus = await labelledCorpus(open.db);
    const [page] = await pagesOf(open.db, corpus);
    await use.setDeleted(open.db, actor, corpus, [page.id], true);
    expect(await use.getCorpus(open.db, actor, corpus)).toMatchObject({ pages: 7, deleted: 1 });
    expect(await pagesOf(open.db, corpus, { show: 'deleted' })).toEqual([{ ...page, deleted: true }]);
    await use.setDeleted(open.db, actor, corpus, [page.id], false);
    expect((await pagesOf(open.db, corpus))[0]).toEqual(page);
  });

  test('a second capture is kept beside the first, and one that fails spoils neither it nor the label', async () => {
    const corpus = await labelledCorpus(open.db);
    const [{ id }] = await pagesOf(open.db, corpus);
    await use.capturePagesAgain(open.db, actor, corpus, [id]);
    await renderWaiting(open.db, { pageId: id });
    const { cover } = await use.getPage(open.db, actor, id);

    await use.capturePagesAgain(open.db, actor, corpus, [id]);
    const third = await open.db.capture.findFirst({ where: { pageId: id, finishedAt: null } });
    await storeFailure(open.db, third.id, { outcome: 'http-error', message: 'HTTP 500.' });
    const page = await use.getPage(open.db, actor, id);
    expect(page).toMatchObject({
      status: 'failed',
      cover,
      category: { name: 'story' },
      failure: { captureId: third.id },
    });
    expect(page.captures.map(({ status }) => status)).toEqual(['http-error', 'ok', 'ok']);
    expect(page.captures[1].id).toBe(cover);
  });

  test('a search is for the text itself, and paging misses nothing', async () => {
    const corpus = await newCorpus(open.db);
    await importText(
      open.db,
      corpus,
      ['a_b', 'axb', '100%25', "o'clock", 'e'].map((end) => `https://a.test/${end}`).join('\n'),
    );
    const found = async (search) => (await pagesOf(open.db, corpus, { search })).map(({ url }) => url.slice(15));
    expect([await found('A_B'), await found('%'), await found("'"), await found('\\')]).toEqual([
      ['a_b'],
      ['100%25'],
      ["o'clock"],
      [],
    ]);

    const sizes = [];
    for (let cursor; cursor !== null;) {
      const page = await use.listPages(open.db, actor, corpus, { limit: 2, cursor });
      sizes.push(page.items.length);
      cursor = page.next;
    }
    expect(sizes).toEqual([2, 2, 1]);
  });

  test('corpora go by name in any case, and deleting one takes all that it holds', async () => {
    const corpus = await labelledCorpus(open.db, { name: 'Doomed' });
    await expect(use.createCorpus(open.db, actor, { name: 'doomed' })).rejects.toMatchObject({ kind: 'conflict' });
    const [{ cover }] = await pagesOf(open.db, corpus);
    await use.deleteCorpus(open.db, actor, 'DOOMED');
    await expect(use.getCorpus(open.db, actor, 'Doomed')).rejects.toThrow('There is no corpus “Doomed”.');
    expect(await open.db.snapshot.count({ where: { captureId: cover } })).toBe(0);
  });
});
