// What `import 'pagekin'` gives. It starts no database, browser or thread.
import { checkGenreMap } from '@/lib/analyse/genre-map';
import type { Modality } from '@/lib/analyse/types';
import { answerInTime } from '@/lib/answer/in-time';
import { extractedPage } from '@/lib/answer/lines';
import type { ModelFile } from '@/lib/answer/model-file';
import type { Answered, LoadedPage, Wanted } from '@/lib/answer/types';
import { UserError } from '@/lib/errors';
import { htmlOf } from '@/lib/formats/saved/text';
import { parsePageUrl, withoutCredentials } from '@/lib/formats/urls';
import { RENDER_LIMITS, WHOLE_PAGE_LIMITS } from '@/lib/render/limits';
import type * as Api from './api';

// These load on first use, so that the first answer from markup comes sooner.
const openPages = (): Promise<typeof import('./open-page')> => import('./open-page');
const modelFiles = (): Promise<typeof import('@/lib/answer/model-file')> => import('@/lib/answer/model-file');

const files = new WeakMap<Api.Model, ModelFile>();

export const classifyHtml: typeof Api.classifyHtml = async (html, options = {}) => {
  const wanted = wantedOf(options, 'markup');
  return answered(markupPage(html, options), wanted).answer;
};

export const extractHtml: typeof Api.extractHtml = async (html, { keepAnyway, pictures, ...source } = {}) =>
  extractedPage(answered(markupPage(html, source), { keepAnyway, content: { pictures } })) as Api.Content<null>;

export const classifyPage: typeof Api.classifyPage = async (page, options = {}) => {
  const wanted = wantedOf(options, 'rendered');
  return answered(await (await openPages()).readOpenPage(page), wanted).answer;
};

export const segmentPage: typeof Api.segmentPage = async (page, { keepAnyway, ...options } = {}) => {
  const { readOpenPage, segmentOptions } = await openPages();
  return answered(await readOpenPage(page), { keepAnyway, blocks: segmentOptions(options) }).blocks!.blocks;
};

export const extractContent: typeof Api.extractContent = async (page, { keepAnyway, pictures } = {}) =>
  extractedPage(answered(await wholePage(page), { keepAnyway, content: { pictures } })) as Api.Content;

export const extractRecords: typeof Api.extractRecords = async (page, { keepAnyway } = {}) =>
  answered(await wholePage(page), { keepAnyway, records: true }).records as Api.PageRecord[];

export const loadModel: typeof Api.loadModel = async (given) => {
  const { decodeModelFile, readModelFile } = await modelFiles();
  const file = given instanceof Uint8Array ? decodeModelFile(given, 'This') : await readModelFile(given);
  const { corpus, method, rendered, markup } = file;
  const model = Object.freeze({ corpus, method, categories: Object.values(rendered.names), readsMarkup: !!markup });
  files.set(model, file);
  return model;
};

/** What the farm would store as a failure is an error here, with the outcome as its `code`. */
function answered(page: LoadedPage, wanted: Wanted): Answered {
  const result = answerInTime(page, wanted);
  if (result.outcome === 'ok') return result;
  throw new UserError('conflict', result.message, { code: result.outcome });
}

function wantedOf({ model, map, keepAnyway }: Api.ClassifyOptions, modality: Modality): Wanted {
  const file = model && files.get(model);
  if (model && !file) throw new UserError('invalid', 'The option “model” must be what `await loadModel(file)` gave.');
  const packed = file?.[modality];
  if (file && !packed)
    throw new UserError('invalid', `A model of the ${file.method} method needs a rendered page. Use classifyPage.`);
  if (map !== undefined) checkGenreMap(map, model && [...model.categories]);
  return { own: packed, map, keepAnyway };
}

async function wholePage(page: Api.OpenPage): Promise<LoadedPage> {
  return (await openPages()).readOpenPage(page, WHOLE_PAGE_LIMITS.heightPx);
}

function markupPage(html: unknown, { url, contentType = '' }: Api.Source): LoadedPage {
  const finalUrl = url ? withoutCredentials(parsePageUrl(String(url))) : '';
  return { rendered: false, markup: textOf(html, contentType), url: null, finalUrl, notes: [] };
}

function textOf(html: unknown, contentType: string): string {
  if (typeof html !== 'string' && !(html instanceof Uint8Array))
    throw new UserError('invalid', 'Give the HTML as a string or as bytes. For an open page, use classifyPage.');
  if (html.length > RENDER_LIMITS.documentBytes)
    throw new UserError('too-large', `The HTML is over the limit of ${RENDER_LIMITS.documentBytes / 2 ** 20} MiB.`);
  const text = typeof html === 'string' ? html : htmlOf({ format: 'html', contentType, bytes: html }).html;
  if (!/<[a-z!]/i.test(text))
    throw new UserError('invalid', 'This holds no HTML. Give the page’s markup, and not its address or its path.');
  return text;
}
