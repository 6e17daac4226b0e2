import { decodeModel } from './model';
import type { Model } from './model';
import markup from './starter-markup.json';
import rendered from './starter.json';
import type { Way } from './types';

const SHIPPED = { rendered, markup };

/** Each changes whenever its weights do. */
export const STARTER_IDS: Record<Way, string> = { rendered: rendered.id, markup: markup.id };

const decoded: Partial<Record<Way, Model>> = {};

/** The `full` model that scripts/train-starter.ts made. */
export function starterModel(way: Way = 'rendered'): Model {
  return (decoded[way] ??= decodeModel(Buffer.from(SHIPPED[way].model, 'base64')));
}
