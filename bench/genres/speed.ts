import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { DEFAULT_KEYS, describePage, METHODS, NeighbourIndex, PAPER_DEFAULTS, trainModel } from '@/lib/analyse';
import type { Example } from '@/lib/analyse';
import { evenSample, quantile, sum } from '@/lib/learn';
import { createRenderer } from '@/lib/render';
import type { BenchCorpus } from './examples';
import { cpuMs, figure, printHeader, printRow } from './table';

const INDEX_SIZES = [25_000, 50_000, 100_000];

export async function speed(corpora: BenchCorpus[]): Promise<void> {
  printHeader(
    'Corpus',
    'Render, ms',
    'All descriptors, ms',
    'Ratio',
    ...METHODS.map((name) => `Training \`${name}\`, s`),
  );
  for (const { name, examples } of corpora) {
    const [render, describe] = await renderAndDescribeMs(evenSample(examples, 30));
    const training = METHODS.map(
      (method) => cpuMs(() => trainModel(examples, { method, paper: PAPER_DEFAULTS })) / 1000,
    );
    const times = [render.toFixed(0), describe.toFixed(1), figure(describe / render)];
    printRow(name, ...times, ...training.map((seconds) => seconds.toFixed(1)));
  }
  printHeader('Examples in the index', 'Search, ms', 'Slowest, ms', 'One change, µs', 'Memory, MB');
  for (const size of INDEX_SIZES)
    measureIndex(
      corpora.flatMap(({ examples }) => examples),
      size,
    );
}

/** Means by the clock, taken page by page in turn so that both meet the same load. */
async function renderAndDescribeMs(examples: BenchCorpus['examples']): Promise<[number, number]> {
  const renderer = await createRenderer({ concurrency: 1, allowHosts: [], allowCommand: () => '', timeoutSecs: 180 });
  const times: [number, number][] = [];
  try {
    for (const { source } of examples) {
      const format = source.file.endsWith('.mhtml') ? 'mhtml' : 'html';
      const replay = { format, contentType: 'text/html', replayUrl: 'https://saved.invalid/' } as const;
      const saved = { ...replay, url: source.url, bytes: readFileSync(source.file), resource: async () => null };
      const result = await renderer.render({ kind: 'saved', ...saved });
      if (result.outcome !== 'ok') continue;
      const start = performance.now();
      describePage(result.snapshot, DEFAULT_KEYS);
      times.push([result.timings.total, performance.now() - start]);
    }
  } finally {
    await renderer.close();
  }
  return [sum(times.map(([render]) => render)) / times.length, sum(times.map(([, own]) => own)) / times.length];
}

/** Real layouts, repeated: a search reads every row whatever it holds. */
function measureIndex(examples: Example[], size: number): void {
  const layoutAt = (at: number): Uint8Array => examples[at % examples.length].descriptors.layout;
  const newId = (): string => Buffer.from(randomUUID()).toString();
  const before = usedBytes();
  const index = new NeighbourIndex();
  const fillMs = cpuMs(() => {
    for (let at = 0; at < size; at++) index.set(newId(), newId(), at % 2 === 0, layoutAt(at));
  });
  const megabytes = (usedBytes() - before) / 1e6;
  const searches = evenSample(examples, 40).map(({ descriptors }) =>
    cpuMs(() => index.search(descriptors.layout, { limit: 12, labelledOnly: true })),
  );
  const measures = [quantile(searches, 0.5), quantile(searches, 1), (1000 * fillMs) / size, megabytes];
  printRow(index.size.toLocaleString('en'), ...measures.map((measure) => measure.toFixed(0)));
}

function usedBytes(): number {
  setFlagsFromString('--expose-gc');
  // Array buffers are released by the collection after the one that finds them dead.
  runInNewContext('gc(); gc()');
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
