// How long `compare` takes on a large site. The site is made of copies of the real redesigns' pages, as they were
// stored, and one page in twenty has moved without a redirect.
import fs from 'node:fs';
import path from 'node:path';
import { keyOf } from '@/lib/analyse';
import { chunks, connect, insertRows, newId, toBytes, type Db, type Rows } from '@/lib/db';
import { holdEmbedded } from '@/lib/db/embedded/hold';
import { embeddedUrl } from '@/lib/db/embedded/paths';
import { range } from '@/lib/learn';
import { decodeFacts, encodeFacts } from '@/lib/site/facts';
import { insertCorpus } from '@/lib/store/corpora';
import { pairStates } from '@/lib/store/site-states';
import { pagekin } from '@/test/support/pagekin';
import { timed, withNewDatabase } from '../farm/setting';
import { figure, printHeader, printRow } from '../genres/table';

const SIZES = [
  ['embedded', 5000],
  ['postgres', 5000],
  ['postgres', 50_000],
] as const;
const MOVED_EVERY = 20;

type Stored = Rows.Capture & { descriptors: Rows.Descriptor[] };

/** `redesigns` is the folder that the part of that name has filled. */
export async function scale(redesigns: string): Promise<void> {
  const pairs: Stored[][] = [];
  for (const name of fs.readdirSync(redesigns).filter((one) => one.endsWith('.data')))
    pairs.push(...(await using({ PAGEKIN_DATA: path.join(redesigns, name) }, readPairs)));
  console.log(`${pairs.length} real pairs of captures.`);
  printHeader('Database', 'Pages', 'Seconds', 'Moved pages found');
  for (const [kind, size] of SIZES)
    await withNewDatabase(kind, async (env) => {
      await pagekin(['access', 'list'], env);
      await using(env, (db) => fill(db, pairs, size));
      let lines: { movedTo: string | null; path: string }[] = [];
      const secs = await timed(
        async () =>
          ({ lines } = await pagekin(['compare', '--corpus', 'old', '--with', 'new', '--no-check', '--json'], env)),
      );
      if (lines.length < size) throw new Error(`Only ${lines.length} pages were compared.`);
      const found = lines.filter((line) => line.movedTo === `/moved${line.path}`).length;
      printRow(kind, size, secs.toFixed(1), figure(found / (size / MOVED_EVERY)));
    });
}

async function using<T>(
  { PAGEKIN_DATA, DATABASE_URL }: Record<string, string>,
  use: (db: Db) => Promise<T>,
): Promise<T> {
  const hold = DATABASE_URL ? null : await holdEmbedded(PAGEKIN_DATA, console.error);
  const db = connect(DATABASE_URL ?? embeddedUrl(PAGEKIN_DATA));
  return use(db).finally(() => db.$disconnect().then(() => hold?.release()));
}

async function readPairs(db: Db): Promise<Stored[][]> {
  const { id: corpusId } = await db.corpus.findFirstOrThrow();
  const include = { descriptors: { where: { OR: [{ kind: 'facts' }, keyOf('template')] } } };
  const pairs = [];
  for (const { before, after } of (await pairStates(db, { corpusId })).pairs) {
    const both = await db.capture.findMany({
      where: { id: { in: [before?.id ?? '', after?.id ?? ''] } },
      include,
      orderBy: { id: 'asc' },
    });
    if (both.filter(({ descriptors }) => descriptors.length === 2).length === 2) pairs.push(both);
  }
  return pairs;
}

async function fill(db: Db, pairs: Stored[][], size: number): Promise<void> {
  for (const [side, name] of ['old', 'new'].entries()) {
    await insertCorpus(db, { name });
    const { id: corpusId } = await db.corpus.findFirstOrThrow({ where: { name } });
    for (const numbers of chunks(range(size), 250)) {
      const copies = numbers.map((n) => {
        const moves = n % MOVED_EVERY === 0;
        const url = `https://site.test${moves && side === 1 ? '/moved' : ''}/section-${n % pairs.length}/page-${n}`;
        const { descriptors, ...capture } = pairs[n % pairs.length][side];
        const id = newId();
        return {
          page: { id, corpusId, key: String(n), url, name: url, site: 'site.test', revision: 0 },
          capture: {
            ...capture,
            id,
            pageId: id,
            importId: null,
            url,
            name: url,
            finalUrl: url,
            title: `${n} ${capture.title}`,
            exchange: capture.exchange && { ...(capture.exchange as object), redirects: [] },
          },
          descriptors: descriptors.map((row) => ({
            ...row,
            captureId: id,
            bytes: moves && row.kind === 'facts' ? withOwnWords(row.bytes, n) : row.bytes,
          })),
        };
      });
      await insertRows(
        db,
        'Page',
        copies.map(({ page }) => page),
      );
      await insertRows(db, 'Capture', copies.map(({ capture }) => capture) as never);
      await db.descriptor.createMany({ data: copies.flatMap(({ descriptors }) => descriptors) });
    }
  }
  await db.$executeRaw`ANALYZE`;
}

/** A page can be found again only by words that its copies lack. */
function withOwnWords(bytes: Uint8Array, n: number): Uint8Array<ArrayBuffer> {
  const facts = decodeFacts(bytes);
  for (const passage of facts.passages.filter(({ kept }) => kept))
    Object.assign(passage, { text: passage.text.replace(/\p{L}{5,}/gu, `$&${n}`), key: passage.key + n });
  return toBytes(encodeFacts(facts));
}
