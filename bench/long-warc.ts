// Extracts a long WARC to Parquet, with one kill on the way: docs/benchmarks/extraction.md. Build first, with `npm run prepare`.
//   npx tsx bench/long-warc.ts DATA_DIR [--pages N]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { bytes } from '@/lib/quantities';
import { ROOT } from '@/test/support/pagekin';
import { scriptArguments } from '@/training/arguments';
import { readManifest } from '@/training/corpus';

/** Smaller pages, so that the run takes minutes. */
const MOST_PAGE_BYTES = 60_000;
const KILL_AFTER_SECS = 60;
const SAMPLE_SECS = 30;

const { dataDir, cacheDir, options } = scriptArguments('pages');
const count = Number(options.pages ?? 100_000);
mkdirSync(cacheDir, { recursive: true });
const [warc, output] = ['warc.gz', 'parquet'].map((ending) => path.join(cacheDir, `long-${count}.${ending}`));
if (!statSync(warc, { throwIfNoEntry: false })) writeWarc();

const start = Date.now();
await run(KILL_AFTER_SECS);
await run();
const secs = (Date.now() - start) / 1000;
const rows = await parquetReadObjects({ file: await asyncBufferFromFile(output), columns: ['input'] });
const distinct = new Set(rows.map(({ input }) => input as string)).size;
console.log(
  `${rows.length} rows for ${distinct} of ${count} pages, in ${secs.toFixed(0)} s, or ${(count / secs).toFixed(0)} a second.`,
);
console.log(`The WARC has ${bytes(statSync(warc).size)}, and ${output} has ${bytes(statSync(output).size)}.`);

function writeWarc(): void {
  const pages = ['page-types', 'many-genres', 'fresh']
    .flatMap((name) => readManifest(dataDir, name))
    .filter(({ file }) => file.endsWith('.html') && statSync(file).size < MOST_PAGE_BYTES)
    .map(({ file }) =>
      Buffer.concat([Buffer.from('HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n'), readFileSync(file)]),
    );
  for (let at = 0; at < count; at++) {
    const block = pages[at % pages.length];
    const head = `WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://site.example/${at}\r\nContent-Length: ${block.length}\r\n\r\n`;
    appendFileSync(warc, gzipSync(Buffer.concat([Buffer.from(head), block, Buffer.from('\r\n\r\n')]), { level: 1 }));
  }
}

async function run(killAfterSecs?: number): Promise<void> {
  const command = ['extract', '--from', warc, '--render', 'never', '--output', output];
  const child = spawn(process.execPath, [path.join(ROOT, 'bin/pagekin.cjs'), ...command], { stdio: 'inherit' });
  const memory: string[] = [];
  const sampling = setInterval(() => {
    // A process that has just ended shows none.
    const kilobytes = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1];
    if (kilobytes) memory.push(bytes(1024 * Number(kilobytes)));
  }, SAMPLE_SECS * 1000);
  if (killAfterSecs) setTimeout(() => child.kill('SIGKILL'), killAfterSecs * 1000).unref();
  await once(child, 'exit');
  clearInterval(sampling);
  console.log(`Memory every ${SAMPLE_SECS} s: ${memory.join(', ')}`);
}
