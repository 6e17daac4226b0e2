import { decodeModel } from './model';
import type { Model } from './model';
import starter from './starter.json';

/** Changes whenever the weights do. */
export const STARTER_ID: string = starter.id;

let decoded: Model | undefined;

/** The `full` model that scripts/train-starter.ts made. */
export function starterModel(): Model {
  return (decoded ??= decodeModel(Buffer.from(starter.model, 'base64')));
}
