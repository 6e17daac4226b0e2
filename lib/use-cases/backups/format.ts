import type { Prisma } from '@/lib/db';

/**
 * A backup is gzipped JSON Lines: a header, then for each table a line with its name followed by
 * its rows, and last a line that counts the rows. A row is Postgres's own JSON for it.
 */
export const BACKUP_FORMAT = 'pagekin-backup';
export const BACKUP_VERSION = 1;

export interface BackupHeader {
  format: typeof BACKUP_FORMAT;
  version: number;
  /** The schema that the rows are in. */
  migrations: string[];
}

/** A row's line starts with a brace, and the lines between rows with a bracket. */
export type Marker = ['table', string] | ['end', number];

/** These hold caches, heartbeats, delays, rate limits, claims and sessions. A backup leaves them out. */
type Transient =
  | 'Analysis'
  | 'Worker'
  | 'Session'
  | 'Verification'
  | 'SiteDelay'
  | 'TrainingFailure'
  | 'RateLimit'
  | 'Guess'
  | 'ReviewClaim';

/** Each table's primary key, and how many rows to read at a time. A table comes after those that it refers to. */
export const TABLES: Record<Exclude<Prisma.ModelName, Transient>, { key: string[]; batch: number }> = {
  Setting: { key: ['key'], batch: 1000 },
  User: { key: ['id'], batch: 1000 },
  Account: { key: ['id'], batch: 1000 },
  Invite: { key: ['id'], batch: 1000 },
  ApiKey: { key: ['id'], batch: 1000 },
  Corpus: { key: ['id'], batch: 1000 },
  Category: { key: ['id'], batch: 1000 },
  CategoryEvent: { key: ['id'], batch: 1000 },
  Removal: { key: ['id'], batch: 1000 },
  Page: { key: ['id'], batch: 1000 },
  LabelEvent: { key: ['id'], batch: 1000 },
  SpotCheck: { key: ['corpusId'], batch: 1000 },
  Import: { key: ['id'], batch: 20 },
  ImportRow: { key: ['importId', 'position'], batch: 1000 },
  Crawl: { key: ['id'], batch: 20 },
  CrawlPattern: { key: ['crawlId', 'pattern'], batch: 1000 },
  CrawlUrl: { key: ['crawlId', 'key'], batch: 500 },
  LinkCheck: { key: ['importId', 'key'], batch: 1000 },
  Approval: { key: ['id'], batch: 20 },
  Watch: { key: ['corpusId'], batch: 20 },
  Access: { key: ['id'], batch: 20 },
  Source: { key: ['id'], batch: 1000 },
  SourceChunk: { key: ['sourceId', 'position'], batch: 8 },
  Resource: { key: ['id'], batch: 1000 },
  Capture: { key: ['id'], batch: 1000 },
  Snapshot: { key: ['captureId'], batch: 20 },
  Screenshot: { key: ['captureId'], batch: 20 },
  Descriptor: { key: ['captureId', 'kind', 'version', 'parameters'], batch: 500 },
  Model: { key: ['id'], batch: 1 },
  Prediction: { key: ['id'], batch: 200 },
  Evaluation: { key: ['id'], batch: 20 },
  EvaluationItem: { key: ['evaluationId', 'captureId'], batch: 1000 },
};

/** The time limit of a backup's or a restore's transaction. It is long enough never to be reached. */
export const WHOLE_DATABASE_MS = 24 * 3600 * 1000;
