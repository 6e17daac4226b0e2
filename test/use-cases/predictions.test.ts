import { expect, test, vi } from 'vitest';
import yazl from 'yazl';
import { STORED_KEYS, NeighbourIndex } from '@/lib/analyse';
import { resourceKey } from '@/lib/formats/saved';
import * as use from '@/lib/use-cases';
import { storeFailure } from '@/lib/store/end-capture';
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
  renderWaiting,
} from '../support/corpora';
import { onBothDatabases } from '../support/databases';
import { failJob, retrain, runJob, runOnce, runImport, runMaintenance } from '../support/jobs';

const YEAR_AGO = new Date(Date.now() - 365 * 24 * 3600 * 1000);

onBothDatabases('predictions', (open) => {
  const modelOf = async (corpus) => (await use.getCorpus(open.db, actor, corpus)).model;

  test.each(['paper', 'layout', 'full'])('under %s, a page is never its own neighbour', async (method) => {
    const corpus = await labelledCorpus(open.db, { method });
    const { answer } = await predict(open.db, 'https://shop1.test/?utm_source=x', { corpus });
    expect(answer).toMatchObject({ method, category: 'shop', modelIsCurrent: true });
    expect(answer.neighbours.slice(0, 3).map(({ category }) => category)).toEqual(['shop', 'shop', 'shop']);
    expect(answer.voters).toHaveLength(method === 'paper' ? 1 : 0);
    expect([...answer.neighbours, ...answer.voters].map(({ url }) => url)).not.toContain('https://shop1.test/');
  });

  test('a search by colour finds another layout of the same colour, even on a page that was stored without it', async () => {
    const corpus = await labelledCorpus(open.db);
    const { id } = await importText(open.db, corpus, 'https://story5.test/red');
    await renderWaiting(open.db, { importId: id });
    await open.db.descriptor.deleteMany({ where: { kind: 'colour' } });
    const nearest = async (by) => {
      const batch = await use.startBatch(open.db, actor, { text: 'https://shop9.test/red', corpus, similar: 1, by });
      await runImport(open.db, batch.id);
      await renderWaiting(open.db, { importId: batch.id });
      return (await use.listAnswers(open.db, actor, batch.id, ALL)).items[0].neighbours;
    };
    expect(await nearest('colour')).toMatchObject([{ url: 'https://story5.test/red', similarity: 1 }]);
    expect(await nearest(undefined)).toMatchObject([{ category: 'shop' }]);
    await expect(use.startBatch(open.db, actor, { text: 'https://a.test/', corpus, by: 'colour' })).rejects.toThrow(
      '“by” says what',
    );
  });

  test('with no corpus a map folds the page types', async () => {
    const { answer } = await predict(open.db, 'https://story9.test/', { map: 'article=reading,*=other' });
    expect(answer.model).toMatch(/^page-types/);
    expect(answer.ranking.map(({ category }) => category).sort()).toEqual(['other', 'reading']);
    expect(answer.ranking[0].probability + answer.ranking[1].probability).toBeCloseTo(1);
    expect(answer.neighbours[0].category).toBe('story');
  });

  test('with a corpus, a map folds its categories', async () => {
    const corpus = await labelledCorpus(open.db);
    const { answer } = await predict(open.db, 'https://shop9.test/', { corpus, map: 'Shop=commerce,*=other' });
    expect(answer.ranking.map(({ category }) => category)).toEqual(['commerce', 'other']);
    await expect(predict(open.db, 'https://shop9.test/', { corpus, map: 'shpo=commerce' })).rejects.toThrow(
      'The corpus has no category “shpo”. It has story, shop.',
    );
  });

  test('what no render could answer is refused before one is queued', async () => {
    const submit = (input) => use.submitPrediction(open.db, actor, { url: 'https://a.test/', ...input });
    await expect(submit({ corpus: await newCorpus(open.db) })).rejects.toThrow(
      /cannot be learned from yet.*two categories/,
    );
    await expect(submit({ url: 'javascript:alert(1)' })).rejects.toThrow('Only http and https');
    await expect(submit({ method: 'paper' })).rejects.toThrow('needs a corpus');
    await expect(submit({ map: 'nonsense' })).rejects.toMatchObject({ kind: 'invalid' });
    expect(await open.db.capture.count({ where: { url: 'https://a.test/' } })).toBe(0);
  });

  test('a verdict becomes a label only when accepted, and reads the same after labels change', async () => {
    const corpus = await labelledCorpus(open.db);
    const { id, answer } = await predict(open.db, 'https://shop9.test/', { corpus });
    expect(await pagesOf(open.db, corpus)).toHaveLength(8);
    expect(await modelOf(corpus)).toMatchObject({ state: 'current', latest: { id: answer.model, examples: 8 } });

    const page = await use.acceptPrediction(open.db, actor, id, { category: 'SHOP' });
    expect(page).toMatchObject({ cover: id, site: 'shop9.test', category: { name: 'shop' } });
    expect((await modelOf(corpus)).state).toBe('training');
    await retrain(open.db, corpus);
    expect(await modelOf(corpus)).toMatchObject({ state: 'current', latest: { examples: 9 } });

    await expect(use.acceptPrediction(open.db, actor, id, { category: 'story' })).rejects.toThrow(
      'already has this page, labelled “shop”',
    );
    await use.acceptPrediction(open.db, actor, id, { category: 'story', version: page.version });
    await use.updateCategory(open.db, actor, page.category.id, { name: 'store' });
    expect((await use.getPrediction(open.db, actor, id)).answer).toEqual(answer);
  });

  test('the index reads only the page that changed', async () => {
    const corpus = await labelledCorpus(open.db);
    const [nearest] = (await predict(open.db, 'https://shop9.test/', { corpus })).answer.neighbours;
    const page = await use.getPage(open.db, actor, nearest.pageId);
    await use.labelPages(open.db, actor, corpus, { pages: [page], category: null });
    const set = vi.spyOn(NeighbourIndex.prototype, 'set');
    const { answer } = await predict(open.db, 'https://shop9.test/', { corpus });
    expect(set).toHaveBeenCalledTimes(1);
    set.mockRestore();
    expect(answer.neighbours.map(({ url }) => url)).not.toContain(nearest.url);
  });

  test('descriptors of an older version are computed again from snapshots, and predictions go on meanwhile', async () => {
    const corpus = await labelledCorpus(open.db);
    const where = { capture: { page: { corpusId: corpus } } };
    await open.db.descriptor.updateMany({ where, data: { version: 0, bytes: Buffer.from('old') } });
    expect((await predict(open.db, 'https://shop9.test/', { corpus })).answer.category).toBe('shop');

    await runMaintenance(open.db);
    expect(await open.db.descriptor.count({ where })).toBe(8 * STORED_KEYS.length);
    expect(await open.db.descriptor.count({ where: { version: 0 } })).toBe(0);
    expect((await predict(open.db, 'https://shop9.test/', { corpus })).answer.neighbours).toHaveLength(6);
  });

  test('a job that runs twice stores its page once, and a late failure does not undo it', async () => {
    const { id } = await importText(open.db, await newCorpus(open.db), 'https://story.test/twice');
    const capture = await open.db.capture.findFirst({ where: { importId: id } });
    await Promise.all([render(open.db, capture), render(open.db, capture)]);
    await storeFailure(open.db, capture.id, { outcome: 'timeout', message: 'Late.' });
    expect(await use.getCapture(open.db, actor, capture.id)).toMatchObject({ status: 'ok', message: null });
    expect(await open.db.descriptor.count({ where: { captureId: capture.id } })).toBe(STORED_KEYS.length);
  });

  test('a batch keeps one model, gives a line for every input, and can store the answers alone', async () => {
    const corpus = await labelledCorpus(open.db);
    const { id } = await use.startBatch(open.db, actor, {
      corpus,
      keep: 'none',
      text: 'id,url\na,https://story8.test/\nb,no such\nc,https://shop8.test/',
    });
    await runImport(open.db, id);
    const read = (order, cursor) => use.listAnswers(open.db, actor, id, { ...ALL, order, cursor });
    await renderWaiting(open.db, { importId: id, url: 'https://shop8.test/' });
    expect(await read('input')).toEqual({ items: [], next: '0' });
    const early = await read('arrival');
    expect(early.items.map(({ outcome }) => outcome)).toEqual(['bad-url', 'ok']);

    for (const page of (await pagesOf(open.db, corpus)).slice(0, 4)) {
      await use.labelPages(open.db, actor, corpus, { pages: [page], category: 'tale' });
      await retrain(open.db, corpus);
    }
    await renderWaiting(open.db, { importId: id });
    expect(await read('arrival', early.next)).toMatchObject({ items: [{ id: 'a' }], next: null });
    const { model } = early.items[1];
    expect((await read('input')).items).toMatchObject([
      { id: 'a', category: 'story', model },
      { input: 'no such', outcome: 'bad-url' },
      { id: 'c', category: 'shop', model },
    ]);
    expect(await open.db.snapshot.count({ where: { capture: { importId: id } } })).toBe(0);
  });

  test('an answer that lacks its model waits for a training job, and trains nothing itself', async () => {
    const corpus = await labelledCorpus(open.db);
    const id = await use.submitPrediction(open.db, actor, { url: 'https://shop9.test/', corpus, method: 'layout' });
    const { after } = await runOnce(open.db, 'paste', { id }, () => expect.unreachable());
    expect(await open.db.model.count({ where: { corpusId: corpus } })).toBe(0);
    expect(await use.getCapture(open.db, actor, id)).toMatchObject({
      status: 'queued',
      message: expect.stringContaining('being trained'),
    });

    await runJob(open.db, after.kind.name, after.job.payload);
    // Labels that come later do not put the answer off again.
    await use.labelPages(open.db, actor, corpus, { pages: [(await pagesOf(open.db, corpus))[0]], category: 'shop' });
    expect(await runOnce(open.db, 'paste', { id }, async ({ url }) => goodRender(url))).toBeUndefined();
    expect((await use.getPrediction(open.db, actor, id)).answer).toMatchObject({
      method: 'layout',
      modelIsCurrent: false,
    });
  });

  test('a failed training is shown, fails those who wait for it, and is forgotten after a good one', async () => {
    const corpus = await labelledCorpus(open.db);
    await failJob(open.db, 'train', { id: corpus }, 'It ran out of memory.');
    expect(await modelOf(corpus)).toMatchObject({ state: 'failed', message: 'It ran out of memory.' });
    await expect(predict(open.db, 'https://shop9.test/', { corpus })).rejects.toThrow(
      'could not be trained. It ran out',
    );
    await retrain(open.db, corpus);
    expect(await modelOf(corpus)).toMatchObject({ state: 'current', message: null });
  });

  test('a snapshot that cannot be described fails its own page, and maintenance and training go on', async () => {
    const corpus = await labelledCorpus(open.db);
    const [page] = await pagesOf(open.db, corpus);
    await open.db.snapshot.update({ where: { captureId: page.cover }, data: { bytes: Buffer.from('damaged') } });
    await open.db.descriptor.deleteMany({ where: { capture: { page: { corpusId: corpus } } } });
    await runMaintenance(open.db);
    await retrain(open.db, corpus);
    expect((await use.getPage(open.db, actor, page.id)).failure.message).toContain('could not be described');
    expect(await modelOf(corpus)).toMatchObject({ state: 'current', latest: { examples: 7 } });

    await use.retryCapture(open.db, actor, page.cover, false);
    await renderWaiting(open.db, { pageId: page.id });
    expect((await use.getPage(open.db, actor, page.id)).status).toBe('ok');
  });

  test('of a dropped archive, only the first page and what it asks for are stored', async () => {
    const zip = new yazl.ZipFile();
    const files = {
      'a.html': '<link rel=stylesheet href=a.css><p>First',
      'a.css': 'p { color: green }',
      'b.html': '<p>Second',
      'b.css': 'p { color: blue }',
    };
    for (const [name, text] of Object.entries(files)) zip.addBuffer(Buffer.from(text), name);
    zip.end();
    const upload = await use.storeUpload(open.db, actor, 'pages.zip', zip.outputStream);
    const id = await use.submitPrediction(open.db, actor, { upload });
    const sources = await open.db.source.count();
    await runJob(open.db, 'paste', { id }, async ({ bytes, replayUrl, resource }) => {
      expect(String(bytes)).toContain('First');
      expect(String((await resource(resourceKey(new URL('a.css', replayUrl).href))).bytes)).toBe(files['a.css']);
      return goodRender('https://story.test/');
    });
    expect((await use.getCapture(open.db, actor, id)).status).toBe('ok');
    expect(await open.db.source.count()).toBe(sources + 2);
  });

  test('with a time set, maintenance prunes old results and uploads that nobody kept, and nothing else', async () => {
    const corpus = await labelledCorpus(open.db);
    const [old, accepted, recent] = [
      await predict(open.db, 'https://shop5.test/', { corpus }),
      await predict(open.db, 'https://shop6.test/', { corpus }),
      await predict(open.db, 'https://shop7.test/', { corpus }),
    ];
    await use.acceptPrediction(open.db, actor, accepted.id, { category: 'shop' });
    const upload = (name, text) => use.storeUpload(open.db, actor, name, [Buffer.from(text)]);
    const unused = await upload('unused.html', '<p>Unused');
    const used = [
      await upload('a.html', '<link rel=stylesheet href=a_files/a.css><p>Used'),
      await upload('a_files/a.css', 'p { color: red }'),
    ];
    await importText(open.db, corpus, undefined, { uploads: used });
    await open.db.capture.updateMany({
      where: { id: { not: recent.id }, outcome: 'ok' },
      data: { finishedAt: YEAR_AGO },
    });
    await open.db.source.updateMany({ data: { usedAt: YEAR_AGO } });

    vi.stubEnv('PAGEKIN_KEEP_DAYS', '30');
    await runMaintenance(open.db).finally(() => vi.stubEnv('PAGEKIN_KEEP_DAYS', ''));
    const left = await open.db.capture.findMany({
      where: { id: { in: [old.id, accepted.id, recent.id] } },
      orderBy: { id: 'asc' },
    });
    expect(left.map(({ id }) => id)).toEqual([accepted.id, recent.id]);
    const hashes = (await open.db.source.findMany()).map(({ hash }) => hash);
    expect([unused, ...used].map(({ source }) => hashes.includes(source))).toEqual([false, true, true]);
    expect(await pagesOf(open.db, corpus)).toHaveLength(10);
  });
});
