// Reads one waiting page's markup, from its site or from the copy that was uploaded.
import type { MarkupResult } from '@/lib/classify/markup';
import { classifyFetched, type MarkupClassifier } from '@/lib/classify/routing';
import type { Rows } from '@/lib/db';
import { isUserError } from '@/lib/errors';
import type { PageBytes } from '@/lib/formats/saved/types';
import { withoutCredentials } from '@/lib/formats/urls';
import type { Credentials } from '@/lib/credentials';
import { RenderRequest } from '@/lib/render-request';
import type { Fetcher } from '@/lib/render/types';
import { StoredReplay } from '@/lib/schemas';
import { credentialsFor } from '@/lib/store/access';
import { readSource } from '@/lib/store/sources';
import type { JobContext } from '../define';
import { openDroppedFile } from '@/lib/jobs/render/dropped-file';

export type Waiting = Pick<
  Rows.Capture,
  'id' | 'url' | 'name' | 'source' | 'replay' | 'date' | 'request' | 'importId'
> & {
  prediction: Pick<Rows.Prediction, 'corpusId' | 'options'> | null;
};

interface Arrived {
  result: Promise<MarkupResult>;
  /** The wait that the site asked for. */
  pause?: { secs: number; message: string };
}

/** It keeps connections and access from page to page, so it serves the pages of one job. */
export class PageReader {
  private fetcher: Promise<Fetcher> | undefined;
  private readonly access = new Map<string, Promise<Credentials | undefined>>();

  constructor(
    private readonly context: JobContext,
    private readonly classify: MarkupClassifier,
  ) {}

  /** Resolves once the page has arrived, so that the next can be asked for while this one is classified. */
  async read(capture: Waiting): Promise<Arrived> {
    if (capture.source) return { result: this.readSaved(capture) };
    const { db, openFetcher, signal } = this.context;
    const request = RenderRequest.parse(capture.request);
    const key = `${new URL(capture.url!).origin} ${request.accessId}`;
    if (!this.access.has(key)) this.access.set(key, credentialsFor(db, request, capture.url!));
    const options = { ...request, signal, credentials: await this.access.get(key) };
    const fetched = await (await (this.fetcher ??= openFetcher())).fetch(capture.url!, options);
    signal.throwIfAborted();
    const result = classifyFetched(fetched, this.classify);
    if (fetched.outcome === 'ok' || fetched.retryAfterSecs === undefined) return { result };
    return { result, pause: { secs: fetched.retryAfterSecs, message: fetched.message } };
  }

  async close(): Promise<void> {
    await (await this.fetcher)?.close();
  }

  private async readSaved(capture: Waiting): Promise<MarkupResult> {
    try {
      const { url, ...page } = await this.savedPageOf(capture);
      return await this.classify(page, withoutCredentials(capture.url ?? url ?? ''));
    } catch (error) {
      if (!isUserError(error) || error.kind === 'disk-full' || error.kind === 'unavailable') throw error;
      return { outcome: 'bad-file', message: error.message, retryable: false };
    }
  }

  private async savedPageOf(capture: Waiting): Promise<PageBytes & { url?: string | null }> {
    if (capture.replay) {
      const { format, contentType } = StoredReplay.parse(capture.replay);
      return { format, contentType, bytes: await readSource(this.context.db, capture.source!) };
    }
    const { page, archive } = await openDroppedFile(this.context, capture, 'markup');
    return {
      url: page.url,
      format: page.format,
      contentType: page.contentType,
      bytes: await archive.read(page.source),
    };
  }
}
