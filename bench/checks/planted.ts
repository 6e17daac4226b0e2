// Plants faults in real sites and in WordPress, and counts those that are found and the sound pages that get a finding.
import fs from 'node:fs';
import path from 'node:path';
import type { ComparedPage, RuleName } from '@/lib/schemas';
import { printHeader, printRow } from '../genres/table';
import { blog } from '../sites/content';
import { Session } from '../sites/session';
import { withRun } from '../testbed/harvest';
import { HOST } from '../testbed/processes';
import { startWordPress } from '../testbed/software/wordpress';
import type { Run } from '../testbed/types';
import { FAULTS, type Parts } from './faults';
import { Relaunch } from './relaunch';
import { savedSite, serve, type Answer } from './saved-site';
import SITES from './sites.json';

/** Each site gets every second form, starting from `half`. */
const TARGETS: { name: string; split: string; half: number; parts: Parts }[] = [
  {
    name: 'wordpress',
    split: 'development',
    half: 0,
    parts: { content: '.entry-content', records: 'main > article, .wp-block-post' },
  },
  {
    name: 'moddys',
    split: 'development',
    half: 1,
    parts: {
      content: '.product-info__block-list, main .prose',
      records: 'product-list product-card',
      price: '.product-info sale-price',
      buy: '.product-info buy-buttons button',
    },
  },
  { name: 'cycleboom', split: 'test', half: 0, parts: { content: 'main .entry-content', records: 'main > article' } },
  { name: 'plumschool', split: 'test', half: 1, parts: { content: '.content', records: 'article' } },
];

/** What was planted, kept so that the comparisons can be made again without the crawls. */
interface Plan {
  faults: [string, { rule: RuleName; form: string }][];
  sound: [string, boolean][];
}

export async function planted(
  dataDir: string,
  output: string,
  isChosen: (site: { name: string; split: string }) => boolean,
): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const target of TARGETS.filter(isChosen))
    await withRun(path.join(output, 'software'), async (run) => {
      const { name, split } = target;
      const [file, data] = ['json', 'data'].map((ending) => path.join(output, `${name}.${ending}`));
      if (!fs.existsSync(file)) {
        fs.rmSync(data, { recursive: true, force: true });
        const plan = await crawlStates(run, target, dataDir, output, data);
        fs.writeFileSync(file, JSON.stringify(plan));
      }
      const plan = JSON.parse(fs.readFileSync(file, 'utf8')) as Plan;
      for (const [title, [folder, ...flags]] of Object.entries({
        'as it was': [`${data}.again`],
        'new theme and addresses': [data, '--with', 'relaunched', '--no-check'],
      })) {
        const report = path.join(output, `${name}, ${title}.html`);
        const session = new Session(run, 1, output, folder);
        await session.forget();
        const { lines } = await session.run('compare', '--corpus', name, ...flags, '--report', report);
        rows.push([
          `${name} (${split})`,
          title,
          ...scored(`${name}, ${title}`, plan, lines as ComparedPage[], flags.length === 0),
        ]);
      }
    });
  printHeader('Site', 'State', 'Faults', 'Found by their rule', 'Found at all', 'Sound pages', 'With a finding');
  for (const row of rows) printRow(...(row as [string]));
}

async function crawlStates(
  run: Run,
  { name, half, parts }: (typeof TARGETS)[number],
  dataDir: string,
  output: string,
  data: string,
): Promise<Plan> {
  const saved = SITES.find((site) => site.name === name);
  const wordpress = saved ? null : await startWordPress(run, 'twentytwentyone', blog());
  const site = saved
    ? savedSite(path.join(dataDir, 'sites', name), saved)
    : proxyTo(`http://${HOST}:${wordpress!.port}`);
  const home = saved?.start ?? '/';
  const relaunch = new Relaunch(site, home, parts);
  await relaunch.choose(FAULTS.filter((_, at) => at % 2 === half));
  const port = await serve(run, relaunch.answer);
  const [session, again] = [data, `${data}.again`].map((folder) => new Session(run, port, output, folder));
  await session.crawl(name, home);
  // Both states are set against the one first crawl.
  fs.rmSync(again.data, { recursive: true, force: true });
  await session.run('backup', path.join(run.scratch, 'backup'));
  await again.run('restore', path.join(run.scratch, 'backup'));
  relaunch.phase = { isAfter: true, moved: false, rethemed: false };
  await again.crawl(name, home);
  relaunch.phase = { isAfter: true, moved: true, rethemed: !wordpress };
  await wordpress?.evaluate(`switch_theme('twentytwentythree');`);
  await session.crawl('relaunched', home);
  await session.run('compare', '--corpus', name, '--with', 'relaunched');
  return { faults: [...relaunch.faults], sound: [...relaunch.sound] };
}

function proxyTo(upstream: string): Answer {
  return async (address, origin) => {
    const response = await fetch(upstream + address, { redirect: 'manual' });
    const type = response.headers.get('content-type') ?? '';
    const bytes = Buffer.from(await response.arrayBuffer());
    const location = response.headers.get('location')?.replace(upstream, origin);
    return {
      status: response.status,
      headers: { 'content-type': type, ...(location && { location }) },
      body: type.startsWith('text/') ? bytes.toString().replaceAll(upstream, origin) : bytes,
    };
  };
}

/** Prints each miss and each false alarm. A link to a page that has a fault is rightly reported, and is neither. */
function scored(title: string, { faults, sound }: Plan, lines: ComparedPage[], isSameDesign: boolean): number[] {
  const byPath = new Map(lines.map((line) => [line.path, line]));
  const broken = new Set(
    faults.flatMap(([page, { rule }]) => (rule === 'gone' ? page.replace(/(index)?\.html$|\/$/, '') : [])),
  );
  const findingsOf = (page: string): ComparedPage['findings'] =>
    (byPath.get(page)?.findings ?? []).filter(
      ({ rule, after }) =>
        rule !== 'link-broken' || !broken.has(after.value!.replace(/^\/site|(index)?\.html$|\/$/g, '')),
    );
  const missed = faults.filter(([page, { rule }]) => !findingsOf(page).some((finding) => finding.rule === rule));
  const alarms = sound.filter(([page]) => findingsOf(page).length > 0);
  const said = (page: string): string =>
    byPath.has(page)
      ? findingsOf(page)
          .map(({ rule, message }) => `${rule}: ${message}`)
          .join(' ')
      : 'It was not compared.';
  for (const [page, { rule, form }] of missed)
    console.log(`${title}: missed ${rule} (${form}) on ${page}. ${said(page)}`);
  for (const [page] of alarms) console.log(`${title}: false alarm on ${page}. ${said(page)}`);
  for (const [page] of sound.filter(
    ([one, isEdited]) => isSameDesign && !isEdited && byPath.get(one)?.contentScore !== 0,
  ))
    console.log(
      `${title}: not the same on ${page}. ${JSON.stringify([byPath.get(page)?.lost, byPath.get(page)?.added])}`,
    );
  const unseen = missed.filter(([page]) => findingsOf(page).length === 0);
  return [faults.length, faults.length - missed.length, faults.length - unseen.length, sound.length, alarms.length];
}
