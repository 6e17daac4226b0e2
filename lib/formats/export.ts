/** Starts a CSV file, so that Excel reads it as UTF-8. */
export const CSV_BOM = '\ufeff';

/** Leading apostrophes count too, so that a text which really starts with `'=` comes back as it was. */
const FORMULA = /^'*([\t\r\n]|\s*[=+\-@＝＋－＠])/;

/** One CSV record. Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export function csvLine(cells: (string | number | boolean | null)[]): string {
  return `${cells.map(csvCell).join(',')}\r\n`;
}

/** Takes off the apostrophe that `csvLine` added, and no other. */
export function restoreCell(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}

function csvCell(cell: string | number | boolean | null): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return /[",;|\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
