import { rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { scratchFolder } from '@/lib/scratch';
import { isUserError } from '@/lib/errors';
import { diskFile, folderFiles, type TreeFile } from '../saved/files';
import { isResourceFolderName } from '../saved/html';
import { anySaved } from '../saved/is-saved';
import { Meter, SAVED_LIMITS } from '../saved/limits';
import type { SavedInput } from '../saved/types';
import { openZip } from '../saved/zip';
import { holdsBookmarks } from './sort';
import type { OpenedTable, TableFile } from './types';

const TABLE_NAME = /(\.(csv|tsv|xlsx|jsonl|ndjson)|(^|\/)(?=[^/]*(url|link|manifest))[^/]*\.txt)(\.gz)?$/i;
/** Among saved pages these belong to the site, as its robots.txt, sitemap and feeds do. */
const OTHER_LIST_NAME = /\.(txt|xml|rss|atom|rdf)(\.gz)?$/i;
/** Only these are looked into, so that no other page of a large folder is read twice. */
const BOOKMARKS_NAME = /(^|\/)(?=[^/]*(bookmark|favou?rite|lesezeichen|export))[^/]*\.html?$/i;

/** A folder or zip to look through. */
interface Place {
  name: string;
  location: string;
  /** Given inside a zip, to count what is unpacked from it. */
  meter?: Meter;
  depth: number;
}

/** Finds the files in folders and zips that may be tables, and copies those in zips to a scratch folder. */
export class InnerTables {
  private scratch: string | undefined;
  private copies = 0;

  /** `onGuessedNames` hears of each zip whose names are not in Unicode. */
  constructor(
    private readonly encoding?: string,
    private readonly onGuessedNames?: (zip: string, names: string[]) => void,
  ) {}

  async *of(input: SavedInput, kind: 'folder' | 'zip'): AsyncGenerator<TableFile | OpenedTable> {
    const place = { name: input.name, location: input.path, depth: 0 };
    // The reader of saved pages reports a folder that cannot be listed.
    if (kind === 'folder') yield* this.inFiles(input, place, await folderFiles(input.path).catch(() => []));
    else yield* this.inZip(input, place, diskFile(input.path, input.name));
  }

  async close(): Promise<void> {
    if (this.scratch) await rm(this.scratch, { recursive: true, force: true });
  }

  private async *inFiles(input: SavedInput, place: Place, files: TreeFile[]): AsyncGenerator<TableFile | OpenedTable> {
    const bookmarks = new Set<TreeFile>();
    for (const file of files) if (BOOKMARKS_NAME.test(file.path) && (await holdsBookmarks(file))) bookmarks.add(file);
    let hasPages: boolean | undefined;

    for (const file of files) {
      const name = `${place.name}/${file.path}`;
      const location = join(place.location, file.path);
      if (/\.zip$/i.test(file.path)) yield* this.inZip(input, { ...place, name, location }, file);
      if (!TABLE_NAME.test(file.path) && !OTHER_LIST_NAME.test(file.path) && !bookmarks.has(file)) continue;

      hasPages ??= await anySaved(files.filter((other) => !bookmarks.has(other)));
      const amongPages = !bookmarks.has(file) && (hasPages || name.split('/').some(isResourceFolderName));
      if (amongPages && !TABLE_NAME.test(file.path)) continue;
      const table = { name, location, input, amongPages, inZip: place.depth > 0 };
      try {
        yield { ...table, path: await this.onDisk(file, place.meter) };
      } catch (error) {
        if (!isUserError(error)) throw error;
        yield { ...table, path: location, error };
      }
    }
  }

  private async *inZip(input: SavedInput, place: Place, file: TreeFile): AsyncGenerator<TableFile | OpenedTable> {
    if (place.depth >= SAVED_LIMITS.depth) return;
    let path: string | undefined;
    let zip;
    try {
      zip = await openZip((path = await this.onDisk(file, place.meter)), this.encoding);
      if (zip.guessedNames.length > 0) this.onGuessedNames?.(place.name, zip.guessedNames);
      const meter = place.meter ?? new Meter((await stat(path)).size);
      if (zip.kind === 'plain') yield* this.inFiles(input, { ...place, meter, depth: place.depth + 1 }, zip.files);
    } catch (error) {
      // The reader of saved pages reports a zip that is damaged or too large.
      if (!isUserError(error)) throw error;
    } finally {
      zip?.close();
      if (path && !file.diskPath) await rm(path, { force: true });
    }
  }

  private async onDisk(file: TreeFile, meter: Meter | undefined): Promise<string> {
    if (file.diskPath) return file.diskPath;
    const stream = await file.open();
    try {
      const path = join((this.scratch ??= scratchFolder()), String(this.copies++));
      await writeFile(path, meter?.count<Buffer>(stream) ?? stream);
      return path;
    } finally {
      stream.destroy();
    }
  }
}
