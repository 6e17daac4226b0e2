// HTTP Archive files, which browsers' developer tools and Playwright write.
import { z } from 'zod';
import { UserError } from '@/lib/errors';
import { TextDecoder } from '../encoding';
import type { ArchivePages } from './archive-pages';
import { admit, HTML_TYPE, leadsToItself, locationOf, storePayload, UNUSED_TYPE } from './archived';
import type { Headers } from './headers';
import { validDate, webUrl } from './html';
import { wideEncoding } from './sniff';
import type { SavedEntry, SourceStore } from './types';

const HeaderList = z
  .array(z.object({ name: z.string(), value: z.string() }))
  .catch([])
  .transform((list): Headers => new Map(list.map(({ name, value }) => [name.toLowerCase(), value])));
const text = z.string().optional().catch(undefined);

const Har = z.object({
  log: z.object({
    entries: z.array(
      z.object({
        startedDateTime: text,
        request: z.object({ url: z.string(), method: z.string().catch('GET'), headers: HeaderList }),
        response: z.object({
          status: z.int(),
          headers: HeaderList,
          redirectURL: text,
          content: z.object({ mimeType: text, text, encoding: text, _file: text }).catch({}),
        }),
      }),
    ),
  }),
});

const NO_BODY_FILE =
  'The HAR file keeps this page in a file beside it, which is missing. Give its whole folder or zip.';
const NO_CONTENT = 'The HAR file lists this page, but not its content. Reload the page, and save the HAR with content.';

/** Playwright may keep each body in a file of its own, which it names by its hash. */
export const BODY_FILE = /^[\da-f]{40}(\.\w+)?$/;

export async function* readHar(
  bytes: Buffer,
  pages: ArchivePages,
  store: SourceStore,
  readBody: (name: string) => Promise<Buffer | null>,
): AsyncGenerator<SavedEntry> {
  for (const { startedDateTime, request, response: sent } of entriesOf(bytes)) {
    const url = webUrl(request.url);
    const { text, encoding, mimeType = '', _file: name = '' } = sent.content;
    // A request that failed has the status 0.
    if (!url || sent.status < 200 || sent.status > 599 || UNUSED_TYPE.test(mimeType)) continue;
    pages.noteRequest(url, request.method, request.headers);
    const location = locationOf(sent.redirectURL || sent.headers.get('location'), url);
    // The file holds what the cache gave.
    const status = sent.status === 304 ? 200 : sent.status;
    const attached = BODY_FILE.test(name) ? await readBody(name) : null;
    if (text === undefined && !attached && !location) {
      if (status === 200 && HTML_TYPE.test(mimeType)) yield pages.problem(url, name ? NO_BODY_FILE : NO_CONTENT);
      continue;
    }
    const type = mimeType.replace(/\p{Cc}/gu, '');
    // Text has been decoded already, so the charset that came with it no longer holds.
    const contentType = attached || encoding === 'base64' || !type ? type : `${type.split(';')[0]}; charset=utf-8`;
    const response = { url, date: validDate(startedDateTime), status, contentType, location };
    if (leadsToItself(response)) continue;
    const body = {
      bytes: attached ?? Buffer.from(text ?? '', encoding === 'base64' ? encoding : 'utf8'),
      isCut: false,
    };
    yield admit(response, await storePayload(store, response, body), pages);
  }
}

function entriesOf(bytes: Buffer): z.output<typeof Har>['log']['entries'] {
  try {
    return Har.parse(JSON.parse(new TextDecoder(wideEncoding(bytes) ?? 'utf-8').decode(bytes))).log.entries;
  } catch (cause) {
    throw new UserError('invalid', 'The HAR file is damaged or cut short. Save it again.', { cause });
  }
}
