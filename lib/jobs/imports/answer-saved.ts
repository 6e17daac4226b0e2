// A list's saved pages are answered as they are read, so that the database never holds those that need no render.
import path from 'node:path';
import { Readable } from 'node:stream';
import { AnsweringArchive } from '@/lib/classify/archive';
import { wantsRender } from '@/lib/classify/routing';
import { MarkupThreads, PAGES_AHEAD } from '@/lib/classify/threads';
import { chunks, type Db } from '@/lib/db';
import type { Entry, InputOptions } from '@/lib/formats/inputs';
import { withoutCredentials } from '@/lib/formats/urls';
import { ImportSettings, type MarkupEnding } from '@/lib/schemas';
import { insertResources, RESOURCES_PER_INSERT } from '@/lib/store/archives';
import type { ImportRecord } from '@/lib/store/imports';
import { sourceStore } from '@/lib/store/sources';
import { answererFor } from '@/lib/jobs/markup/answerer';

export type AnsweredEntry = Entry & { ending?: MarkupEnding };

export async function* answerSaved(
  db: Db,
  { id, corpusId, markupModelId: modelId, options }: ImportRecord,
  scratch: string,
  readEntries: (storeArchive: InputOptions['storeArchive']) => AsyncIterable<Entry>,
): AsyncGenerator<AnsweredEntry> {
  const { map, render } = ImportSettings.parse(options);
  const threads = new MarkupThreads();
  const answerer = await answererFor(db, (task) => threads.classify(task), { corpusId, modelId, map });
  const archive = new AnsweringArchive(path.join(scratch, 'pages'), answerer.classify, render === 'auto');
  const store = async (source: string): Promise<unknown> => sourceStore(db).put(await archive.read(source));
  let resourcesStored: Promise<void> | undefined;

  async function storeResources(): Promise<void> {
    for (const resources of chunks(archive.sharedResources(), RESOURCES_PER_INSERT)) {
      for (const { source } of resources) await store(source);
      await insertResources(db, id, resources);
    }
  }

  async function answered(entry: Entry): Promise<AnsweredEntry> {
    if ('reason' in entry || !entry.saved) return entry;
    const result = await archive.answerOf(entry.saved, withoutCredentials(entry.url ?? ''));
    if (render !== 'auto' || !wantsRender(result, false)) return { ...entry, ending: answerer.endingOf(result) };
    await Promise.all([store(entry.saved.source), (resourcesStored ??= storeResources())]);
    return entry;
  }

  try {
    yield* Readable.from(readEntries((inputs) => archive.split(inputs))).map(answered, { concurrency: PAGES_AHEAD });
  } finally {
    await threads.close();
  }
}
