import { accessSync, constants, createWriteStream } from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf, UserError } from '@/lib/errors';
import type { ExportFormat } from '@/lib/schemas';
import { note } from '../output';

export type ReportFormat = 'html' | 'junit' | ExportFormat;
type Download = Response['body'];

const FORMATS: Record<string, ReportFormat> = {
  '.html': 'html',
  '.htm': 'html',
  '.csv': 'csv',
  '.jsonl': 'jsonl',
  '.xml': 'junit',
};

/** Refuses a file that cannot be written now, and not at the end of a long crawl. */
export function checkReportFiles(files: string[]): void {
  for (const file of files) {
    if (!formatOf(file)) throw new UserError('invalid', `The report ${file} must end in .html, .csv, .jsonl or .xml.`);
    checkWritable(file, 'report');
  }
}

export function checkWritable(file: string, what: string): void {
  try {
    accessSync(path.dirname(file), constants.W_OK);
  } catch (cause) {
    throw new UserError('invalid', `The ${what} ${file} cannot be written: its folder is missing or read-only.`, {
      cause,
    });
  }
}

export async function writeReports(files: string[], read: (format: ReportFormat) => Promise<Download>): Promise<void> {
  for (const file of files) {
    await writeParts(file, await read(formatOf(file)!));
    note(`Wrote ${file}.`);
  }
}

export async function writeParts(file: string, parts: Download): Promise<void> {
  await pipeline(parts ?? [], createWriteStream(file)).catch((cause: unknown) =>
    Promise.reject(new UserError('unavailable', `Could not write ${file}: ${messageOf(cause)}.`, { cause })),
  );
}

function formatOf(file: string): ReportFormat | undefined {
  return FORMATS[path.extname(file).toLowerCase()];
}
