import { accessSync, constants, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { homeDir } from '@/lib/settings';

const SHELLS = ['chromium-headless-shell', 'chrome-headless-shell'];
const FULL_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome', 'chrome'];
const USUAL_FOLDERS = ['/usr/bin', '/usr/local/bin', '/opt/google/chrome', '/opt/homebrew/bin', '/snap/bin'];
const MAC_APPS = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

/** Where set-up installs a browser for a user who cannot install system packages. */
export function browserCacheDir(): string {
  return join(homeDir(), '.cache', 'pagekin', 'browsers');
}

/** The setting (a path, or a name on PATH) if there is one. Else headless shells, which are faster, and then full browsers. */
export function findBrowsers(setting?: string): string[] {
  const candidates = setting
    ? setting.includes('/')
      ? [resolve(setting)]
      : onPath([setting])
    : [...onPath(SHELLS), ...installedShells(), ...onPath(FULL_BROWSERS), ...MAC_APPS];
  const found = candidates.filter(isExecutable);
  const programs = found.map((path) => realpathSync(path));
  return found.filter((_, at) => programs.indexOf(programs[at]) === at).slice(0, setting ? 1 : undefined);
}

export function findBrowser(setting?: string): string | null {
  return findBrowsers(setting).at(0) ?? null;
}

/** A snap has a /tmp of its own, and shares only this folder with us. Ubuntu's `chromium-browser` is a script that starts one. */
export function snapFolder(path: string): string | null {
  const isScript = statSync(path).size < 16_384;
  const isSnap = path.startsWith('/snap/') || (isScript && readFileSync(path, 'latin1').includes('/snap/bin/chromium'));
  return isSnap ? join(homeDir(), 'snap', 'chromium', 'common') : null;
}

function onPath(names: string[]): string[] {
  const folders = [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), ...USUAL_FOLDERS];
  return names.flatMap((name) => folders.map((folder) => join(folder, name)));
}

/** They lie at NAME/PLATFORM-VERSION/NAME-PLATFORM/NAME. The newest comes first. */
function installedShells(): string[] {
  return entries(join(browserCacheDir(), 'chrome-headless-shell'))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .flatMap(entries)
    .map((folder) => join(folder, 'chrome-headless-shell'));
}

function entries(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
