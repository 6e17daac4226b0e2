import { statfsSync } from 'node:fs';
import { basename } from 'node:path';
import puppeteer from 'puppeteer';
import { RENDER_LIMITS } from '../limits';

/** A proxy whose name the browser cannot resolve, so that nothing sent to it goes anywhere. */
export const NO_NETWORK = 'offline.invalid:1';

const FEATURES_OFF = [
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'BackForwardCache',
  'SpareRendererForSitePerProcess',
  // Would start a second process on each tab's first navigation.
  'ProactivelySwapBrowsingInstance',
];

const BLINK_SETTINGS = [
  // Paints below the viewport too. `captureBeyondViewport` would do that by restyling the page, twice.
  'mainFrameClipsContent=false',
  // A mouse, in Blink's numbers. Without one, sites give their touch layout.
  'primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
];

export function isShell(path: string): boolean {
  return /headless.shell/.test(basename(path));
}

export function browserFlags(path: string, profileDir: string, sandbox: boolean): string[] {
  const flags = puppeteer.defaultArgs({
    headless: isShell(path) ? 'shell' : true,
    userDataDir: profileDir,
    args: [
      ...(sandbox ? [] : ['--no-sandbox']),
      '--remote-debugging-pipe',
      '--disable-gpu',
      `--blink-settings=${BLINK_SETTINGS.join()}`,
      // Or large images would be left out of the first frame drawn, which is the screenshot.
      '--disable-checker-imaging',
      '--disable-component-update',
      // Only a tab's own proxy leads out.
      `--proxy-server=${NO_NETWORK}`,
      '--proxy-bypass-list=<-loopback>',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      '--disable-quic',
      '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
      '--webrtc-ip-handling-policy=disable_non_proxied_udp',
      '--block-new-web-contents',
      // One snapshot sees only the frames of one process. Each page still has a process to itself.
      '--disable-site-isolation-trials',
      // Or a site's cookies would also go to the other ports of its host.
      '--enable-features=EnablePortBoundCookies',
      `--disable-features=${FEATURES_OFF.join()}`,
      `--js-flags=--max-old-space-size=${RENDER_LIMITS.scriptHeapMiB}`,
    ],
  });
  const unwanted = ['--disable-popup-blocking', ...(hasSharedMemory() ? ['--disable-dev-shm-usage'] : [])];
  return flags.filter((flag) => !unwanted.includes(flag));
}

/** Containers often have too little, and the browser must then use slower temporary files. */
function hasSharedMemory(): boolean {
  try {
    const { bavail, bsize } = statfsSync('/dev/shm');
    return bavail * bsize > 2 * 2 ** 30;
  } catch {
    return false;
  }
}
