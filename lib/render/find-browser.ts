import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';

const SHELLS = ['chromium-headless-shell', 'chrome-headless-shell'];
const FULL_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome', 'chrome'];
const USUAL_FOLDERS = ['/usr/bin', '/usr/local/bin', '/opt/google/chrome', '/opt/homebrew/bin', '/snap/bin'];
const MAC_APPS = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

/** Where set-up installs a browser for a user who cannot install system packages. */
export function browserCacheDir(): string {
  return join(homedir(), '.cache', 'pagekin', 'browsers');
}

/** The setting (a path, or a name on PATH) if there is one; else a headless shell, which is faster; else a full browser. */
export function findBrowser(setting?: string): string | null {
  const candidates = setting
    ? setting.includes('/')
      ? [resolve(setting)]
      : onPath([setting])
    : [...onPath(SHELLS), ...installedShells(), ...onPath(FULL_BROWSERS), ...MAC_APPS];
  return candidates.find(isExecutable) ?? null;
}

function onPath(names: string[]): string[] {
  const folders = [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), ...USUAL_FOLDERS];
  return names.flatMap((name) => folders.map((folder) => join(folder, name)));
}

/** @puppeteer/browsers lays them out as NAME/PLATFORM-VERSION/NAME-PLATFORM/NAME. The newest comes first. */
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
