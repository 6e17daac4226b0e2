import { decodeHtml } from './html';
import { mhtmlPage } from './mhtml';
import type { PageBytes } from './types';

export function htmlOf({ bytes: given, contentType, format }: PageBytes): { html: string; encoding: string } {
  const bytes = Buffer.from(given.buffer, given.byteOffset, given.length);
  const page = format === 'mhtml' ? mhtmlPage(bytes) : { bytes, contentType };
  return decodeHtml(page.bytes, page.contentType);
}
