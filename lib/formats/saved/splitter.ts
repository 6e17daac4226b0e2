import { stat } from 'node:fs/promises';
import { UserError } from '@/lib/errors';
import { ArchivePages } from './archive-pages';
import { PAGE_NAME } from './files';
import type { TreeFile } from './files';
import { htmlContentType, htmlOrigin, resourceFoldersOf } from './html';
import { Meter, OverLimit, SAVED_LIMITS } from './limits';
import { readMhtml } from './mhtml';
import { FORMATS, problemOf } from './problems';
import { resourceKey } from './resource-key';
import { kindOf, resourceType } from './sniff';
import { peekUnpacked, readWhole } from './streams';
import { Tree } from './tree';
import type { SavedEntry, SavedPage, SavedResource, SourceStore } from './types';
import { WarcReader } from './warc';
import { listedUrls, withZip } from './zip';

/** Replay runs no scripts and plays nothing. */
const UNUSED_NAME = /\.(m?js|js\.\p{L}+|json|map|mp[34]|webm|mov|ogg|pdf)$/iu;

/** Reads the files of one import. It yields resources and problems as it goes, and keeps the pages for the end. */
export class Splitter {
  private readonly found: (SavedPage | ArchivePages)[] = [];
  private readonly warcs: WarcReader;

  constructor(private readonly store: SourceStore) {
    this.warcs = new WarcReader(store);
  }

  async *readTree(tree: Tree): AsyncGenerator<SavedEntry> {
    const before = this.found.length;
    const problems = yield* this.readFiles(tree.options.files, tree);
    if (this.found.length === before && problems === 0 && !tree.options.archive) {
      throw new UserError('invalid', `It holds no saved pages (${FORMATS}).`);
    }
  }

  /** Returns how many could not be read. */
  async *readFiles(files: TreeFile[], tree: Tree): AsyncGenerator<SavedEntry, number> {
    let problems = 0;
    for (const file of files) {
      try {
        if (!UNUSED_NAME.test(file.path)) yield* this.readFile(file, tree);
      } catch (error) {
        if (error instanceof OverLimit && tree.options.meter) throw error;
        problems++;
        yield problemOf(tree.nameOf(file), error);
      }
    }
    return problems;
  }

  /** Returns the resource folders that the file links into. */
  async *readFile(file: TreeFile, tree: Tree): AsyncGenerator<SavedEntry, string[]> {
    const { depth = 0, archive } = tree.options;
    const [name, folder, replayUrl] = [tree.nameOf(file), tree.folderOf(file), tree.urlOf(file)];
    const meter = tree.options.meter ?? new Meter(file.diskPath ? (await stat(file.diskPath)).size : 0);
    const stream = await file.open();
    try {
      const { head, gzipped, ...peeked } = await peekUnpacked(stream);
      const chunks = meter.count(peeked.chunks);
      const isResource = tree.isResource(file);
      const kind = kindOf(head, file.path);
      const page = { kind: 'page', name, folder, replayUrl } as const;

      if (kind === 'warc') {
        if (!archive) this.found.push(new ArchivePages(name, folder));
        yield* this.warcs.read(chunks, archive ?? (this.found.at(-1) as ArchivePages), meter);
      } else if (archive) {
        if (/^pages\/.*\.jsonl$/.test(file.path)) for await (const url of listedUrls(chunks)) archive.list(url);
      } else if (kind === 'zip' && !isResource) {
        if (depth >= SAVED_LIMITS.depth)
          throw new UserError('too-large', `Zips are nested more than ${depth} deep here.`);
        yield* withZip(gzipped ? undefined : file.diskPath, chunks, ({ files, office }) => {
          if (office) return this.refuse(file, tree, head);
          const isWacz =
            files.some(({ path }) => /^archive\/.*\.warc/.test(path)) &&
            files.some(({ path }) => /^(pages\/|datapackage\.json)/.test(path));
          const wacz = isWacz ? new ArchivePages(name, folder) : undefined;
          if (wacz) this.found.push(wacz);
          return this.readTree(
            new Tree({ name, identity: replayUrl, files, folder, depth: depth + 1, meter, archive: wacz }),
          );
        });
      } else if (kind === 'mhtml' && !isResource) {
        const { bytes, ...origin } = readMhtml(await readWhole(chunks));
        this.found.push({
          ...page,
          ...origin,
          format: 'mhtml',
          contentType: 'multipart/related',
          source: await this.store.put(bytes),
        });
      } else if (kind === 'html') {
        const bytes = await readWhole(chunks);
        const resource = await this.resource(replayUrl, htmlContentType(bytes), bytes);
        yield resource;
        if (isResource) return [];
        const { contentType, source } = resource;
        this.found.push({ ...page, ...htmlOrigin(bytes), format: 'html', contentType, source });
        const folders = resourceFoldersOf(bytes, contentType);
        for (const linked of folders) tree.claim(file, linked);
        return folders;
      } else if (isResource || resourceType(head, file.path)) {
        yield await this.resource(replayUrl, resourceType(head, file.path), await readWhole(chunks));
      } else {
        this.refuse(file, tree, head);
      }
      return [];
    } finally {
      stream.destroy();
    }
  }

  *finish(): Generator<SavedEntry> {
    yield* this.warcs.resolveRevisits();
    yield* this.found.flatMap((found) => (found instanceof ArchivePages ? found.pages() : found));
  }

  private async resource(url: string, contentType: string, bytes: Buffer): Promise<SavedResource> {
    const source = await this.store.put(bytes);
    return { kind: 'resource', key: resourceKey(url), date: null, status: 200, contentType, location: null, source };
  }

  /** A folder may hold other things too, but a file that was given by itself, or is named like a page, must be one. */
  private refuse(file: TreeFile, tree: Tree, head: Buffer): [] {
    if (tree.options.name && !PAGE_NAME.test(file.path)) return [];
    if (head.length === 0) throw new UserError('invalid', 'The file is empty.');
    const safari = head.toString('latin1', 0, 6) === 'bplist' ? " Safari's web archives cannot be read." : '';
    throw new UserError('invalid', `This is not a saved page (${FORMATS}).${safari}`);
  }
}
