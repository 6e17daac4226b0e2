import { createHash } from 'node:crypto';
import { join, posix } from 'node:path';
import type { ArchivePages } from './archive-pages';
import { subFolders } from './files';
import type { TreeFile } from './files';
import { BODY_FILE } from './har';
import { isResourceFolderName, type Origin } from './html';
import type { Meter } from './limits';
import { mirrorUrls } from './mirrors';
import type { SavedPage } from './types';

export interface TreeOptions {
  /** Empty for the loose files of an import, which go by their own names. */
  name: string;
  /** Files of trees with one identity can link to each other. */
  identity: string;
  /** Where the folder or zip lies. Loose files have their own paths. */
  location?: string;
  files: TreeFile[];
  /** The sub-folder that holds the whole tree. */
  folder?: string | null;
  /** How many archives it lies within. */
  depth?: number;
  meter?: Meter;
  /** Given for a zip that is one page. */
  single?: Origin & Pick<SavedPage, 'name' | 'location'>;
  /** Given for a WACZ, whose WARC files make one archive. */
  archive?: ArchivePages;
}

/** A folder or zip, replayed as a site of its own so that links from its root resolve too. */
export class FileTree {
  private readonly origin: string;
  private readonly subFolder: (path: string) => string | null;
  private readonly resourceFolders = new Set<string>();
  private readonly stems: Set<string>;
  private readonly byPath: Map<string, TreeFile>;
  private readonly harFolders: Set<string>;
  private readonly mirrorUrl: (path: string) => string | null;

  constructor(readonly options: TreeOptions) {
    const paths = options.files.map(({ path }) => path);
    this.origin = `https://${createHash('sha256').update(options.identity).digest('hex').slice(0, 12)}.saved.invalid`;
    this.byPath = new Map(options.files.map((file) => [file.path, file]));
    this.harFolders = new Set(paths.filter((path) => /\.har$/i.test(path)).map((path) => posix.dirname(path)));
    this.subFolder = subFolders(paths);
    this.mirrorUrl = mirrorUrls(options.files.map((file) => this.nameOf(file)));
    this.stems = new Set(
      paths.filter((path) => /\.[sx]?html?$/i.test(path)).map((path) => normal(path).replace(/\.\w+$/, '')),
    );
  }

  nameOf({ path }: TreeFile): string {
    return this.options.name ? `${this.options.name}/${path}` : path;
  }

  /** Where the file was copied from, if it lies in a mirror. */
  mirroredFrom(file: TreeFile): string | null {
    return this.mirrorUrl(this.nameOf(file).normalize('NFC'));
  }

  /** A mirror is replayed at its own addresses, since its pages may still link to those. */
  urlOf(file: TreeFile): string {
    return this.mirroredFrom(file) ?? this.origin + normal(file.path).split('/').map(encodeURIComponent).join('/');
  }

  locationOf({ diskPath, path }: TreeFile): string {
    return diskPath ?? join(this.options.location ?? '', path);
  }

  /** The facts about a page that follow from where it lies. */
  pageAt(file: TreeFile): Pick<SavedPage, 'kind' | 'name' | 'location' | 'folder' | 'replayUrl'> {
    const folder = this.options.folder ?? this.subFolder(file.path);
    return {
      kind: 'page',
      name: this.nameOf(file),
      location: this.locationOf(file),
      folder,
      replayUrl: this.urlOf(file),
    };
  }

  beside({ path }: TreeFile, name: string): TreeFile | undefined {
    return this.byPath.get(posix.join(posix.dirname(path), name));
  }

  /** Whether another file stands for this one: a HAR for its bodies, and a page for the backup that `wget -K` keeps. */
  isCovered({ path }: TreeFile): boolean {
    if (!path.endsWith('.orig'))
      return BODY_FILE.test(posix.basename(path)) && this.harFolders.has(posix.dirname(path));
    // wget puts `.orig` after a name, or in place of an `.html` that it has added.
    return ['', '.html', '.css'].some((ending) => this.byPath.has(path.replace(/\.orig$/, ending)));
  }

  /** Records that a folder beside the page holds its resources. */
  claim({ path }: TreeFile, folder: string): void {
    this.resourceFolders.add(normal(posix.join(posix.dirname(path), folder)));
  }

  /** Whether the file lies in a page's resource folder, where HTML is a frame and not a page. */
  isResource({ path }: TreeFile): boolean {
    if (this.options.single) return path !== 'index.html';
    for (let folder = posix.dirname(normal(path)); folder !== '/'; folder = posix.dirname(folder)) {
      if (this.resourceFolders.has(folder)) return true;
      if (isResourceFolderName(folder) && this.stems.has(folder.replace(/[_.-][a-z]+$/i, ''))) return true;
    }
    return false;
  }
}

/** macOS stores accents apart from their letters, though the page's links have them composed. */
export function normal(path: string): string {
  return posix.normalize(`/${path}`).normalize('NFC');
}
