import { gunzipSync } from 'node:zlib';
import { decodeHtml } from '@/lib/formats/saved/html';
import { readMhtml } from '@/lib/formats/saved/mhtml';
import type { PageBytes } from '@/lib/formats/saved/types';
import type { Commit } from './commit';
import { recordedBody } from './recordings';
import { withResources } from './resources';

/** HTML comes as UTF-8. A path that ends in `#N` names response N of a recording, counting from 0. */
export function savedPageIn(commit: Commit, path: string): Pick<PageBytes, 'format' | 'bytes'> {
  const [, file = path, response] = /^(.*\.(?:har|json|ya?ml))#(\d+)$/i.exec(path) ?? [];
  const body = response ? recordedBody(commit.read(file), Number(response)) : commit.read(file);
  const bytes = body[0] === 0x1f && body[1] === 0x8b ? gunzipSync(body) : body;
  if (/\.mht(ml)?$/i.test(file)) return { format: 'mhtml', bytes: readMhtml(bytes).bytes };
  const html = decodeHtml(bytes, '').html;
  const packed = response ? null : withResources(commit, path, html);
  return { format: packed ? 'mhtml' : 'html', bytes: Buffer.from(packed ?? html) };
}
