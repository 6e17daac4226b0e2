// Chrome for Testing's headless shell, for a user who cannot install system packages.
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PUPPETEER_REVISIONS } from 'puppeteer/internal/revisions.js';
import { messageOf, UserError } from '@/lib/errors';
import { openZip } from '@/lib/formats/saved/zip';
import { WHAT_TO_INSTALL } from '@/lib/render/browser/launch';

export interface Download {
  cacheDir: string;
  /** It is asked for the version that Puppeteer was released with, as Puppeteer itself would ask. */
  mirror?: string;
  /** Starts the browser once, and throws if it cannot. */
  start(path: string): Promise<void>;
  machine?: string;
}

const NAME = 'chrome-headless-shell';
const DOWNLOADS = 'https://storage.googleapis.com/chrome-for-testing-public';
const LATEST = 'https://googlechromelabs.github.io/chrome-for-testing/LATEST_RELEASE_STABLE';
const PLATFORMS: Record<string, string> = {
  'linux x64': 'linux64',
  'darwin arm64': 'mac-arm64',
  'darwin x64': 'mac-x64',
};
const SILENCE_MS = 60_000;

/** The browser is unpacked and started aside, and only then moved to where Pagekin looks. So a broken one is never found. */
export async function downloadBrowser(download: Download): Promise<void> {
  const { cacheDir, mirror, start, machine = `${process.platform} ${process.arch}` } = download;
  const platform = PLATFORMS[machine];
  if (!platform)
    throw new UserError('unavailable', `There is no browser to download for ${machine}. ${WHAT_TO_INSTALL}`);
  const { EnvHttpProxyAgent, interceptors, request } = await import('undici');
  const agent = new EnvHttpProxyAgent({ headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS });
  const dispatcher = agent.compose(interceptors.redirect({ maxRedirections: 5 }));
  const get = async (url: string): Promise<Awaited<ReturnType<typeof request>>['body']> => {
    const { statusCode, body } = await request(url, { dispatcher });
    if (statusCode === 200) return body;
    await body.dump();
    throw new Error(`${new URL(url).host} answered with HTTP status ${statusCode}.`);
  };
  let draft: string | undefined;
  try {
    await mkdir(join(cacheDir, NAME), { recursive: true });
    draft = await mkdtemp(join(cacheDir, 'download-'));
    const version = mirror ? PUPPETEER_REVISIONS[NAME] : (await (await get(LATEST)).text()).trim();
    const url = `${(mirror ?? DOWNLOADS).replace(/\/$/, '')}/${version}/${platform}/${NAME}-${platform}.zip`;
    await writeFile(join(draft, 'zip'), await get(url));
    await unzip(join(draft, 'zip'), join(draft, 'unpacked'));
    await start(join(draft, 'unpacked', `${NAME}-${platform}`, NAME));
    const place = join(cacheDir, NAME, `${platform}-${version}`);
    await rm(place, { recursive: true, force: true });
    await rename(join(draft, 'unpacked'), place);
  } catch (cause) {
    const reason = messageOf(cause).replace(WHAT_TO_INSTALL, '').trim().replace(/\.?$/, '.');
    throw new UserError('unavailable', `No working browser could be downloaded: ${reason} ${WHAT_TO_INSTALL}`, {
      cause,
    });
  } finally {
    await agent.destroy();
    if (draft) await rm(draft, { recursive: true, force: true });
  }
}

/** Not left to @puppeteer/browsers, which stalls on Node 24.16 (nodejs/node#63487). */
async function unzip(path: string, into: string): Promise<void> {
  const zip = await openZip(path);
  try {
    for (const file of zip.files) {
      await mkdir(dirname(join(into, file.path)), { recursive: true });
      await writeFile(join(into, file.path), await file.open(), { mode: 0o755 });
    }
  } finally {
    zip.close();
  }
}
