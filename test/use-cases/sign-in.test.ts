import fs from 'node:fs';
import { expect, test } from 'vitest';
import { snapshotOfHtml } from '@/lib/markup';
import { listExamples } from '@/lib/store/examples';
import { pairStates } from '@/lib/store/site-states';
import * as use from '@/lib/use-cases';
import { actor, goodRender, importText, newCorpus, pagesOf } from '../support/corpora';
import { onBothDatabases } from '../support/databases';
import { runImport, runJob } from '../support/jobs';

const LOGIN = fs.readFileSync(new URL('../analyse/page-types/login.html', import.meta.url), 'utf8');
const signInAt = (url) => ({ ...goodRender(url), snapshot: snapshotOfHtml(LOGIN, url).snapshot });
const redirected = (url) => signInAt(new URL('/login', url).href);
const SESSION = { access: { cookies: { session: 'abc' } } };
const URL_OF = 'https://a.test/story';

onBothDatabases('a sign-in page', (open) => {
  async function renderAll(corpusId, respond) {
    for (const { id } of await open.db.capture.findMany({ where: { outcome: null, page: { corpusId } } }))
      await runJob(open.db, 'render', { id }, async ({ url }) => respond(url));
    return (await pagesOf(open.db, corpusId))[0];
  }
  async function importPage(options, respond) {
    const corpus = await newCorpus(open.db);
    await importText(open.db, corpus, URL_OF, options);
    return [corpus, await renderAll(corpus, respond)];
  }
  async function captureAgain(corpus, respond) {
    await runImport(open.db, (await use.captureCorpusAgain(open.db, actor, corpus, {})).id);
    return renderAll(corpus, respond);
  }
  const failureOf = (page) => open.db.capture.findFirst({ where: { pageId: page.id, outcome: { not: 'ok' } } });

  test.each([
    ['a session has run out', SESSION, redirected, 'the session has run out'],
    ['an app shows its form in the page’s place', SESSION, signInAt, 'the session has run out'],
    ['a public page has become private', {}, redirected, 'Give it a cookie'],
    ['its access was deleted', SESSION, null, 'has been deleted'],
  ])('is neither an example nor a baseline when %s', async (_, options, respond, advice) => {
    const { db } = open;
    const [corpus] = await importPage({ category: 'story', ...options }, goodRender);
    const examples = await listExamples(db, corpus, {});
    if (!respond) await db.access.deleteMany();
    const page = await captureAgain(corpus, respond ?? goodRender);
    expect(await failureOf(page)).toMatchObject({ outcome: 'sign_in', message: expect.stringContaining(advice) });
    expect([page.status, await listExamples(db, corpus, {})]).toEqual(['failed', examples]);

    await use.saveAccess(db, actor, { url: URL_OF, ...SESSION });
    expect((await captureAgain(corpus, goodRender)).status).toBe('ok');
    const { pairs } = await pairStates(db, { corpusId: corpus });
    expect(pairs.map(({ before }) => before.id)).toEqual([examples[0].id]);
    await db.access.deleteMany();
  });

  test.each([
    ['a session', SESSION, signInAt, 'failed'],
    ['a label, after a redirect', { category: 'story' }, redirected, 'failed'],
    ['a label, at its own address', { category: 'login' }, signInAt, 'ok'],
    ['a password for the whole site', { access: { basicAuth: 'a:b' } }, redirected, 'ok'],
    ['nothing', {}, redirected, 'ok'],
  ])('fails a new page only where it must: one with %s', async (_, options, respond, status) => {
    const [corpus, page] = await importPage(options, respond);
    expect(page.status).toBe(status);
    if (status === 'ok') return expect((await captureAgain(corpus, respond)).status).toBe('ok');
    await use.retryCapture(open.db, actor, (await failureOf(page)).id, true);
    expect(await renderAll(corpus, respond)).toMatchObject({
      status: 'ok',
      notes: expect.arrayContaining(['kept-anyway']),
    });
  });
});
