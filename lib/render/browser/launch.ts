import { Connection } from 'puppeteer';
import { UserError } from '@/lib/errors';
import { findBrowsers } from '../find-browser';
import type { RenderLimits } from '../limits';
import type { RendererOptions } from '../types';
import { LATE, withDeadline } from '../waiting';
import { spawnBrowser } from './process';
import type { BrowserProcess } from './process';

export type BrowserChoice = Pick<RendererOptions, 'browserPath' | 'noSandbox'>;

export interface RunningBrowser extends Pick<BrowserProcess, 'scratchDir' | 'lost' | 'kill'> {
  connection: Connection;
  path: string;
  version: string;
  userAgent: string;
  sandbox: boolean;
}

/** Opening or closing a tab takes milliseconds. A browser that needs this long has hung. */
const HUNG_MS = 15_000;
const ATTEMPTS = 2;
export const NO_SANDBOX =
  'This system forbids its sandbox. Allow user namespaces, or set PAGEKIN_NO_SANDBOX=true to run without.';

export const WHAT_TO_INSTALL =
  'Install Chromium (on Debian: apt install chromium-headless-shell) or Chrome, or name one with PAGEKIN_BROWSER.';

/** Of the browsers that were found, not named. It is tried first, so that no broken browser is waited for twice. */
let lastStarted: string | undefined;

/** Starts the first of the browsers on this machine that does start. */
export async function launchBrowser(choice: BrowserChoice, limits: RenderLimits): Promise<RunningBrowser> {
  const paths = findBrowsers(choice.browserPath).sort((a, b) => Number(b === lastStarted) - Number(a === lastStarted));
  if (paths.length === 0) notFound(choice.browserPath);
  const reasons: string[] = [];
  for (const path of paths) {
    const started = await launchAt(path, !choice.noSandbox && process.getuid?.() !== 0, limits);
    if (typeof started === 'string') reasons.push(`The browser at ${path} could not be started. ${started}`);
    else {
      if (!choice.browserPath) lastStarted = path;
      return started;
    }
  }
  const advice = reasons.some((reason) => reason.endsWith(NO_SANDBOX)) ? [] : [WHAT_TO_INSTALL];
  throw new UserError('unavailable', [...reasons, ...advice].join('\n'));
}

/** Gives the reason where it fails. A browser that stalls on starting often starts the next time. */
async function launchAt(path: string, sandbox: boolean, limits: RenderLimits): Promise<RunningBrowser | string> {
  for (let attempt = 1; ; attempt++) {
    const { transport, scratchDir, log, lost, kill } = spawnBrowser(path, sandbox);
    // Each render has a deadline of its own, so commands need none.
    const connection = new Connection('', transport, 0, 0);
    const about = await withDeadline(limits.launchSecs * 1000, connection.send('Browser.getVersion')).catch(() => null);
    if (about && about !== LATE) {
      return { connection, path, sandbox, scratchDir, version: about.product, userAgent: about.userAgent, lost, kill };
    }
    await kill();
    if (attempt === ATTEMPTS) return about === LATE ? 'It did not answer.' : whyItExited(log(), sandbox);
  }
}

/** The result of a command that a sound browser does at once. One that fails it is ended, and gives null. */
export async function orKill<T>(browser: RunningBrowser, command: Promise<T>): Promise<T | null> {
  const result = await withDeadline(HUNG_MS, command).catch((): typeof LATE => LATE);
  if (result !== LATE) return result;
  await browser.kill();
  return null;
}

function notFound(setting: string | undefined): never {
  const message = setting
    ? `There is no browser at ${setting}. Correct PAGEKIN_BROWSER, or unset it.`
    : 'No browser was found. Run `npm start` to install one, or set PAGEKIN_BROWSER to Chromium or Chrome.';
  throw new UserError('unavailable', message);
}

function whyItExited(log: string, sandbox: boolean): string {
  if (sandbox && /sandbox|namespace/i.test(log)) return NO_SANDBOX;
  const library = /(\S+\.so[.\d]*): cannot open shared object/.exec(log)?.[1];
  if (library) return `It needs the system library ${library}.`;
  const lastLine = log.trim().split('\n').at(-1);
  return `It exited${lastLine ? ` with: ${lastLine.slice(0, 300)}` : ' without a message.'}`;
}
