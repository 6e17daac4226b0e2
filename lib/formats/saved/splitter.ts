import { lstat, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UserError } from '@/lib/errors';
import { ArchivePages } from './archive-pages';
import { diskFile, PAGE_NAME, type TreeFile } from './files';
import { readHar } from './har';
import { htmlContentType, htmlOrigin, resourceFoldersOf, validDate, type Origin } from './html';
import { errorPagesAmong } from './httrack';
import { Meter, OverLimit, SAVED_LIMITS } from './limits';
import { readMhtml } from './mhtml';
import { isMirrorsOwn, pageUrlOf } from './mirrors';
import { NoSavedPages, problemOf, refuseIfMeantAsPage, UNREAD_ARCHIVES } from './problems';
import { resourceKey } from './resource-key';
import { originInManifest, withoutRootFolder, zipWithin } from './single-file';
import { fileKindOf, resourceType } from './sniff';
import { peekUnpacked, readWhole, undamaged } from './streams';
import { FileTree } from './tree';
import type { SavedEntry, SavedPage, SavedResource, SourceStore } from './types';
import { WarcReader } from './warc';
import { listedUrls, withZip } from './zip';
import type { Zip } from './zip';

/** Not stored, because a replay runs no scripts and plays no media. */
const UNUSED_NAME = /\.(m?js|js\.\p{L}+|json|map|mp[34]|webm|mov|ogg|pdf)$/iu;

/** Reads the files of one import. It yields resources and problems as it goes, and keeps the pages for the end. */
export class Splitter {
  private readonly found: (SavedPage | ArchivePages)[] = [];
  private readonly warcs: WarcReader;
  private problems = 0;

  constructor(
    private readonly store: SourceStore,
    /** The locations of files in folders and zips that are not to be read. */
    private readonly except: Set<string>,
    private readonly encoding?: string,
  ) {
    this.warcs = new WarcReader(store);
  }

  async *readTree(tree: FileTree): AsyncGenerator<SavedEntry> {
    const before = this.found.length + this.problems;
    yield* this.readFiles(tree.options.files, tree);
    if (this.found.length + this.problems === before && !tree.options.archive) {
      throw new NoSavedPages();
    }
  }

  async *readFiles(files: TreeFile[], tree: FileTree): AsyncGenerator<SavedEntry> {
    const errorPages = await errorPagesAmong(files);
    for (const file of files) {
      const [location, httpStatus] = [tree.locationOf(file), errorPages.get(file.path)];
      try {
        if (UNUSED_NAME.test(file.path) || this.except.has(location)) continue;
        if (!httpStatus) yield* this.readFile(file, tree);
        else if (PAGE_NAME.test(file.path)) {
          const reason = `The site answered with HTTP status ${httpStatus} when it was copied.`;
          this.problems++;
          yield { kind: 'problem', name: tree.nameOf(file), location, reason, httpStatus };
        }
      } catch (error) {
        if (error instanceof OverLimit && tree.options.meter) throw error;
        this.problems++;
        yield problemOf(tree.nameOf(file), location, error);
      }
    }
  }

  /** Returns the resource folders that the file links into. */
  async *readFile(file: TreeFile, tree: FileTree): AsyncGenerator<SavedEntry, string[]> {
    if (tree.isCovered(file)) return [];
    const { archive } = tree.options;
    const meter = tree.options.meter ?? new Meter(file.diskPath ? (await stat(file.diskPath)).size : 0);
    const stream = await file.open();
    try {
      const { head, gzipped, parts } = await peekUnpacked(stream);
      const chunks = undamaged(meter.count(parts));
      const kind = fileKindOf(head, file.path);
      if (kind === 'warc') {
        yield* this.warcs.read(parts, archive ?? this.newArchive(file, tree), meter);
      } else if (archive) {
        if (/^pages\/.*\.jsonl$/.test(file.path)) for await (const url of listedUrls(chunks)) archive.list(url);
      } else if (kind === 'html') {
        return yield* this.readHtml(file, tree, await readWhole(chunks), gzipped ? undefined : file.diskPath);
      } else if (tree.isResource(file) || (kind === 'other' && resourceType(head, file.path))) {
        yield await this.resource(file, tree, resourceType(head, file.path), await readWhole(chunks));
      } else if (kind === 'mhtml') {
        const { bytes, ...origin } = readMhtml(await readWhole(chunks));
        const source = await this.store.put(bytes);
        this.found.push({ ...tree.pageAt(file), ...origin, format: 'mhtml', contentType: 'multipart/related', source });
      } else if (kind === 'zip') {
        yield* withZip(gzipped ? undefined : file.diskPath, chunks, this.encoding, (zip) =>
          this.readZip(file, tree, zip, meter),
        );
      } else if (kind === 'self-extracting') {
        yield* withZip(undefined, zipWithin(await readWhole(chunks)), this.encoding, (zip) =>
          this.readZip(file, tree, zip, meter, true),
        );
      } else if (kind === 'har') {
        yield* readHar(
          await readWhole(chunks, SAVED_LIMITS.harBytes),
          this.newArchive(file, tree),
          this.store,
          (name) => bodyBeside(file, tree, name),
        );
      } else if (kind !== 'other') {
        throw new UserError('invalid', UNREAD_ARCHIVES[kind]);
      } else {
        refuseIfMeantAsPage(file, tree, head);
      }
      return [];
    } finally {
      stream.destroy();
    }
  }

  *finish(): Generator<SavedEntry> {
    yield* this.warcs.resolveRevisits();
    yield* this.found.flatMap((found) => (found instanceof ArchivePages ? found.entries() : found));
  }

  /** A page is a resource too, since another may frame it. */
  private async *readHtml(
    file: TreeFile,
    tree: FileTree,
    bytes: Buffer,
    plainPath?: string,
  ): AsyncGenerator<SavedEntry, string[]> {
    const resource = await this.resource(file, tree, htmlContentType(bytes), bytes, plainPath);
    yield resource;
    if (tree.isResource(file) || (tree.options.name && isMirrorsOwn(bytes))) return [];
    const { contentType, source, date } = resource;
    this.found.push({
      ...tree.pageAt(file),
      ...originOf(file, tree, bytes, date),
      format: 'html',
      contentType,
      source,
    });
    const folders = resourceFoldersOf(bytes, contentType);
    for (const folder of folders) tree.claim(file, folder);
    return folders;
  }

  private async *readZip(
    file: TreeFile,
    tree: FileTree,
    { files: all, kind }: Zip,
    meter: Meter,
    isOnePage = kind === 'single-file',
  ): AsyncGenerator<SavedEntry> {
    if (kind === 'office') return refuseIfMeantAsPage(file, tree);
    const files = isOnePage ? withoutRootFolder(all) : all;
    const depth = (tree.options.depth ?? 0) + 1;
    if (depth > SAVED_LIMITS.depth)
      throw new UserError(
        'too-large',
        `It holds zips that are nested more than ${SAVED_LIMITS.depth} deep. Unpack it first.`,
      );
    const { name, location, folder, replayUrl } = tree.pageAt(file);
    const archive = kind === 'wacz' ? this.newArchive(file, tree) : undefined;
    const single = isOnePage ? { name, location, ...(await originInManifest(files)) } : undefined;
    yield* this.readTree(
      new FileTree({ name, identity: replayUrl, location, files, folder, depth, meter, archive, single }),
    );
  }

  private newArchive(file: TreeFile, tree: FileTree): ArchivePages {
    const { name, location, folder } = tree.pageAt(file);
    const archive = new ArchivePages(name, location, folder);
    this.found.push(archive);
    return archive;
  }

  private async resource(
    file: TreeFile,
    tree: FileTree,
    contentType: string,
    bytes: Buffer,
    plainPath?: string,
  ): Promise<SavedResource> {
    const source = (plainPath && this.store.refer?.(bytes, plainPath)) || (await this.store.put(bytes));
    // wget dates a file as its server did. Two mirrors of one site are told apart by that.
    const changed = tree.mirroredFrom(file) && (file.date ?? (await stat(file.diskPath!)).mtime);
    const date = changed ? validDate(changed.toJSON()) : null;
    return {
      kind: 'resource',
      key: resourceKey(tree.urlOf(file)),
      date,
      status: 200,
      contentType,
      location: null,
      source,
    };
  }
}

async function bodyBeside(har: TreeFile, tree: FileTree, name: string): Promise<Buffer | null> {
  const path = har.diskPath && join(dirname(har.diskPath), name);
  const isOnDisk = path && (await lstat(path).catch(() => null))?.isFile();
  const file = isOnDisk ? diskFile(path, name) : tree.beside(har, name);
  const stream = await file?.open();
  return stream ? readWhole(tree.options.meter?.count<Buffer>(stream) ?? stream).finally(() => stream.destroy()) : null;
}

/** What the page says of itself comes before what its zip or its folder says. */
function originOf(file: TreeFile, tree: FileTree, bytes: Buffer, fileDate: Date | null): Origin {
  const { url, date } = htmlOrigin(bytes);
  const { single } = tree.options;
  const mirrored = tree.mirroredFrom(file);
  return {
    ...single,
    url: url ?? single?.url ?? (mirrored && pageUrlOf(mirrored, bytes)),
    date: date ?? single?.date ?? fileDate,
  };
}
