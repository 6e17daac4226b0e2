import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROUTES } from '@/lib/api/routes';
import { predict } from '../support/corpora';
import { until } from '../support/processes';
import { startSampleSite } from '../support/sample-site';
import { filledCorpus, hosts, startTeam } from './team';

const ADDS = 'It only adds something, and overwrites nothing.';
const NAME_IS_UNIQUE = 'It only adds something, and a name that a colleague has taken is refused.';
const RETRIES = 'It acts only on what is still failed when it arrives, and discards nobody’s work.';
const OWN_SESSION = 'It concerns only the caller’s own session.';

/** Changing routes that no old screen can do harm with. Every other one must be walked below. */
const EXEMPT = {
  'POST /predictions': ADDS,
  'POST /samples/predictions': ADDS,
  'POST /batches': ADDS,
  'POST /uploads': ADDS,
  'POST /corpora/{corpus}/evaluations': ADDS,
  'POST /corpora/{corpus}/pages/capture': ADDS,
  'POST /corpora/{corpus}/capture': ADDS,
  'POST /corpora/{corpus}/comparison/checks': ADDS,
  'POST /corpora/{corpus}/approvals':
    'It is refused once the site has been captured again, which nobody can be named for. `sites.test.ts` walks it.',
  'POST /crawls': 'It only adds something, and is refused while a colleague’s crawl of the corpus has not ended.',
  'POST /corpora/{corpus}/guesses/accept':
    'It overwrites no label, and is refused once a newer model has guessed. `teaching.test.ts` walks it.',
  'POST /corpora/{corpus}/spot-check': 'A colleague’s unfinished check is joined, and never replaced.',
  'POST /invites': ADDS,
  'POST /keys': ADDS,
  'POST /corpora': NAME_IS_UNIQUE,
  'POST /corpora/{corpus}/categories': NAME_IS_UNIQUE,
  'POST /corpora/{corpus}/suggestions': 'It changes no label, and a type that is already suggested keeps its category.',
  'DELETE /corpora/{corpus}/suggestions': 'It changes no label or category, and only ends a suggestion.',
  'POST /samples': 'A row that would change a label is set aside as a conflict.',
  'POST /captures/{id}/retry': RETRIES,
  'POST /farm/retry': RETRIES,
  'DELETE /farm/results': 'It is refused when stale, but a result has no maker to name. `deleting.test.ts` walks it.',
  'POST /session': OWN_SESSION,
  'DELETE /session': OWN_SESSION,
  'POST /me/password': 'The current password stands for the version.',
  'POST /owner': 'It is refused once any account exists.',
  'POST /users': 'Its token works once.',
};

let team, site, first, second;
let made = 0;

beforeAll(async () => {
  site = await startSampleSite();
  team = await startTeam(async (db) => {
    const corpus = await filledCorpus(db, 'Shared', hosts(6));
    const results = [];
    for (const n of [7, 8, 9]) results.push((await predict(db, `https://shop${n}.test/`, { corpus })).id);
    return { corpus: `/corpora/${corpus}`, results };
  });
  first = await team.join('First colleague', 'owner');
  second = await team.join('Second colleague', 'owner');
});
afterAll(() => Promise.all([team.stop(), site.close()]));

const inCorpus = (path) => team.filled.corpus + path;
const newName = () => `Thing ${++made}`;
const somePages = async (limit) => (await second.call('GET', inCorpus(`/pages?limit=${limit}`))).items;
const seen = ({ id, version, deleted }) => ({ id, version, deleted });
const label = (pages, category) => first.call('POST', inCorpus('/labels'), { pages, category });
const remove = (pages) => first.call('POST', inCorpus('/pages/delete'), { pages: pages.map(({ id }) => id) });
const newUser = async () => `/users/${(await team.join(newName(), 'viewer')).id}`;
const newCorpus = async () => `/corpora/${(await second.call('POST', '/corpora', { name: newName() })).id}`;
const newCategory = async () => (await second.call('POST', inCorpus('/categories'), { name: newName() })).id;

async function renamed(path) {
  await first.call('PATCH', path, { name: newName(), version: 0 });
  return path;
}

async function deleted(path) {
  await first.call('DELETE', path);
  return path;
}

async function promoted(path) {
  await first.call('PATCH', path, { role: 'curator', version: 0 });
  return path;
}

async function merged() {
  const id = await newCategory();
  await first.call('DELETE', `/categories/${id}?into=${await newCategory()}`);
  return id;
}

const onCancelledImport = (action) => async () => {
  const { id } = await second.call('POST', inCorpus('/imports'), { text: `${site.origin}/`, preview: true });
  const { version } = await until(() =>
    second.call('GET', `/imports/${id}`).then((now) => now.state === 'preview' && now),
  );
  await first.call('POST', `/imports/${id}/cancel`, { version });
  return [`/imports/${id}/${action}`, { version }];
};

const onStoppedCrawl = (action) => async () => {
  const { id, version } = await second.call('POST', '/crawls', { url: site.origin, corpus: newName() });
  // The site is not allowed, so the crawl stops at its first page.
  await until(async () => (await second.call('GET', `/crawls/${id}`)).state === 'stopped');
  await first.call('POST', `/crawls/${id}/cancel`, { version });
  return [`/crawls/${id}/${action}`, { version }];
};

async function regrouped() {
  const groups = [(await somePages(2)).map(({ id }) => id)];
  const { groupsVersion: version } = await team.db.corpus.findFirst({ where: { name: 'Shared' } });
  await first.call('POST', inCorpus('/groups'), { groups, version });
  return { groups, version };
}

async function replacedAccess() {
  const given = { url: `https://staging${++made}.test`, access: { cookies: { session: 'one' } } };
  const { id, version } = await second.call('POST', '/access', given);
  await first.call('POST', '/access', { ...given, version });
  return { id, given, version };
}

async function rescheduled() {
  const { version } = await second.call('POST', inCorpus('/watch'), { schedule: '0 0 30 2 *' });
  await first.call('POST', inCorpus('/watch'), { schedule: '0 0 31 2 *', version });
  return version;
}

/** In each, the second colleague reads something, and the first changes it. It returns the second's stale request. */
const STALE = {
  'PATCH /corpora/{corpus}': [
    async () => [await renamed(await newCorpus()), { method: 'layout', version: 0 }],
    async () => [await deleted(await newCorpus()), { method: 'layout', version: 0 }],
  ],
  'DELETE /corpora/{corpus}': [
    async () => [`${await renamed(await newCorpus())}?version=0`],
    async () => {
      const { pagesDigest } = await second.call('GET', inCorpus(''));
      await label((await somePages(1)).map(seen), newName());
      return [inCorpus(`?pagesDigest=${pagesDigest}`)];
    },
  ],
  'PATCH /categories/{id}': [
    async () => [await renamed(`/categories/${await newCategory()}`), { colour: '#000000', version: 0 }],
    async () => [`/categories/${await merged()}`, { colour: '#000000', version: 0 }],
  ],
  'DELETE /categories/{id}': [
    async () => [`${await renamed(`/categories/${await newCategory()}`)}?version=0`],
    async () => [`/categories/${await newCategory()}?version=0&into=${await merged()}`],
    async () => {
      const target = await newCategory();
      await first.call('DELETE', `/categories/${await newCategory()}?into=${target}`);
      return [`/categories/${target}?version=0`];
    },
  ],
  'POST /corpora/{corpus}/labels': [
    async () => {
      const pages = (await somePages(2)).map(seen);
      await label(pages.slice(1), newName());
      return [inCorpus('/labels'), { pages, category: newName() }];
    },
    async () => {
      const pages = (await somePages(1)).map(seen);
      await remove(pages);
      return [inCorpus('/labels'), { pages, category: newName() }];
    },
    async () => [inCorpus('/labels'), { pages: (await somePages(1)).map(seen), categoryId: await merged() }],
  ],
  'POST /corpora/{corpus}/pages/delete': [
    async () => {
      const pages = (await somePages(1)).map(seen);
      await label(pages, newName());
      return [inCorpus('/pages/delete'), { pages }];
    },
  ],
  'POST /corpora/{corpus}/pages/restore': [
    async () => {
      const [{ id, version }] = await somePages(1);
      await remove([{ id }]);
      await first.call('POST', inCorpus('/pages/restore'), { pages: [id] });
      return [inCorpus('/pages/restore'), { pages: [{ id, version }] }];
    },
  ],
  'POST /corpora/{corpus}/duplicates/settle': [
    async () => {
      const [one, other] = (await somePages(2)).map(seen);
      await first.call('POST', inCorpus('/duplicates/settle'), { keep: [one], delete: [other] });
      return [inCorpus('/duplicates/settle'), { keep: [other], delete: [one] }];
    },
    async () => {
      const [one, other] = (await somePages(2)).map(seen);
      await first.call('POST', inCorpus('/duplicates/settle'), { keep: [one, other] });
      return [inCorpus('/duplicates/settle'), { keep: [other], delete: [one] }];
    },
  ],
  'POST /predictions/{id}/accept': [
    async () => {
      const path = `/predictions/${team.filled.results[0]}/accept`;
      await first.call('POST', path, { category: 'story' });
      return [path, { category: newName(), version: null }];
    },
    async () => {
      const path = `/predictions/${team.filled.results[1]}/accept`;
      const page = await second.call('POST', path, { category: 'shop' });
      await label([seen(page)], null);
      return [path, { category: 'story', version: page.version }];
    },
    async () => [`/predictions/${team.filled.results[2]}/accept`, { categoryId: await merged(), version: null }],
  ],
  'DELETE /evaluations/{id}': [
    async () => [await deleted(`/evaluations/${(await second.call('POST', inCorpus('/evaluations'), {})).id}`)],
  ],
  'POST /imports/{id}/confirm': [onCancelledImport('confirm')],
  'POST /imports/{id}/cancel': [onCancelledImport('cancel')],
  'POST /imports/{id}/retry': [onCancelledImport('retry')],
  'POST /imports/{id}/apply-conflicts': [onCancelledImport('apply-conflicts')],
  'POST /crawls/{id}/pause': [onStoppedCrawl('pause')],
  'POST /crawls/{id}/resume': [onStoppedCrawl('resume')],
  'POST /crawls/{id}/cancel': [onStoppedCrawl('cancel')],
  'POST /corpora/{corpus}/groups': [async () => [inCorpus('/groups'), await regrouped()]],
  'DELETE /corpora/{corpus}/groups': [async () => [inCorpus(`/groups?version=${(await regrouped()).version}`)]],
  'POST /corpora/{corpus}/watch': [
    async () => [inCorpus('/watch'), { schedule: 'daily', version: await rescheduled() }],
    async () => [inCorpus('/watch'), { schedule: 'daily', version: await rescheduled().then(() => null) }],
  ],
  'DELETE /corpora/{corpus}/watch': [async () => [inCorpus(`/watch?version=${await rescheduled()}`)]],
  'POST /access': [
    () => replacedAccess().then(({ given, version }) => ['/access', { ...given, version }]),
    () => replacedAccess().then(({ given }) => ['/access', { ...given, version: null }]),
  ],
  'DELETE /access/{id}': [
    () => replacedAccess().then(({ id, version }) => [`/access/${id}?version=${version}`]),
    async () => [await deleted(`/access/${(await replacedAccess()).id}`)],
  ],
  'PATCH /farm': [
    async () => {
      const { version } = await second.call('GET', '/farm');
      await first.call('PATCH', '/farm', { paused: false, version });
      return ['/farm', { paused: true, version }];
    },
  ],
  'PATCH /users/{id}': [
    async () => [await promoted(await newUser()), { role: 'owner', version: 0 }],
    async () => [await deleted(await newUser()), { role: 'owner', version: 0 }],
  ],
  'DELETE /users/{id}': [async () => [`${await promoted(await newUser())}?version=0`]],
  'POST /corpora/{corpus}/imports': [
    async () => [inCorpus('/imports'), { text: site.origin, categoryId: await merged() }],
  ],
  'DELETE /invites/{id}': [
    async () => [await deleted(`/invites/${(await second.call('POST', '/invites', { role: 'viewer' })).id}`)],
  ],
  'DELETE /keys/{id}': [
    async () => [await deleted(`/keys/${(await second.call('POST', '/keys', { name: 'Script' })).id}`)],
  ],
};

/** All that people can change. */
function everything() {
  const tables = [
    'corpus',
    'category',
    'categoryEvent',
    'page',
    'labelEvent',
    'import',
    'user',
    'invite',
    'apiKey',
    'crawl',
    'access',
  ];
  return Promise.all([
    ...tables.map((table) => team.db[table].findMany({ orderBy: { id: 'asc' } })),
    team.db.watch.findMany(),
    team.db.setting.findMany({ orderBy: { key: 'asc' } }),
  ]);
}

test('every changing route refuses a stale request, says who was first, and changes nothing', async () => {
  const changing = ROUTES.filter(({ method }) => method !== 'GET').map(({ method, path }) => `${method} ${path}`);
  expect([...Object.keys(STALE), ...Object.keys(EXEMPT)].sort()).toEqual(changing.sort());

  for (const [route, cases] of Object.entries(STALE)) {
    const [method, template] = route.split(' ');
    for (const [index, overtake] of cases.entries()) {
      const which = `${route}, case ${index + 1}`;
      const [path, body] = await overtake();
      expect(path, which).toMatch(new RegExp(`^${template.replace(/\{\w+\}/g, '\\w+')}(\\?|$)`));
      const before = await everything();
      const { status, value } = await second.send(method, path, body);
      expect([404, 409], `${which}: ${JSON.stringify(value)}`).toContain(status);
      expect(value.detail, which).toMatch(/^First colleague /);
      expect(await everything(), which).toEqual(before);
    }
  }
});
