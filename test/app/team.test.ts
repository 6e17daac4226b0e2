import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { returnPath } from '@/app/_server/return-path';
import { cancelImport } from '@/lib/use-cases';
import { actor, importText, newCorpus, predict } from '../support/corpora';
import { startFixtureServer } from '../support/fixture-server';
import { pagekin } from '../support/pagekin';
import { alertIn, buttonIn, expectAccessible, expectInSightOnPhone, launch, newTab, seeIn, visit } from './browser';
import { accountOf, emailOf, PASSWORD, startTeam } from './team';

const faults = [];
let site, team, browser, owner, tab;

async function fill(db) {
  const corpus = await newCorpus(db);
  const cancelled = [];
  for (const host of ['one', 'two']) {
    const { id } = await importText(db, corpus, `${site.origin}/${host}`);
    cancelled.push((await cancelImport(db, actor, id)).id);
  }
  await predict(db, 'https://story.test/');
  return { corpus, cancelled };
}

beforeAll(async () => {
  site = await startFixtureServer({});
  [team, browser] = await Promise.all([startTeam(fill, { PAGEKIN_TRUSTED_PROXIES: '127.0.0.1' }), launch()]);
  owner = await team.signIn('Owner');
  tab = await owner.openTab(browser, faults);
});
afterEach(() => expect(faults.splice(0)).toEqual([]));
afterAll(() => Promise.all([browser.close(), team.stop(), site.close()]));

const rowOf = (within, text) => within.getByRole('row').filter({ hasText: text });
const statusWith = async (key) =>
  (await fetch(`${team.url}/api/v1/me`, { headers: { authorization: `Bearer ${key}` } })).status;
const roleOf = async ({ id }) => (await owner.call('GET', '/users')).items.find((user) => user.id === id)?.role;

function post(path, body, headers = {}) {
  return fetch(`${team.url}/api/v1${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
}

async function signInAt(path) {
  const guest = await newTab(browser, team.url, faults);
  await visit(guest, path);
  await guest.getByLabel('Email').fill(emailOf('Owner'));
  await guest.getByLabel('Password').fill(PASSWORD);
  await buttonIn(guest, 'Sign in').click();
  await guest.getByLabel('Main').getByRole('link', { name: 'Settings' }).waitFor();
  return guest;
}

test('signing in leads to the link that was opened, and never to another origin', async () => {
  const shared = `/corpora/${team.filled.corpus}/history?of=categories`;
  const guest = await signInAt(shared);
  await seeIn(guest, 'Changes to categories');
  expect(guest.url()).toBe(team.url + shared);

  const misled = await signInAt(`/sign-in?next=${encodeURIComponent(`${team.url}/farm`)}`);
  await misled.waitForURL(`${team.url}/`);
  await Promise.all([guest.close(), misled.close()]);
});

test.each([
  '//other.test',
  '/\\other.test',
  '/.//other.test',
  '/\t/other.test',
  'https://other.test',
  'javascript:1',
  '/sign-in',
  '',
])('%j is no place to return to', (wanted) => expect(returnPath(wanted)).toBe('/'));

test('revoking a key asks first, and takes its secret off the screen', async () => {
  await visit(tab, '/settings');
  await buttonIn(tab, 'New key').click();
  await tab.getByLabel('What is it for?').fill('Nightly import');
  await tab.getByLabel('Expires').selectOption('30');
  await buttonIn(tab, 'Create').click();
  const key = await tab.getByLabel('The new key').inputValue();
  const [{ expiresAt }] = (await owner.call('GET', '/keys')).items;
  expect(Math.round((Date.parse(expiresAt) - Date.now()) / 86_400_000)).toBe(30);
  await expectInSightOnPhone(
    tab,
    buttonIn(tab, 'Revoke'),
    buttonIn(tab, 'Remove'),
    tab.getByRole('navigation').getByRole('link'),
  );

  await buttonIn(tab, 'Revoke').click();
  await expectAccessible(tab);
  await buttonIn(tab, 'Cancel').click();
  expect(await statusWith(key)).toBe(200);
  await buttonIn(tab, 'Revoke').click();
  await buttonIn(tab, 'Revoke the key').click();
  await tab.getByLabel('The new key').waitFor({ state: 'detached' });
  expect(await statusWith(key)).toBe(401);
});

test('withdrawing an invitation asks first, and takes its link off the screen', async () => {
  await buttonIn(tab, 'Invite someone').click();
  await buttonIn(tab, 'Make a link').click();
  await tab.getByLabel('The invitation’s link').waitFor();
  await buttonIn(tab, 'Withdraw').click();
  await buttonIn(tab, 'Withdraw it').click();
  await tab.getByLabel('The invitation’s link').waitFor({ state: 'detached' });
  expect((await owner.call('GET', '/invites')).items).toEqual([]);
});

test('an owner who is removed cannot come back by an invitation of their own', async () => {
  const leaver = await team.join('Leaving owner', 'owner');
  const { token } = await leaver.call('POST', '/invites', { role: 'owner' });
  await visit(tab, '/settings');
  await seeIn(tab, 'Invited by Leaving owner');
  await buttonIn(rowOf(tab, emailOf(leaver.name)), 'Remove').click();
  await buttonIn(tab.getByRole('dialog'), 'Remove').click();
  await tab.getByText('Invited by Leaving owner').waitFor({ state: 'detached' });
  expect((await post('/users', { ...accountOf(leaver.name), token })).status).toBe(404);
  await visit(tab, `/join/${token}`);
  await seeIn(tab, 'This invitation cannot be used');
});

test('an old screen cannot undo a change of role or a removal, and demoting yourself asks first', async () => {
  const [deputy, member] = [await team.join('Second owner', 'owner'), await team.join('Member', 'curator')];
  const old = await deputy.openTab(browser, faults);
  await Promise.all([visit(old, '/settings'), visit(tab, '/settings')]);
  await tab.getByLabel('Role of Member').selectOption('viewer');
  await expect.poll(() => roleOf(member), { timeout: 30_000 }).toBe('viewer');

  await old.getByLabel('Role of Member').selectOption('owner');
  await buttonIn(old, 'Change the role').click();
  await alertIn(old, 'Owner changed the role of Member');
  await buttonIn(old, 'Cancel').click();
  await expect.poll(() => old.getByLabel('Role of Member').inputValue(), { timeout: 30_000 }).toBe('viewer');

  // The refusal outlasts the row that it was about.
  await owner.call('DELETE', `/users/${member.id}`);
  await old.getByLabel('Role of Member').selectOption('curator');
  await old.getByLabel('Role of Member').waitFor({ state: 'detached' });
  await alertIn(old, 'Owner has already removed this account');

  await old.getByLabel('Role of Second owner').selectOption('viewer');
  await seeIn(old, 'Make yourself a viewer?');
  expect(await roleOf(deputy)).toBe('owner');
  await buttonIn(old, 'Change the role').click();
  await seeIn(old, 'Signed in as Second owner, viewer');
  await old.close();
});

test('an old screen cannot delete a category that has gained pages, until it has shown them', async () => {
  const corpus = `/corpora/${team.filled.corpus}`;
  await owner.call('POST', `${corpus}/categories`, { name: 'News' });
  await visit(tab, `${corpus}/categories`);
  await buttonIn(rowOf(tab, 'News'), 'Delete').click();
  const dialog = tab.getByRole('dialog');
  await seeIn(dialog, 'Its 0 pages');
  const { items } = await owner.call('GET', `${corpus}/pages`);
  await owner.call('POST', `${corpus}/labels`, {
    pages: items.map(({ id, version }) => ({ id, version })),
    category: 'News',
  });
  await buttonIn(dialog, 'Delete the category').click();
  await alertIn(dialog, '“News” now has 2 pages');
  await buttonIn(dialog, 'Start again from the latest').click();
  await seeIn(dialog, 'Its 2 pages');
  await buttonIn(dialog, 'Delete the category').click();
  await dialog.waitFor({ state: 'detached' });
  expect((await owner.call('GET', corpus)).categories).toEqual([]);
});

test('Farm retries one cancelled import at a time, and clears only the results that it showed', async () => {
  await visit(tab, '/farm');
  expect(await rowOf(tab, 'Cancelled: 2 pages').innerText()).not.toContain('Retry');
  const retried = tab.waitForResponse('**/retry');
  await buttonIn(rowOf(tab, '/one'), 'Retry').click();
  await retried;
  const [one, two] = await Promise.all(team.filled.cancelled.map((id) => owner.call('GET', `/imports/${id}`)));
  expect([one.state === 'cancelled', two.state]).toEqual([false, 'cancelled']);

  await buttonIn(tab, 'Clear results').click();
  const dialog = tab.getByRole('dialog');
  await seeIn(dialog, 'This deletes 1 result,');
  // The address is not allowed, so this ends at once, as a failed result.
  const { id } = await owner.call('POST', '/predictions', { url: site.origin });
  await owner.call('GET', `/predictions/${id}?wait=60`);
  await buttonIn(dialog, 'Delete permanently').click();
  await alertIn(dialog, 'Nothing was deleted');
  await seeIn(dialog, 'This deletes 2 results,');
  await buttonIn(dialog, 'Delete permanently').click();
  await seeIn(tab, 'Deleted 2 results.');
  expect((await owner.call('GET', '/predictions')).items).toEqual([]);
});

test('a hidden corpus is nothing to a viewer until a curator shares it, and Sites lists lapsed access', async () => {
  const { id } = await owner.call('POST', '/corpora', { name: 'Staging' });
  await owner.call('PATCH', `/corpora/${id}`, { curatorsOnly: true });
  const guest = await (await team.join('Guest', 'viewer')).openTab(browser, faults);
  await visit(guest, `/corpora/${id}`);
  await seeIn(guest, 'which only curators see');

  await visit(tab, `/corpora/${id}/categories`);
  await seeIn(tab, 'Hidden from viewers');
  await tab.getByLabel('Let viewers see it').check();
  await buttonIn(tab, 'Save').click();
  await tab.getByText('Hidden from viewers').waitFor({ state: 'detached' });
  await guest.reload();
  await guest.getByRole('heading', { name: 'Staging' }).waitFor();

  const saved = await owner.call('POST', '/access', { url: 'https://staging.test', access: { basicAuth: 'a:b' } });
  await team.db.access.update({ where: { id: saved.id }, data: { sealed: Buffer.alloc(64) } });
  await visit(tab, '/sites');
  await seeIn(tab, 'The access for https://staging.test was encrypted with another key. Enter it again.');
});

test('Settings changes your own password, signs you out elsewhere, and can revoke your keys', async () => {
  const viewer = await team.join('Viewer', 'viewer');
  const elsewhere = await team.signIn('Viewer');
  const { key } = await viewer.call('POST', '/keys', { name: 'Old script' });
  const own = await viewer.openTab(browser, faults);
  await visit(own, '/settings');
  await buttonIn(own, 'Change password').click();
  await own.getByLabel('Current password').fill('a wrong guess');
  for (const field of ['New password', 'Repeat it']) await own.getByLabel(field).fill('a newer password');
  await own.getByLabel('Also revoke').check();
  await buttonIn(own, 'Save the new password').click();
  await alertIn(own, 'The current password is wrong');
  await own.getByLabel('Current password').fill(PASSWORD);
  await buttonIn(own, 'Save the new password').click();
  await seeIn(own, 'Your password was changed');

  await visit(own, '/settings');
  await seeIn(own, 'Signed in as Viewer');
  expect([(await elsewhere.send('GET', '/me')).status, await statusWith(key)]).toEqual([401, 401]);
  expect((await post('/session', { email: emailOf('Viewer'), password: 'a newer password' })).status).toBe(204);
  await own.close();
});

test('the command line makes a key that expires, and revokes keys with a reset only when asked', async () => {
  const email = emailOf((await team.join('Forgetful', 'viewer')).name);
  const user = (...args) => pagekin(['user', ...args, '--json'], team.env);
  const [{ key, expiresAt }] = (await user('key', email, '--expires-in-days', '1')).lines;
  expect(Date.parse(expiresAt)).toBeGreaterThan(Date.now());
  expect((await user('reset-password', email)).stderr).toContain('still has 1 API key');
  expect(await statusWith(key)).toBe(200);
  expect((await user('reset-password', email, '--revoke-keys')).stderr).toContain('Revoked 1 API key');
  expect(await statusWith(key)).toBe(401);
});

test('behind a proxy, failed sign-ins slow only the client that sent them', async () => {
  const from = (client, body) => post('/session', body, { 'x-forwarded-for': client }).then(({ status }) => status);
  const guess = (email) => ({ email, password: 'a wrong guess' });
  // More than twice the limit, since a minute may end part-way. The client's own claim comes first in the header.
  const statuses = await Promise.all(
    Array.from({ length: 21 }, (_, n) => from(`198.51.100.${n}, 192.0.2.1`, guess(emailOf('Owner')))),
  );
  expect(new Set(statuses)).toEqual(new Set([401, 429]));
  const flood = await Promise.all(Array.from({ length: 125 }, () => from('192.0.2.1', guess(emailOf('Owner')))));
  expect(flood).toContain(429);
  expect(await from('192.0.2.2', { email: emailOf('Owner'), password: PASSWORD })).toBe(204);
  for (let n = 0; n < 11; n++)
    expect(await from('192.0.2.3', { email: emailOf('Owner'), password: PASSWORD })).toBe(204);
});
