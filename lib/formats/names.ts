/** The longest name of a corpus or a category. */
export const MAX_NAME_LENGTH = 80;

/** Control characters, and the invisible marks that come along with copied text or reorder it. */
const UNPRINTED = /(?!\s)\p{Cc}|\p{Cs}|[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/gu;

/** A name as it is stored and shown. */
export function cleanName(text: string): string {
  return text.replace(UNPRINTED, '').replace(/\s+/g, ' ').trim().normalize('NFC');
}

/** Two names with one key are one name. Going through upper case joins `ß` with `ss`, and `ς` with `σ`. */
export function nameKey(text: string): string {
  return cleanName(text).normalize('NFKC').toLowerCase().toUpperCase().toLowerCase().normalize('NFC');
}

/** The name of a page that came as text, with no URL. */
export const SENT_AS_TEXT = 'HTML';

/** The name of the upload that holds pasted text. It is always UTF-8, whatever encoding is given for the files. */
export const PASTED_NAME = 'Pasted text';

/** One short file can be valid in several encodings, so only its user can tell whether the names came out right. */
export function encodingDoubts(tables: { name: string; encoding?: string; names?: string[] }[]): string[] {
  return tables.flatMap(({ name, encoding, names = [] }) => {
    const examples = names.length > 0 ? `, which gives ${names.map((one) => `“${one}”`).join(', ')}` : '';
    return encoding ? `${name} is not UTF-8. It was read as ${encoding}${examples}.` : [];
  });
}
