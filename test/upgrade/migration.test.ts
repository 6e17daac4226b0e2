// The frozen data holds only finished work. These are the other states that a database of 0.1.0 can be in.
import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { migrationSql } from '@/lib/db';
import { driftFrom } from '@/lib/db/schema-engine';
import { toImportRecord } from '@/lib/store/imports';
import { pageKeyOf } from '@/lib/store/page-status';
import * as use from '@/lib/use-cases';
import { actor, ALL, renderWaiting } from '../support/corpora';
import { HAS_POSTGRES, newDatabase, openDatabase } from '../support/databases';
import { pagekin, ROOT } from '../support/pagekin';
import { query } from '../support/postgres';

const TALLY = '{"total": 2, "added": 1, "duplicates": 0, "labelled": 0, "rejected": 1, "conflicts": 1}';
const UNFINISHED_WORK = `
  INSERT INTO "Corpus" (id, name, key, method, "paperOptions") VALUES ('old', 'Old', 'old', 'full', '{}');
  INSERT INTO "Corpus" (id, name, key, method, "paperOptions") VALUES ('routes', 'Routes', 'routes', 'full', '{}');
  INSERT INTO "Page" (id, "corpusId", key, url, name, site, revision)
    VALUES ('route', 'routes', '${pageKeyOf({ url: 'https://mail.test/' })}', 'https://mail.test/#inbox/12', 'route', 'mail.test', 0);
  INSERT INTO "Category" (id, "corpusId", name, key, colour) VALUES ('news', 'old', 'News', 'news', '#000000');
  INSERT INTO "Page" (id, "corpusId", key, url, name, site, status, "coverId", "categoryId", revision) VALUES
    ('gone', 'old', 'gone', 'https://a.test/gone', 'gone', 'a.test', 'ok', 'gone1', 'news', 0),
    ('twice', 'old', 'twice', 'https://a.test/twice', 'twice', 'a.test', 'failed', NULL, NULL, 0),
    ('waits', 'old', 'waits', 'https://a.test/story', 'waits', 'a.test', 'waiting', NULL, NULL, 0);
  INSERT INTO "Import" (id, purpose, "corpusId", name, actor, state, options, tally, "resumeKey") VALUES
    ('polite', 'pages', 'old', 'Pasted text', 'Owner', 'added', '{}', '${TALLY}', NULL),
    ('rude', 'pages', 'old', 'list.csv', 'Owner', 'cancelled', '{"ignoreRobots": true}', '${TALLY}', NULL),
    ('killed', 'pages', 'old', 'list.csv', 'Owner', 'reading', '{}', '${TALLY}', 'key');
  INSERT INTO "ImportRow" ("importId", position, row, input, status, reason, url, "pageKey", fingerprint, category)
    VALUES ('polite', 2, 3, 'gone', 'conflict', 'A conflict.', 'https://a.test/gone', 'gone', 'live:', 'Blog');
  INSERT INTO "Capture" (id, "pageId", "importId", url, name, fingerprint, status, "keepAnyway", date, "finishedAt") VALUES
    ('gone1', 'gone', 'polite', 'https://a.test/gone', 'gone', 'live:', 'ok', true, '2024-01-01', '2024-01-01'),
    ('gone2', 'gone', NULL, 'https://a.test/gone', 'gone', 'live:', 'http-error', false, NULL, '2024-02-01'),
    ('twice1', 'twice', 'rude', 'https://a.test/twice', 'twice', 'live:', 'cancelled', false, NULL, '2024-01-01'),
    ('twice2', 'twice', NULL, 'https://a.test/twice', 'twice', 'live:', 'not-a-page', false, NULL, '2024-02-01'),
    ('waits1', 'waits', 'polite', 'https://a.test/story', 'waits', 'live:', 'rendering', false, NULL, NULL);`;

describe.skipIf(!HAS_POSTGRES)('a Postgres database of 0.1.0', () => {
  const frozen = (name) => fs.readFileSync(`${ROOT}/test/upgrade/0.1.0/${name}`);
  const counts = new Map();
  let open;

  beforeAll(async () => {
    const env = await newDatabase('postgres');
    const sql = (...statement) => query(env.DATABASE_URL, ...statement);
    await sql(`${migrationSql('0001_initial')};
      CREATE TABLE _prisma_migrations (id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
        migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
        started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count int NOT NULL DEFAULT 0);
      INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('1', '', '0001_initial', now())`);
    for (const part of gunzipSync(frozen('pagekin.backup')).toString().split('\n["table",').slice(1)) {
      const [head, ...lines] = part.split('\n');
      const [table, rows] = [head.slice(0, -1), lines.filter((line) => line.startsWith('{'))];
      await sql(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [`[${rows}]`]);
      if (rows.length > 0) counts.set(table, 0);
    }
    await sql(UNFINISHED_WORK);
    for (const table of counts.keys()) counts.set(table, (await sql(`SELECT FROM ${table}`)).length);
    open = await openDatabase(env);
  });
  afterAll(() => open.close());

  test('is migrated in place, and keeps every row', async () => {
    expect(await driftFrom(open.url)).toBeNull();
    expect(counts.get('"Snapshot"')).toBeGreaterThan(20);
    for (const [table, count] of counts)
      expect(await query(open.url, `SELECT FROM ${table}`), table).toHaveLength(count);
  });

  test('its captures keep their outcomes, and gain the requests that they were rendered under', async () => {
    const read = (id) => open.db.capture.findUnique({ where: { id } });
    expect((await read('gone1')).request).toEqual({ honourRobots: true, keepAnyway: true, noPictures: false });
    expect((await read('twice1')).request).toMatchObject({ honourRobots: false });
    const statuses = await Promise.all(
      ['gone1', 'gone2', 'twice2', 'waits1'].map(async (id) => (await use.getCapture(open.db, actor, id)).status),
    );
    expect(statuses).toEqual(['ok', 'http-error', 'not-a-page', 'rendering']);
  });

  test('its failed pages each have one cause', async () => {
    const { items } = await use.listPages(open.db, actor, 'old', ALL);
    expect(items.map(({ id, status, failure }) => [id, status, failure?.captureId])).toEqual([
      ['waits', 'waiting', undefined],
      ['twice', 'failed', 'twice2'],
      ['gone', 'failed', 'gone2'],
    ]);
  });

  test('a page whose fragment now counts is still found by its own URL, and only by that', async () => {
    const add = async (url) =>
      (await pagekin(['import', '-', '--corpus', 'routes', '--json', '--no-wait'], open.env, url)).code;
    expect([await add('https://mail.test/#inbox/12'), await add('https://mail.test/')]).toEqual([0, 0]);
    expect((await use.listPages(open.db, actor, 'routes', ALL)).items.map(({ url }) => url)).toEqual([
      'https://mail.test/#inbox/12',
      'https://mail.test/',
    ]);
  });

  test('its unfinished work can be finished', async () => {
    expect((await use.getImport(open.db, actor, 'killed')).state).toBe('failed');
    await renderWaiting(open.db, { id: 'waits1' });
    expect(await use.getImport(open.db, actor, 'polite')).toMatchObject({ state: 'done', firstInput: 'gone' });
    expect((await use.applyConflicts(open.db, actor, 'polite')).tally.conflicts).toBe(0);
    expect((await use.getPage(open.db, actor, 'gone')).category.name).toBe('Blog');
  });
});

test.skipIf(!HAS_POSTGRES)('the imports of 0.2.0 get their kinds', async () => {
  const { DATABASE_URL: url } = await newDatabase('postgres');
  const names = fs.readdirSync(`${ROOT}/prisma/migrations`).filter((name) => /^\d/.test(name));
  const [old, later] = [names.slice(0, 6), names.slice(6)];
  for (const name of old) await query(url, migrationSql(name));
  await query(
    url,
    `INSERT INTO "Corpus" (id, name, key, method, "paperOptions") VALUES ('site', 'Site', 'site', 'full', '{}');
    INSERT INTO "Import" (id, purpose, "corpusId", state, options, name, actor, tally) VALUES
      ('1', 'pages', 'site', 'preview', '{"preview": true, "category": "News"}', '', '', '${TALLY}'),
      ('2', 'pages', 'site', 'added', '{"device": "mobile", "crawl": {"maxPages": 9, "include": [], "exclude": []}}', '', '', '${TALLY}'),
      ('3', 'pages', 'site', 'adding', '{"again": true, "ignoreRobots": true}', '', '', '${TALLY}'),
      ('4', 'predictions', 'site', 'reading', '{"render": "auto"}', '', '', '${TALLY}'),
      ('5', 'predictions', NULL, 'added', '{"checks": {"corpusId": "old", "withId": "site"}}', '', '', '${TALLY}')`,
  );
  for (const name of later) await query(url, migrationSql(name));
  const records = (await query(url, 'SELECT * FROM "Import" ORDER BY id')).map(toImportRecord);
  expect(records.map(({ kind, state, options }) => [kind, state, options])).toEqual([
    ['import', 'preview', { preview: true, category: 'News' }],
    ['crawl', 'added', { device: 'mobile', crawl: { maxPages: 9, include: [], exclude: [], render: 'always' } }],
    ['recapture', 'adding', { ignoreRobots: true }],
    ['list', 'reading', { render: 'auto' }],
    ['checks', 'added', { checks: { corpusId: 'old', withId: 'site' } }],
  ]);
});
