// `predict --no-store` and `predict --model`: the whole job in this process, with no database.
import { Readable } from 'node:stream';
import pLimit from 'p-limit';
import { checkGenreMap } from '@/lib/analyse/genre-map';
import { answerRendered } from '@/lib/classify/answer';
import { AnsweringArchive } from '@/lib/classify/archive';
import { classifyMarkup, unpacked, type MarkupResult } from '@/lib/classify/markup';
import { readModelFile, type ModelFile } from '@/lib/classify/model-file';
import { classifyFetched, wantsRender, type MarkupClassifier } from '@/lib/classify/routing';
import { MarkupThreads, PAGES_AHEAD } from '@/lib/classify/threads';
import { credentialsOf, type Credentials } from '@/lib/credentials';
import { guardedFetch } from '@/lib/egress';
import { UserError } from '@/lib/errors';
import { readInputs, type Entry } from '@/lib/formats/inputs';
import { leadsToSignIn } from '@/lib/formats/redirects';
import { ScratchArchive } from '@/lib/formats/saved';
import type { SavedInput, SavedPage } from '@/lib/formats/saved/types';
import { TABLE_LIMITS } from '@/lib/formats/tables/limits';
import { withoutCredentials } from '@/lib/formats/urls';
import { egressSettings, type Network } from '@/lib/jobs/network';
import { choicesIn, type RenderMode } from '@/lib/render-request';
import { fetcherOpener, type Renderer, type RenderOptions, type RenderTarget } from '@/lib/render';
import type { AnswerLine, NewBatch } from '@/lib/schemas';
import { settings } from '@/lib/settings';
import { scratchFolder } from '../inputs';
import { ownNetwork, ownRenderer } from '../local-renderer';
import { SiteLanes } from '../site-lanes';

/** How many inputs are under way at once. Answers keep their order, so this is also how far others get ahead of a slow one. */
const INPUTS_AHEAD = 200;
/** A few pages take less time than starting a thread. */
const PAGES_BEFORE_THREADS = 4;

type Page = Exclude<Entry, { reason: string }>;
export type Line = AnswerLine & { id?: string };

/** Gives one line for each entry of the list, in its order. */
export async function* predictAlone(list: SavedInput, options: NewBatch, modelPath?: string): AsyncGenerator<Line> {
  const model = modelPath === undefined ? undefined : await readModelFile(modelPath);
  if (options.map !== undefined) checkGenreMap(options.map, model && Object.values(model.rendered.names));
  const predictor = new Predictor(options, model, await ownNetwork());
  try {
    const lines = Readable.from(predictor.entriesOf(list)).map((entry: Entry) => predictor.lineOf(entry), {
      concurrency: INPUTS_AHEAD,
    });
    let count = 0;
    for await (const line of lines) {
      count++;
      yield line as Line;
    }
    if (count === 0) throw new UserError('invalid', 'No URL or saved page was found in what you gave.');
  } finally {
    await predictor.close();
  }
}

class Predictor {
  private readonly mode: RenderMode;
  private readonly archive: ScratchArchive;
  private readonly lanes: SiteLanes;
  private readonly browserSlots = pLimit(settings().concurrency + 1);
  private readonly threadSlots = pLimit(PAGES_AHEAD);
  private renderer: Promise<Renderer> | undefined;
  private threads: MarkupThreads | undefined;
  private credentials: Credentials | undefined;
  private classified = 0;

  constructor(
    private readonly options: NewBatch,
    private readonly model: ModelFile | undefined,
    private readonly network: Network,
  ) {
    this.mode = model && !model.markup ? 'always' : (options.render ?? 'always');
    const folder = scratchFolder();
    this.archive =
      this.mode === 'always'
        ? new ScratchArchive(folder)
        : new AnsweringArchive(folder, this.classify, this.mode === 'auto');
    this.lanes = new SiteLanes(fetcherOpener(egressSettings(network)), !options.pasted);
  }

  entriesOf(list: SavedInput): AsyncIterable<Entry> {
    const fetch = (url: string): Promise<Uint8Array> =>
      guardedFetch(url, {
        ...egressSettings(this.network),
        credentials: this.credentialsFor(url),
        maxBytes: TABLE_LIMITS.bytes,
      });
    return readInputs([list], {
      ...this.options,
      fetch,
      onePerRow: true,
      storeArchive: (inputs) => this.archive.split(inputs),
    });
  }

  async lineOf(entry: Entry): Promise<Line> {
    const id = entry.id ?? undefined;
    if ('reason' in entry)
      return { id, input: entry.text, outcome: entry.unreadable ? 'bad-file' : 'bad-url', message: entry.reason };
    const input = entry.file ?? withoutCredentials(entry.url!);
    const result = await (entry.saved ? this.ofSaved(entry, entry.saved) : this.ofUrl(entry.url!));
    if (result.outcome !== 'ok') return { id, input, outcome: result.outcome, message: result.message };
    const { finalUrl, answer } = result;
    if (!entry.saved && leadsToSignIn(answer.pageType.name, entry.url, finalUrl))
      answer.notes.push('redirected-to-login');
    return { id, input, outcome: 'ok', finalUrl, ...answer, neighbours: [] };
  }

  async close(): Promise<void> {
    await Promise.all([
      this.renderer?.then(
        (renderer) => renderer.close(),
        () => {},
      ),
      this.threads?.close(),
    ]);
  }

  private async ofSaved({ url }: Page, saved: SavedPage): Promise<MarkupResult> {
    const { archive } = this;
    if (archive instanceof AnsweringArchive) {
      const result = await this.threadSlots(() => archive.answerOf(saved, withoutCredentials(url ?? '')));
      if (this.mode === 'never' || !wantsRender(result, false)) return result;
    }
    return this.render(async () => ({ kind: 'saved', ...(await archive.replayOf(saved)), url }), {});
  }

  private async ofUrl(url: string): Promise<MarkupResult> {
    const request = { honourRobots: !this.options.ignoreRobots, credentials: this.credentialsFor(url) };
    if (this.mode !== 'always') {
      const fetched = await this.lanes.visit(url, async (fetcher) =>
        (await fetcher()).fetch(url, { ...choicesIn(this.options), ...request }),
      );
      const result = await classifyFetched(fetched, this.classify);
      if (this.mode === 'never' || !wantsRender(result, true)) return result;
    }
    return this.lanes.visit(url, () => this.render(async () => ({ kind: 'live', url }), request));
  }

  /** The target is read only once it is its turn, so that waiting pages take no memory. */
  private render(target: () => Promise<RenderTarget>, request: RenderOptions): Promise<MarkupResult> {
    return this.browserSlots(async () => {
      const renderer = await (this.renderer ??= ownRenderer(this.network));
      const result = await renderer.render(await target(), {
        ...choicesIn(this.options),
        ...request,
        noPictures: true,
        cacheScope: 'command',
      });
      if (result.outcome !== 'ok') return result;
      const { snapshot, notes } = result;
      const answer = answerRendered(snapshot, notes, {
        own: this.model && unpacked(this.model.rendered),
        map: this.options.map,
      });
      return { outcome: 'ok', title: snapshot.title, finalUrl: withoutCredentials(snapshot.url), answer, weak: false };
    });
  }

  private readonly classify: MarkupClassifier = async (page, url) => {
    const task = { page, url, own: this.model?.markup, map: this.options.map };
    return ++this.classified <= PAGES_BEFORE_THREADS
      ? classifyMarkup(task)
      : (this.threads ??= new MarkupThreads()).classify(task);
  };

  /** Access is for the origin that it names, or else for the first that is asked for. */
  private credentialsFor(url: string): Credentials | undefined {
    const { access } = this.options;
    return (this.credentials ??= access && credentialsOf(access, access.origin ?? url));
  }
}
