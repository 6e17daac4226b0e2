import { Context } from './browser/context';
import { launchBrowser } from './browser/launch';
import type { BrowserChoice } from './browser/launch';
import { RENDER_LIMITS } from './limits';
import { Tab } from './tab';

export interface BrowserReport {
  path: string;
  version: string;
  sandbox: boolean;
  missingFonts: string[];
}

/** Fonts move boxes. Each family is listed with one face's full name, and those of faces that do as well. */
const FONTS = {
  'Liberation Sans': ['Liberation Sans', 'Arial'],
  'Liberation Serif': ['Liberation Serif', 'Times New Roman'],
  'Liberation Mono': ['Liberation Mono', 'Courier New'],
  'Noto Sans': ['Noto Sans Regular', 'Noto Sans', 'Geeza Pro'],
  'Noto Sans CJK': ['Noto Sans CJK JP', 'Noto Sans CJK JP Regular', 'Hiragino Sans W3'],
};

/** Starts the browser as the renderer would. Throws a `UserError` that says why if it cannot. */
export async function checkBrowser(choice: BrowserChoice): Promise<BrowserReport> {
  const browser = await launchBrowser(choice, RENDER_LIMITS);
  try {
    const { path, version, sandbox } = browser;
    const tab = await Tab.open(await Context.open(browser));
    return { path, version, sandbox, missingFonts: await tab.run(missingFonts, FONTS) };
  } finally {
    await browser.kill();
  }
}

/** Runs in the page. */
async function missingFonts(fonts: Record<string, string[]>): Promise<string[]> {
  const missing: string[] = [];
  for (const [family, faces] of Object.entries(fonts)) {
    await new FontFace('probe', faces.map((face) => `local("${face}")`).join())
      .load()
      .catch(() => missing.push(family));
  }
  return missing;
}
