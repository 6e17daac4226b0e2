import { isAscii } from 'node:buffer';
import { pipeline, type Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { createGunzip } from 'node:zlib';
import chardet from 'chardet';
import { UserError } from '@/lib/errors';
import { checkBytes } from './limits';
import { take } from './streams';

export interface Text {
  /** The first few thousand characters, without leading white space. */
  start: string;
  bytes: number;
  mostLines: number;
  chunks(): AsyncIterable<string>;
}

export interface Line {
  row: number;
  text: string;
}

const MAX_LINE_LENGTH = 5_000_000;
const ENCODING_SAMPLE_BYTES = 200_000;
const NOT_TEXT: [RegExp, string][] = [
  [/^%PDF-/, 'This is a PDF.'],
  [/^\xd0\xcf.\xe0/, 'This is an old Excel (.xls) file, or an Office file with a password.'],
  [/^\{\\rtf/, 'This is a rich text (RTF) document.'],
];
export const SAVE_AS = 'Save the list as CSV, XLSX or plain text.';

/** Text in any encoding, gzipped or not. `open` is called once for each pass over it. */
export async function openText(open: () => Readable): Promise<Text> {
  const [packed = Buffer.alloc(0)] = await take<Buffer>(open(), 1);
  const read = packed[0] === 0x1f && packed[1] === 0x8b ? () => gunzip(open()) : open;
  const [first = Buffer.alloc(0)] = await take<Buffer>(read(), 1);
  const wide = utf16Of(first);
  if (!wide) refuseBinary(first);

  const { bytes, mostLines, sample } = await survey(read());
  const encoding = wide ?? encodingOf(sample);
  const start = new TextDecoder(encoding).decode(first).trimStart();
  return { start, bytes, mostLines, chunks: () => decode(read(), encoding) };
}

export async function* decode(chunks: AsyncIterable<Buffer>, encoding: string): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

/** Every line, whichever way each one ends. */
export async function* linesOf(source: Text): AsyncGenerator<Line> {
  let rest = '';
  let row = 0;
  for await (const chunk of source.chunks()) {
    // A CR at the very end may be half of a CRLF.
    const lines = (rest + chunk).split(/\r\n|\n|\r(?!$)/);
    rest = lines.pop() ?? '';
    for (const text of lines) yield { row: ++row, text: unwrapped(text) };
    if (rest.length > MAX_LINE_LENGTH) {
      throw new UserError('too-large', `Line ${row + 1} is over 5 million characters long. Put one page on each line.`);
    }
  }
  // The last character may be the end-of-file mark of old Windows programs.
  if (rest !== '') yield { row: row + 1, text: unwrapped(rest.replace(/\p{Cc}$/u, '')) };
}

/** Without what copying from a terminal or a chat brings along: colour codes, and Markdown's code fences. */
function unwrapped(line: string): string {
  if (line.startsWith('```') && /^`+\w*\s*$/.test(line)) return '';
  return line.includes('\x1b') ? stripVTControlCharacters(line) : line;
}

async function* gunzip(packed: Readable): AsyncGenerator<Buffer> {
  try {
    // The loop below meets the pipeline's error.
    yield* pipeline(packed, createGunzip({ chunkSize: 65_536 }), () => {});
  } catch (cause) {
    throw new UserError('invalid', 'The gzip file is damaged or cut short.', { cause });
  }
}

/** One quick pass that measures the text, and keeps the lines that can show its encoding, however late they come. */
async function survey(chunks: AsyncIterable<Buffer>): Promise<{ bytes: number; mostLines: number; sample: Buffer }> {
  let [bytes, feeds, returns] = [0, 0, 0];
  let sample = '';
  for await (const chunk of chunks) {
    checkBytes((bytes += chunk.length), 'The file unpacks to');
    feeds += countOf(chunk, 0x0a);
    returns += countOf(chunk, 0x0d);
    if (sample.length > ENCODING_SAMPLE_BYTES || isAscii(chunk)) continue;
    // The ASCII of URLs would drown the few letters that tell.
    sample += chunk
      .toString('latin1')
      .match(/[a-z ]{0,20}[\x80-\xff][a-z \x80-\xff]*/gi)
      ?.join(' ');
  }
  return { bytes, mostLines: Math.max(feeds, returns) + 1, sample: Buffer.from(sample, 'latin1') };
}

function countOf(chunk: Buffer, byte: number): number {
  let count = 0;
  for (let at = chunk.indexOf(byte); at >= 0; at = chunk.indexOf(byte, at + 1)) count++;
  return count;
}

function utf16Of(first: Buffer): string | undefined {
  const start = first.toString('latin1', 0, 8);
  if (/^\xff\xfe(?!\0\0)|^([^\0]\0){4}/.test(start)) return 'utf-16le';
  if (/^\xfe\xff|^(\0[^\0]){4}/.test(start)) return 'utf-16be';
}

function refuseBinary(first: Buffer): void {
  const start = first.toString('latin1', 0, 1024);
  const known = NOT_TEXT.find(([signature]) => signature.test(start));
  if (known) throw new UserError('invalid', `${known[1]} ${SAVE_AS}`);
  const controls = [...start].filter((character) => character < '\t').length;
  if (controls > start.length / 100 + 1) throw new UserError('invalid', `This is not a text file. ${SAVE_AS}`);
}

function encodingOf(sample: Buffer): string {
  if (sample.length === 0) return 'utf-8';
  return chardet.detect(sample) ?? 'utf-8';
}
