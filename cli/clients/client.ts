import type { Access } from '@/lib/access';
import { UserError } from '@/lib/errors';
import type {
  Analysed,
  BatchLine,
  BatchPaging,
  ChangedPage,
  CompareWith,
  Crawl,
  Evaluation,
  ExportFormat,
  FailedInput,
  FetchOptions,
  GroupFilter,
  Groups,
  Import,
  ImportSettings,
  NewChecks,
  NewCrawl,
  NewEvaluation,
  NewSavedAccess,
  Paged,
  Paging,
  Rejection,
  SavedAccess,
  SiteComparison,
  SiteReport,
} from '@/lib/schemas';
import type { SavedInput } from '@/lib/formats/saved/types';
import { note } from '../output';

export type ReportFormat = 'html' | ExportFormat;
type Parts = AsyncIterable<string | Uint8Array> | string[];

export interface Submission {
  purpose: Import['purpose'];
  corpus?: string;
  options: ImportSettings;
  access?: Access;
  inputs: SavedInput[];
  /** What makes two runs the same command, beside the above. */
  identity: unknown;
}

/** What commands need of Pagekin, whether it is this machine's data or a server's. Each call that waits does so for a moment only. */
export interface Client extends SiteClient {
  /** An import of pages makes its corpus if need be. */
  submit(submission: Submission): Promise<{ id: string; resumed: boolean }>;
  /** With `needsFarm`, it makes sure that a worker will render the import's pages. */
  getImport(id: string, needsFarm: boolean): Promise<Import>;
  /** The command is done with the import. A preview is discarded. */
  leave(finished: Import): Promise<void>;
  rejections(id: string, paging: Paging): Promise<Paged<Rejection>>;
  failures(id: string, paging: Paging): Promise<Paged<FailedInput>>;
  answers(id: string, paging: BatchPaging): Promise<Paged<BatchLine>>;
  startEvaluation(corpus: string, input: NewEvaluation): Promise<Evaluation>;
  getEvaluation(id: string): Promise<Evaluation>;
  /** Gives page types to the pages that an earlier release captured, or else says that some lack one. */
  ensurePageTypes(corpus: string): Promise<void>;
  groups(corpus: string, filter: GroupFilter): Promise<Analysed<Groups>>;
  changes(corpus: string): Promise<Analysed<ChangedPage[]>>;
  exportPages(corpus: string, format: ExportFormat): Promise<Parts>;
  /** While the model is being trained, it fails with an error that has `retryAfterSecs`. */
  exportModel(corpus: string): Promise<Parts>;
}

export interface SiteClient {
  startCrawl(input: NewCrawl): Promise<Crawl>;
  /** It makes sure that a worker runs the crawl. */
  getCrawl(id: string): Promise<Crawl>;
  siteReport(corpus: string): Promise<Analysed<SiteReport>>;
  exportSiteReport(corpus: string, format: ReportFormat): Promise<Parts>;
  captureAgain(corpus: string, options: FetchOptions): Promise<Import>;
  checkMissingPaths(corpus: string, input: NewChecks): Promise<Import | null>;
  compare(corpus: string, other: CompareWith): Promise<Analysed<SiteComparison>>;
  exportComparison(corpus: string, other: CompareWith, format: ReportFormat): Promise<Parts>;
  listAccess(): Promise<SavedAccess[]>;
  saveAccess(input: NewSavedAccess): Promise<SavedAccess>;
  deleteAccess(id: string): Promise<void>;
}

export const WAIT_SECS = 1;
export const ANALYSIS_WAIT_SECS = 30;

export async function everyItem<T>(read: (paging: Paging) => Promise<Paged<T>>): Promise<T[]> {
  const all: T[] = [];
  for (let cursor: string | null | undefined; cursor !== null;) {
    const { items, next } = await read({ cursor, limit: 1000 });
    all.push(...items);
    cursor = next;
  }
  return all;
}

export async function untilReady<T>(read: () => Promise<Analysed<T>>): Promise<T> {
  for (;;) {
    const { status, message, result } = await read();
    if (status === 'failed') throw new UserError('unavailable', message!);
    if (status === 'ready') return result!;
    note('Still working…');
  }
}
