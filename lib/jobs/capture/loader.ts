// `loadPage` as the farm uses it: a capture's input comes from the database, and its answer is made ready to store.
import { DEFAULT_KEYS, STORED_KEYS, keyOf, LAYOUT_KEY, MARKUP_KEYS, TEMPLATE_KEYS } from '@/lib/analyse';
import type { DescriptorKey } from '@/lib/analyse/types';
import type { Answered, LoadedPage, Wanted } from '@/lib/answer/types';
import type { Credentials } from '@/lib/credentials';
import { toBytes, type Db } from '@/lib/db';
import { landedOnSignIn } from '@/lib/formats/sign-in';
import { loadPage, type Later, type PageInput, type PageRequest } from '@/lib/load/page';
import { SiteGate } from '@/lib/load/site-gate';
import { RenderRequest, triesMarkup } from '@/lib/render-request';
import type { Fetcher, Rendered } from '@/lib/render/types';
import { Question } from '@/lib/schemas';
import type { Exchange, Failed } from '@/lib/snapshot';
import { credentialsFor } from '@/lib/store/access';
import { replayOf } from '@/lib/store/archives';
import { descriptorRows } from '@/lib/store/descriptors';
import { endingOf, type CaptureEnd, type OpenCapture } from '@/lib/store/end-capture';
import { pagesThatAre } from '@/lib/store/neighbours';
import { pixelsFor } from '@/lib/store/pixels';
import { setStage, siteAskedBy } from '@/lib/store/render-queue';
import { frozenAnswer, type Serving } from '@/lib/store/serving';
import { ledgerInDatabase } from '@/lib/store/site-delays';
import type { JobContext } from '../define';
import { DroppedFile } from './dropped-file';
import { findingNeighbours } from './neighbours';

type Storable = Answered & { end: CaptureEnd };

/** It keeps connections, access and the sites' pauses from page to page, so it serves the pages of one job. */
export class CaptureLoader {
  private fetcher: Promise<Fetcher> | undefined;
  private readonly access = new Map<string, Promise<Credentials | undefined>>();

  private constructor(
    private readonly context: JobContext,
    private readonly gate: SiteGate,
    private readonly serving: Serving,
  ) {}

  static async use<T>(
    context: JobContext,
    captures: OpenCapture[],
    serving: Serving,
    work: (loader: CaptureLoader) => Promise<T>,
  ): Promise<T> {
    const sites = captures.flatMap((capture) => siteAskedBy(capture) ?? []);
    const gate = new SiteGate(await ledgerInDatabase(context.db, sites), context.checkRobots);
    const loader = new CaptureLoader(context, gate, serving);
    try {
      return await work(loader);
    } finally {
      await (await loader.fetcher)?.close();
    }
  }

  /** `onArrival` is called when the site is done with the page, so that the next can be asked for while this one is answered. */
  async load(capture: OpenCapture, changes: PageRequest, onArrival?: () => void): Promise<CaptureEnd | Later> {
    const { db, log, signal, render, openFetcher } = this.context;
    const { id, url, source, importId } = capture;
    const wholePage = Question.parse(capture.prediction?.options ?? {}).extract;
    // The cache is no wider than an import, so that whoever changes a site and captures it again sees the change.
    const request = {
      ...RenderRequest.parse(capture.request),
      ...changes,
      signal,
      wholePage,
      cacheScope: importId ?? undefined,
    };
    const dropped = source && !capture.replay ? new DroppedFile(this.context, capture) : null;
    let credentials: Credentials | undefined;
    let exchange: Exchange | undefined;
    const input: PageInput = source
      ? (dropped ?? { open: () => replayOf(db, capture, source) })
      : { url: url!, credentials: async () => (credentials = await this.credentialsFor(request, url!)) };

    const result = await loadPage<Storable>(input, request, {
      gate: this.gate,
      fetch: async (...asked) => {
        const fetched = await (await (this.fetcher ??= openFetcher())).fetch(...asked);
        if (capture.page) exchange = fetched.exchange;
        return fetched;
      },
      async render(target, options = {}) {
        await setStage(db, [id], 'rendering');
        const made = await render(target, options);
        exchange = made.exchange;
        return made;
      },
      answer: async (page, rendered) => {
        onArrival?.();
        if (dropped?.holdsMore) page.notes.push('first-page-only');
        const refuses = page.url ? await refusedSignIn(db, capture) : undefined;
        const known = dropped?.asCapture() ?? capture;
        return this.answer(known, page, { ...request, refuses }, rendered);
      },
    });
    signal.throwIfAborted();
    if (result.outcome === 'later') return result;
    const rendered = !triesMarkup(request);
    const end = result.outcome === 'ok' ? result.end : { id, ending: endingOf(result) };
    if (rendered) log.info({ capture: id, outcome: result.outcome, ms: end.timings?.total }, 'rendered');
    if (result.outcome === 'ok') await dropped?.store(request);
    return { ...end, rendered, exchange, signedIn: credentials !== undefined };
  }

  private credentialsFor(request: RenderRequest, url: string): Promise<Credentials | undefined> {
    const key = JSON.stringify([new URL(url).origin, request]);
    if (!this.access.has(key)) this.access.set(key, credentialsFor(this.context.db, request, url));
    return this.access.get(key)!;
  }

  private async answer(
    capture: OpenCapture,
    page: LoadedPage,
    { once, refuses, keepAnyway, timeoutSecs, sample }: PageRequest & Pick<Wanted, 'refuses'>,
    { pictures, timings }: Partial<Rendered> = {},
  ): Promise<Storable | Failed> {
    const { db, call, answer } = this.context;
    const { id, prediction } = capture;
    const { own, paper } = this.serving;
    const question = Question.parse(prediction?.options ?? {});
    const compares = prediction !== null && page.rendered;
    // Storing a snapshot takes longer than answering from markup, so a list keeps none of those.
    const keeps = question.keep !== 'none' && (page.rendered || once === true || capture.page !== null);
    const keys = keeps ? keysToStore(page, question) : compares ? [keyOf(question.by ?? 'layout')] : [];
    const screenshot = pictures && {
      image: toBytes(pictures.screenshot),
      thumbnail: toBytes(pictures.thumbnail),
      width: Math.round(pictures.shownWidth),
      height: Math.round(pictures.shownHeight),
    };
    const [itself, pixels] = await Promise.all([
      compares ? pagesThatAre(db, capture, prediction.corpusId) : [],
      pixelsFor(keys, screenshot ?? null),
      // Only a single page has someone watching its stages.
      page.rendered && !capture.importId && setStage(db, [id], 'comparing'),
    ]);
    const skip = itself.flatMap(({ captures }) => captures.map((one) => one.id));
    const wanted = { own, map: question.map, skip, refuses, keepAnyway, timeoutSecs, keys, pixels };
    const content = question.extract ? {} : undefined;
    const result = await answer(page, {
      ...wanted,
      content,
      isSampled: sample !== undefined,
      snapshot: keeps,
      excerpt: keeps && !page.rendered,
      explains: keeps && compares,
    });
    if (result.outcome !== 'ok') return result;

    const { descriptors, snapshot, excerpt, pageTypeSignals } = result;
    const voters = result.voters.slice(0, paper.k);
    const search = { corpusId: prediction?.corpusId ?? null, question, descriptors, voters, itself };
    const kin = compares ? await call(findingNeighbours, search) : undefined;
    const frozen =
      prediction && (question.similar ? { neighbours: kin!.neighbours } : frozenAnswer(result, this.serving, kin));
    // Neighbours are found by the layout, even by the crude one of a page's markup.
    const storedAs = page.rendered ? keys : [...keys, LAYOUT_KEY];
    const kept = snapshot && { snapshot, descriptors: descriptorRows(id, storedAs, descriptors), screenshot };
    const ending = endingOf(result, frozen);
    return {
      ...result,
      end: { id, ending, timings, excerpt, pageTypeSignals, kept, dropsSource: question.keep === 'none' },
    };
  }
}

function keysToStore({ rendered }: LoadedPage, { by }: Question): DescriptorKey[] {
  if (!rendered) return [...MARKUP_KEYS, ...TEMPLATE_KEYS];
  return by === 'colour' ? DEFAULT_KEYS : STORED_KEYS;
}

/**
 * A sign-in page must not stand in for a page that was open when it was last captured. Nor may a redirect to one
 * become an example of a page's label.
 */
async function refusedSignIn(db: Db, { page }: OpenCapture): Promise<Wanted['refuses']> {
  if (!page?.coverId) return page?.categoryId ? 'redirect' : undefined;
  const last = await db.capture.findUnique({ where: { id: page.coverId } });
  return last && last.pageType !== 'login' && !landedOnSignIn({ ...last, url: last.source ? null : last.url }, 'any')
    ? 'any'
    : undefined;
}
