// The pages of WARC files as they go by, with their bytes and without their resources. Memory does not grow with the files.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { ArchivePages, type Payload, type Response } from './archive-pages';
import { HTML_TYPE, storePayload } from './archived';
import { diskFile, folderFiles, PAGE_NAME } from './files';
import type { Body } from './http-body';
import { headOf } from './is-saved';
import { Meter } from './limits';
import { hashOf } from './open';
import { problemOf } from './problems';
import { fileKindOf } from './sniff';
import { peekUnpacked } from './streams';
import type { SavedInput, SavedPage, SavedProblem } from './types';
import { unresolved, warcItems, type Revisit } from './warc';

export interface WarcFile extends SavedInput {
  bytes: number;
  /** The index of the input that it is, or lies in. */
  input: number;
}

type Unfiled = (SavedPage & { bytes: Buffer }) | SavedProblem;
export type Streamed = Unfiled & { file: WarcFile };

/** What each record was. A `part` is a frame, a fragment, or a page that came twice on one day. */
export type RecordCounts = Record<'page' | 'error' | 'problem' | 'part' | 'redirect' | 'file' | 'metadata', number>;

/** A response is judged once this many records have followed it, since they may show that it is only a frame. */
const LOOKAHEAD = 32;

/** The files, if the inputs are nothing but WARC files and folders of them. */
export async function warcsAmong(inputs: SavedInput[]): Promise<WarcFile[] | null> {
  const warcs: WarcFile[] = [];
  for (const [input, given] of inputs.entries()) {
    const stats = await stat(given.path).catch(() => null);
    const inside = stats?.isDirectory() ? await folderFiles(given.path, given.name).catch(() => []) : null;
    if (inside?.some((file) => /\.(csv|tsv|xlsx|jsonl)$/i.test(file.path))) return null;
    const files =
      inside?.filter((file) => PAGE_NAME.test(file.path)) ??
      (stats?.isFile() ? [diskFile(given.path, given.name)] : []);
    if (files.length === 0) return null;
    for (const file of files) {
      if (!file.diskPath || fileKindOf(await headOf(file), file.path) !== 'warc') return null;
      warcs.push({
        path: path.resolve(file.diskPath),
        name: file.path,
        bytes: (await stat(file.diskPath)).size,
        input,
      });
    }
  }
  return warcs;
}

export class WarcStream {
  readonly counts: RecordCounts = { page: 0, error: 0, problem: 0, part: 0, redirect: 0, file: 0, metadata: 0 };
  bytesRead = 0;
  private readonly revisits: [Revisit, WarcFile][] = [];

  constructor(private readonly files: WarcFile[]) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<Streamed> {
    for (const file of this.files) {
      for await (const entry of this.entriesOf(file)) yield this.counted(entry, file);
    }
    if (this.revisits.length > 0) yield* this.revisited();
  }

  private async *entriesOf(file: WarcFile): AsyncGenerator<Unfiled> {
    const pages = new ArchivePages(file.name, file.path, null, true);
    const { counts } = this;
    let records = 0;
    /** With the number of the record that each came in. */
    const waiting: [number, Response, Held][] = [];
    function* judged(before: number): Generator<Unfiled> {
      while (waiting.length > 0 && waiting[0][0] <= before) {
        const [, response, { bytes, ...payload }] = waiting.shift()!;
        const entry = pages.judge({ ...response, ...payload });
        if (entry) yield entry.kind === 'page' ? { ...entry, bytes } : entry;
        else counts[payload.markup ? 'part' : 'file']++;
      }
    }
    try {
      for await (const item of this.itemsOf(file, pages, true)) {
        records++;
        if (item.kind === 'response' && (item.response.status >= 400 || mayBeHtml(item.response))) {
          const payload = await held(item.response, item.body);
          pages.note(item.response, payload);
          waiting.push([records, item.response, payload]);
        } else if (item.kind === 'response') {
          pages.note(item.response, { markup: null });
          counts[item.response.location ? 'redirect' : 'file']++;
        } else if (item.kind === 'revisit') {
          if (mayBeHtml(item.response)) this.revisits.push([item, file]);
          else counts.file++;
        } else if (item.kind !== 'problem') counts[item.kind]++;
        yield* judged(item.kind === 'problem' ? records : records - LOOKAHEAD);
        if (item.kind === 'problem') yield item;
      }
      yield* judged(records);
    } catch (error) {
      yield* judged(records);
      yield problemOf(file.name, file.path, error);
    }
  }

  /** A revisit's payload was let go long ago, so the files are read once more. */
  private async *revisited(): AsyncGenerator<Streamed> {
    const open = new Set(this.revisits);
    const byName = new Map<string, typeof this.revisits>();
    const judges = new Map(this.files.map((file) => [file, new ArchivePages(file.name, file.path, null, true)]));
    // By the most exact name that it has, and then by the other.
    for (const rank of [0, 1]) {
      byName.clear();
      for (const one of open) if (!byName.get(one[0].names[rank])?.push(one)) byName.set(one[0].names[rank], [one]);
      for (const file of open.size > 0 ? this.files : []) {
        for await (const item of this.itemsOf(file, new ArchivePages('', '', null, true), false)) {
          if (item.kind !== 'response') continue;
          for (const one of item.names
            .flatMap((name) => byName.get(name) ?? [])
            .filter((found) => open.delete(found))) {
            const [{ response }, own] = one;
            const { bytes, ...payload } = await held({ ...item.response, status: 200 }, item.body);
            const entry = judges.get(own)!.judge({ ...response, ...payload });
            if (entry?.kind === 'page') yield this.counted({ ...entry, bytes }, own);
            else this.counts.part++;
          }
        }
      }
    }
    for (const [revisit, file] of open) {
      const problem = unresolved(revisit, judges.get(file)!);
      if (problem) yield this.counted(problem, file);
      else this.counts.file++;
    }
  }

  private async *itemsOf(file: WarcFile, pages: ArchivePages, isFirstReading: boolean): ReturnType<typeof warcItems> {
    const stream = createReadStream(file.path, { highWaterMark: 2 ** 20 });
    const before = this.bytesRead;
    try {
      for await (const item of warcItems((await peekUnpacked(stream)).parts, pages, new Meter(file.bytes, Infinity))) {
        if (isFirstReading) this.bytesRead = before + stream.bytesRead;
        yield item;
      }
    } catch (error) {
      // The first reading has told of it.
      if (isFirstReading) throw error;
    } finally {
      stream.destroy();
    }
  }

  private counted(entry: Unfiled, file: WarcFile): Streamed {
    this.counts[entry.kind === 'page' ? 'page' : entry.httpStatus ? 'error' : 'problem']++;
    return { ...entry, file };
  }
}

type Held = Payload & { bytes: Buffer };

function mayBeHtml({ status, contentType }: Response): boolean {
  return status === 200 && (!contentType || HTML_TYPE.test(contentType));
}

async function held(response: Response, body: Body): Promise<Held> {
  return { ...(await storePayload({ put: async (bytes) => hashOf(bytes) }, response, body)), bytes: body.bytes };
}
