/** Keeps bytes by their content: the database for an import, a scratch folder for a one-off command. */
export interface SourceStore {
  /** Returns the SHA-256 of the bytes, in hex. */
  put(bytes: Uint8Array, archived?: Archived): Promise<string>;
  /** In place of `put`, for a store that can read a plain file again and so needs no copy of it. */
  refer?(bytes: Uint8Array, diskPath: string): string;
}

/** What a WARC says of a response, so that a store can deal with it as it goes by. */
export interface Archived {
  url: string;
  contentType: string;
  /** Whether it is HTML that came with status 200. */
  mayBePage: boolean;
}

/** A file or folder on disk, and the name that the user knows it by (which may hold slashes). */
export interface SavedInput {
  path: string;
  name: string;
  /** The locations of files inside it that are not to be read. */
  except?: string[];
  /** For the names in a zip, where they are not in Unicode. */
  encoding?: string;
}

export interface SavedPage {
  kind: 'page';
  /** The input's name, followed by the page's place in it if the input is a folder or archive. */
  name: string;
  /** The path on disk of the file that holds it. Inside a zip it goes on as if the zip were a folder. */
  location: string;
  /** The first sub-folder that holds the page, which an import may take as its category. */
  folder: string | null;
  /** The page's address and date, where the file records them. */
  url: string | null;
  date: Date | null;
  format: 'html' | 'mhtml';
  contentType: string;
  /** The address that the page is replayed at, against which its resources' URLs resolve. */
  replayUrl: string;
  source: string;
}

/** A response that a page of the same import may ask for: a style sheet, an image, a redirect. */
export interface SavedResource {
  kind: 'resource';
  /** `resourceKey` of its URL. */
  key: string;
  date: Date | null;
  status: number;
  contentType: string;
  location: string | null;
  source: string;
}

/** A file that could not be read, or not to its end. */
export interface SavedProblem {
  kind: 'problem';
  name: string;
  /** The file's path, in the same form as a page's `location`. */
  location: string;
  reason: string;
  /** True if it could be read, and only holds no saved page. */
  empty?: boolean;
  /** For a page that an archive holds only an HTTP error for. */
  httpStatus?: number;
}

export type SavedEntry = SavedPage | SavedResource | SavedProblem;

export interface ReplayResponse extends Pick<SavedResource, 'status' | 'contentType' | 'location'> {
  bytes: Uint8Array;
}

/** All that the renderer needs to show a saved page with the network off. */
export interface Replay extends Pick<SavedPage, 'url' | 'format' | 'contentType' | 'replayUrl'> {
  bytes: Uint8Array;
  /** The resource under this key that is nearest in date to the page. */
  resource(key: string): Promise<ReplayResponse | null>;
}

export type PageBytes = Pick<Replay, 'bytes' | 'contentType' | 'format'>;
