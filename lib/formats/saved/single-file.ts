// SingleFile saves a page as a zip, which may be wrapped in HTML that unpacks it.
import { UserError } from '@/lib/errors';
import type { TreeFile } from './files';
import { validDate, webUrl, type Origin } from './html';
import { readWhole } from './streams';

const OWN_FILES =
  /^(frames\/\d+\/)*(index\.(html|json|txt)|manifest\.json|stylesheet_\d+\.css|(images|fonts|scripts|videos)\/\d[^/]*)$/;
const END_RECORD = { signature: 'PK\x05\x06', bytes: 22 };

/** Whether these are the files of one page. A web app has an `index.html` and a `manifest.json` too, among others. */
export function isSingleFileZip(names: string[]): boolean {
  return names.includes('index.html') && names.includes('manifest.json') && names.every((name) => OWN_FILES.test(name));
}

/** SingleFile can put a page's files in a folder of their own. */
export function withoutRootFolder(files: TreeFile[]): TreeFile[] {
  const root = /^[^/]+\//.exec(files[0]?.path ?? '')?.[0];
  const isShared = root !== undefined && files.every(({ path }) => path.startsWith(root));
  return isShared ? files.map((file) => ({ ...file, path: file.path.slice(root.length) })) : files;
}

/** The zip within its wrapper. Its offsets may count from the start of either. */
export function zipWithin(wrapper: Buffer): Buffer {
  const end = wrapper.lastIndexOf(END_RECORD.signature, undefined, 'latin1');
  if (end < 0 || end + END_RECORD.bytes > wrapper.length)
    throw new UserError(
      'invalid',
      'The zip that SingleFile packed into this page is damaged or cut short. Save it again.',
    );
  const start = end - wrapper.readUInt32LE(end + 12) - wrapper.readUInt32LE(end + 16);
  // The last two bytes give the length of a comment, which is left off.
  return Buffer.concat([wrapper.subarray(Math.max(start, 0), end + END_RECORD.bytes - 2), Buffer.alloc(2)]);
}

export async function originInManifest(files: TreeFile[]): Promise<Origin> {
  const manifest = files.find(({ path }) => path === 'manifest.json');
  const text = manifest ? await readWhole(await manifest.open()) : '';
  try {
    const { originalUrl, archiveTime } = JSON.parse(text.toString());
    return { url: webUrl(String(originalUrl)), date: validDate(archiveTime) };
  } catch {
    // The page is still good without it.
    return { url: null, date: null };
  }
}
