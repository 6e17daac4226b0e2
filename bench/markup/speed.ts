// Each figure is of a whole command, from its start to its end, with the embedded database.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { range } from '@/lib/learn';
import { RENDER_MODES, type RenderMode } from '@/lib/render-request';
import type { BatchLine } from '@/lib/schemas';
import { scratchFolder } from '@/lib/scratch';
import { pagekin, ROOT, type Env } from '@/test/support/pagekin';
import { readManifest } from '@/training/corpus';
import { median, timed, withNewDatabase } from '../farm/setting';
import { figure, printHeader, printRow } from '../genres/table';
import { startDistant } from '../testbed/distant';
import { withRun } from '../testbed/harvest';
import { SOFTWARE } from '../testbed/software';

const FAMILIES = ['roundcube', 'dokuwiki', 'gitea', 'express-cart', 'pelican', 'mkdocs'];
const BUILT_BY_SCRIPT = ['docsify', 'swagger-ui'];
/** Each page is listed this often, or starting the command would be most of the time. */
const SOFTWARE_VISITS = 4;
const SHORT_LIST = 400;
const ROUNDS = 5;

/** Runs one list in each way. `isRight` is left out where the shipped models have learned the pages. */
async function compareModes(
  title: string,
  rows: object[],
  env: Env,
  isRight?: (line: BatchLine, at: number) => boolean,
): Promise<void> {
  await withNewDatabase('embedded', async (own) => {
    const list = path.join(own.PAGEKIN_DATA, 'list.csv');
    writeFileSync(list, Papa.unparse(rows));
    await pagekin(['user', 'list'], own);
    printHeader(
      `${title}, ${rows.length} pages`,
      'Pages a second',
      'Times `always`',
      'Rendered',
      'Failed',
      ...(isRight ? ['Accuracy'] : []),
    );
    const rates: Partial<Record<RenderMode, number>> = {};
    for (const mode of RENDER_MODES) {
      let lines: BatchLine[] = [];
      const command = ['predict', '--from', list, '--render', mode, '--keep', 'none', '--ignore-robots', '--json'];
      const rate = (rates[mode] =
        rows.length / (await timed(async () => ({ lines } = await pagekin(command, { ...own, ...env })))));
      if (lines.length !== rows.length) throw new Error(`${mode} gave ${lines.length} lines.`);
      const share = (holds: (line: BatchLine, at: number) => unknown): string =>
        figure(lines.filter(holds).length / lines.length);
      const failed = lines.filter(({ outcome }) => outcome !== 'ok').length;
      const accuracy = isRight ? [share(isRight)] : [];
      printRow(
        `\`${mode}\``,
        rate.toFixed(1),
        (rate / rates.always!).toFixed(1),
        share(({ rendered }) => rendered),
        failed,
        ...accuracy,
      );
    }
  });
}

export function saved(dataDir: string, corpus: string): Promise<void> {
  return compareModes(
    corpus,
    readManifest(dataDir, corpus).map(({ file, url }) => ({ file, url })),
    {},
  );
}

/** An error page is right when its status fails it, as it does in every way. */
export function software(cacheDir: string): Promise<void> {
  return withRun(path.join(cacheDir, 'software'), async (run) => {
    const names = SOFTWARE.filter(({ family }) => FAMILIES.includes(family)).map(({ name }) => name);
    const { pages: distinct, hosts } = await startDistant(run, [...names, ...BUILT_BY_SCRIPT]);
    // Software compiles its templates for the first visitor.
    for (const { url } of distinct) await fetch(url, { redirect: 'manual' }).then((response) => response.arrayBuffer());
    const pages = range(SOFTWARE_VISITS).flatMap(() => distinct);
    const isRight = ({ outcome, pageType }: BatchLine, at: number): boolean =>
      (outcome === 'http-error' ? 'error' : pageType?.name) === pages[at].type;
    await compareModes(
      'Running software',
      pages.map(({ url }) => ({ url })),
      { PAGEKIN_ALLOW_HOSTS: hosts.join() },
      isRight,
    );
  });
}

/** A list so short that starting up counts. */
export async function shortList(dataDir: string): Promise<void> {
  const all = readManifest(dataDir, 'page-types');
  const rows = range(SHORT_LIST).map((at) => all[Math.floor((at * all.length) / SHORT_LIST)]);
  const list = path.join(scratchFolder(), 'list.csv');
  writeFileSync(list, Papa.unparse(rows.map(({ file, url }) => ({ file, url }))));
  printHeader(`${SHORT_LIST} saved pages`, '`always`, seconds', '`never`, seconds', 'Times as fast');
  for (const flags of [[], ['--no-store']]) {
    const secs: number[] = [];
    for (const mode of ['always', 'never'])
      await withNewDatabase('embedded', async (env) => {
        await pagekin(['user', 'list'], env);
        secs.push(await timed(() => pagekin(['predict', '--from', list, '--render', mode, '--json', ...flags], env)));
      });
    printRow(
      `\`${['predict', ...flags].join(' ')}\``,
      ...secs.map((one) => one.toFixed(1)),
      (secs[0] / secs[1]).toFixed(1),
    );
  }
}

/** From starting Node to the library's first answer. */
export async function firstAnswer(): Promise<void> {
  const [library, page] = ['dist/library/index.js', 'samples/try/article.html'].map((file) =>
    JSON.stringify(path.join(ROOT, file)),
  );
  const call = (name: string): string => `await (await import(${library})).${name}(fs.readFileSync(${page}))`;
  printHeader('From starting Node', 'Seconds');
  for (const [title, code] of [
    ['Node alone', '0'],
    ...['classifyHtml', 'extractHtml'].map((name) => [`\`${name}\``, call(name)]),
  ]) {
    const secs: number[] = [];
    const script = `import fs from 'node:fs'; ${code}`;
    while (secs.length < ROUNDS)
      secs.push(await timed(async () => execFileSync(process.execPath, ['--input-type=module', '-e', script])));
    printRow(title, median(secs).toFixed(2));
  }
}

export function command(): Promise<void> {
  const file = path.join(ROOT, 'samples/try/product.html');
  return withNewDatabase('embedded', async (env) => {
    await pagekin(['user', 'list'], env);
    const commands: Record<string, [string[], Env]> = {
      '`describe`': [['describe', file], env],
      '`predict`': [['predict', file], env],
      '`predict`, with a new data directory': [['predict', file], {}],
      '`predict --no-store`': [['predict', file, '--no-store'], env],
      '`predict --no-store --render never`': [['predict', file, '--no-store', '--render', 'never'], env],
    };
    const secs = new Map(Object.keys(commands).map((title) => [title, [] as number[]]));
    for (let round = 0; round < ROUNDS; round++) {
      for (const [title, [args, own]] of Object.entries(commands)) {
        const run = async (): Promise<void> => {
          const { code, stderr } = await pagekin(args, own);
          if (code !== 0) throw new Error(stderr);
        };
        secs.get(title)!.push(await timed(run));
      }
    }
    printHeader('One file, with no server', 'Seconds', 'Times `describe`');
    for (const [title, own] of secs)
      printRow(title, median(own).toFixed(2), (median(own) / median(secs.get('`describe`')!)).toFixed(2));
  });
}
