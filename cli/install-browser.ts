import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { messageOf, UserError } from '@/lib/errors';
import { browserCacheDir, findBrowser } from '@/lib/render/find-browser';
import { settings } from '@/lib/settings';

const DEBIAN_PACKAGES = [
  'chromium-headless-shell',
  'fonts-liberation',
  'fonts-noto-core',
  'fonts-noto-cjk',
  'fonts-noto-color-emoji',
];
const OR_NAME_ONE = 'Install Chromium or Chrome, or name one with PAGEKIN_BROWSER.';

/** Finds a browser, or installs one and says so. */
export async function ensureBrowser(): Promise<void> {
  const { browser } = settings();
  if (findBrowser(browser)) return;
  if (browser) throw new UserError('unavailable', `PAGEKIN_BROWSER names ${browser}, which is not a program.`);
  if (!canUseApt() || !installWithApt(DEBIAN_PACKAGES)) await download();
}

export function canUseApt(): boolean {
  return process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');
}

/** False where apt lacks them, as Ubuntu's does the headless shell. */
export function installWithApt(packages: string[]): boolean {
  console.error(`Installing system packages with apt: ${packages.join(', ')}…`);
  const apt = (...args: string[]): ReturnType<typeof spawnSync> =>
    spawnSync('apt-get', args, { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }, maxBuffer: 1 << 26 });
  apt('update');
  const { status, stderr } = apt('install', '-y', '--no-install-recommends', ...packages);
  if (status !== 0) console.error(`apt could not install them: ${String(stderr).trim().split('\n').at(-1)}`);
  return status === 0;
}

async function download(): Promise<void> {
  const cacheDir = browserCacheDir();
  console.error(`Downloading Chrome's headless shell into ${cacheDir}…`);
  try {
    const { Browser, detectBrowserPlatform, install, resolveBuildId } = await import('@puppeteer/browsers');
    const buildId = await resolveBuildId(Browser.CHROMEHEADLESSSHELL, detectBrowserPlatform()!, 'stable');
    await install({ browser: Browser.CHROMEHEADLESSSHELL, buildId, cacheDir });
  } catch (cause) {
    throw new UserError(
      'unavailable',
      `There is no browser, and none could be downloaded (${messageOf(cause)}). ${OR_NAME_ONE}`,
      { cause },
    );
  }
}
