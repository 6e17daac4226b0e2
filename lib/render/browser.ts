import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer from 'puppeteer';
import type { Connection } from 'puppeteer';
import { RENDER_LIMITS } from './limits';

export interface RunningBrowser {
  connection: Connection;
  version: string;
  scratchDir: string;
  kill(): Promise<void>;
}

export async function launchBrowser(path: string, proxy: string): Promise<RunningBrowser> {
  const scratchDir = await mkdtemp(join(tmpdir(), 'pagekin-browser-'));
  const browser = await puppeteer.launch({
    executablePath: path,
    headless: 'shell',
    pipe: true,
    userDataDir: join(scratchDir, 'profile'),
    waitForInitialPage: false,
    args: [
      '--no-sandbox',
      '--disable-gpu',
      `--proxy-server=${proxy}`,
      '--proxy-bypass-list=<-loopback>',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      '--disable-site-isolation-trials',
      '--disable-features=IsolateSandboxedIframes',
      '--disable-quic',
      '--disable-component-update',
      `--js-flags=--max-old-space-size=${RENDER_LIMITS.scriptHeapMiB}`,
    ],
  });
  const connection = (await browser.target().createCDPSession()).connection()!;
  return {
    connection,
    scratchDir,
    version: await browser.version(),
    async kill() {
      await browser.close();
      await rm(scratchDir, { recursive: true, force: true });
    },
  };
}
