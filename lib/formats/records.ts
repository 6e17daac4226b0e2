import { csvLine } from './export';

const COLUMNS = ['title', 'url', 'image', 'price', 'date', 'text', 'input', 'amount', 'currency'] as const;
type Fields = Record<Exclude<(typeof COLUMNS)[number], 'input'>, string | number | null>;

/** The first line of a CSV file of records. `input` names the page that each came from. */
export const RECORDS_HEADER = csvLine([...COLUMNS]);

export function recordLines(records: Fields[], input: string): string {
  return records.map((record) => csvLine(COLUMNS.map((column) => ({ ...record, input })[column]))).join('');
}
