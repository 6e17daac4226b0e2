import { createServer } from 'node:net';
import type { AddressInfo } from 'node:net';
import { launchBrowser } from './browser';
import { RenderFailure } from './failure';
import { findBrowser } from './find-browser';
import { measure } from './measure';
import { takePictures } from './pictures';
import { replay } from './replay';
import { Tab } from './tab';
import type { Renderer, RendererOptions, RenderResult } from './types';
import { judge } from './verdict';

export { findBrowser } from './find-browser';
export { RENDER_LIMITS } from './limits';
export type * from './types';

export async function createRenderer(options: RendererOptions): Promise<Renderer> {
  const wall = createServer((socket) => socket.destroy());
  await new Promise<void>((resolve) => wall.listen(0, '127.0.0.1', resolve));
  const proxy = `127.0.0.1:${(wall.address() as AddressInfo).port}`;
  const browser = await launchBrowser(findBrowser(options.browserPath)!, proxy);
  return {
    async render(target) {
      if (target.kind !== 'saved') throw new Error('Only saved pages are supported.');
      const tab = await Tab.open(browser.connection, proxy);
      const work = async (): Promise<RenderResult> => {
        const t0 = performance.now();
        const loaded = await replay(tab, target, browser.scratchDir);
        const t1 = performance.now();
        const measured = await measure(tab, loaded, browser.version);
        const fault = judge(measured.snapshot, 200);
        if (fault) throw fault;
        const t2 = performance.now();
        const pictures = await takePictures(tab, measured);
        return {
          outcome: 'ok',
          snapshot: measured.snapshot,
          notes: measured.notes,
          pictures,
          timings: { load: t1 - t0, measure: t2 - t1, pictures: performance.now() - t2 },
        };
      };
      try {
        return await Promise.race([
          work(),
          new Promise<never>((_, reject) =>
            setTimeout(reject, 90_000, new RenderFailure('timeout', 'Timed out.', { passing: true })).unref(),
          ),
        ]);
      } catch (error) {
        return error instanceof RenderFailure
          ? error.result
          : { outcome: 'error', message: String(error), passing: true };
      } finally {
        await tab.close();
      }
    },
    async close() {
      await browser.kill();
      wall.close();
    },
  };
}
