// A list's saved pages are answered as they are read, so that the database never holds those that need no render.
import path from 'node:path';
import { Readable } from 'node:stream';
import { AnswerThreads, PAGES_AHEAD } from '@/lib/answer/threads';
import { chunks, type Db } from '@/lib/db';
import type { Entry, InputOptions } from '@/lib/formats/inputs';
import { AnsweringArchive } from '@/lib/load/archive';
import type { Ending } from '@/lib/schemas';
import { insertResources, RESOURCES_PER_INSERT } from '@/lib/store/archives';
import { endingOf } from '@/lib/store/end-capture';
import type { ImportRecord } from '@/lib/store/imports';
import { frozenAnswer, servingModel } from '@/lib/store/serving';
import { sourceStore } from '@/lib/store/sources';

export type AnsweredEntry = Entry & { ending?: Ending };

export async function* answerSaved(
  db: Db,
  { id, markupModelId, options: { map, render, timeoutSecs, extract } }: ImportRecord<'list'>,
  scratch: string,
  readEntries: (storeArchive: InputOptions['storeArchive']) => AsyncIterable<Entry>,
): AsyncGenerator<AnsweredEntry> {
  const threads = new AnswerThreads();
  const serving = await servingModel(db, markupModelId);
  const wanted = { own: serving.own, map, timeoutSecs, content: extract ? {} : undefined };
  const archive = new AnsweringArchive(path.join(scratch, 'pages'), render!, (page) => threads.answer(page, wanted));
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
    const result = await archive.answerOf({ ...entry.saved, url: entry.url });
    if (result.outcome !== 'later')
      return { ...entry, ending: endingOf(result, result.outcome === 'ok' ? frozenAnswer(result, serving) : null) };
    await Promise.all([store(entry.saved.source), (resourcesStored ??= storeResources())]);
    return entry;
  }

  try {
    yield* Readable.from(readEntries((inputs) => archive.split(inputs))).map(answered, { concurrency: PAGES_AHEAD });
  } finally {
    await threads.close();
  }
}
