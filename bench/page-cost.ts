// Where a rendered page's processor time goes: docs/benchmarks/farm.md. It reads the whole machine's, so run nothing else.
//   npx tsx bench/page-cost.ts DATA_DIR [--pages 24] [--rounds 2]
import { STORED_KEYS } from '@/lib/analyse';
import { answerPage } from '@/lib/answer/page';
import { sum } from '@/lib/learn';
import { createRenderer } from '@/lib/render';
import { cutElements } from '@/lib/render/in-page/document';
import { scrollDown } from '@/lib/render/in-page/scroll';
import { Tab } from '@/lib/render/tab';
import { scriptArguments } from '@/training/arguments';
import { busyMs } from './farm/setting';
import { servePages } from './speed/serve-pages';

const { dataDir, options } = scriptArguments('pages', 'rounds');
const { pages = '24', rounds = '2' } = options;

/** What the tab is told as each stage begins. */
const STAGES: Record<string, string> = {
  'Page.navigate': 'Loading and settling',
  [`function ${scrollDown.name}(`]: 'Scrolling',
  [`function ${cutElements.name}(`]: 'Snapshot',
  'Page.captureScreenshot': 'Pictures',
};
const spent = new Map<string, number>();
let current = { stage: '', since: 0 };

function begin(stage: string): void {
  const now = busyMs();
  if (current.stage) spent.set(current.stage, (spent.get(current.stage) ?? 0) + now - current.since);
  current = { stage, since: now };
}

const open = Tab.open.bind(Tab);
Tab.open = async (...given) => {
  const tab = await open(...given);
  const send = tab.session.send.bind(tab.session);
  tab.session.send = (method, params) => {
    const command = method + JSON.stringify(params);
    for (const [sign, stage] of Object.entries(STAGES)) if (command.includes(sign)) begin(stage);
    return send(method, params);
  };
  return tab;
};

const served = await servePages(dataDir, 'styled-genres', Number(pages), { withScript: true });
const renderer = await createRenderer({ concurrency: 1, allowHosts: served.hosts, allowCommand: () => '' });
for (let round = 0; round <= Number(rounds); round++) {
  // The first round only warms up.
  if (round === 1) spent.clear();
  for (const url of served.urls) {
    begin('Opening and closing the tab');
    const page = await renderer.render({ kind: 'live', url }, { cacheScope: `round ${round}` });
    if (page.outcome !== 'ok') throw new Error(page.message);
    begin('Describing and classifying');
    answerPage({ ...page, rendered: true, url, finalUrl: url }, { keys: STORED_KEYS, snapshot: true });
    begin('');
  }
}
await Promise.all([renderer.close(), served.close()]);
spent.set('All', sum([...spent.values()]));
console.table(Object.fromEntries([...spent].map(([stage, ms]) => [stage, Math.round(ms / +rounds / +pages)])));
