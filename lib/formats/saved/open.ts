import { createHash } from 'node:crypto';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { nearestInDate } from './nearest';
import { splitSaved } from './split';
import type { Replay, SavedInput, SavedPage, SavedProblem, SavedResource } from './types';

export interface OpenedSaved {
  pages: (SavedPage & { replay(): Promise<Replay> })[];
  problems: SavedProblem[];
  close(): Promise<void>;
}

/** Splits saved files into a scratch folder, for commands that have no database. */
export async function openSaved(inputs: SavedInput[]): Promise<OpenedSaved> {
  const scratch = await mkdtemp(join(tmpdir(), 'pagekin-saved-'));
  const opened: OpenedSaved = { pages: [], problems: [], close: () => rm(scratch, { recursive: true, force: true }) };
  const resources = new Map<string, SavedResource[]>();
  const read = (source: string): Promise<Buffer> => readFile(join(scratch, source));

  async function put(bytes: Uint8Array): Promise<string> {
    const source = createHash('sha256').update(bytes).digest('hex');
    await writeFile(join(scratch, source), bytes);
    return source;
  }

  async function replay({ url, format, contentType, replayUrl, source, date }: SavedPage): Promise<Replay> {
    return {
      url,
      format,
      contentType,
      replayUrl,
      bytes: await read(source),
      async resource(key) {
        const nearest = nearestInDate(resources.get(key) ?? [], date);
        if (!nearest) return null;
        return {
          status: nearest.status,
          contentType: nearest.contentType,
          location: nearest.location,
          bytes: await read(nearest.source),
        };
      },
    };
  }

  try {
    for await (const entry of splitSaved(inputs, { put })) {
      if (entry.kind === 'page') opened.pages.push({ ...entry, replay: () => replay(entry) });
      else if (entry.kind === 'problem') opened.problems.push(entry);
      else if (!resources.get(entry.key)?.push(entry)) resources.set(entry.key, [entry]);
    }
  } catch (error) {
    await opened.close();
    throw error;
  }
  return opened;
}
