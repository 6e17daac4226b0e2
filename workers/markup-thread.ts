// Loads only what markup needs, and so starts in a fraction of the time that a job's thread takes.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Piscina } from 'piscina';
import { classifyMarkup } from '@/lib/classify/markup';
import { settings } from '@/lib/settings';

/** Enough for the models to be unpacked and the hottest code compiled before a person waits for it. */
const WARM_UP_ROUNDS = 10;

if ((Piscina.workerData as { warm: boolean }).warm) {
  const bytes = readFileSync(path.join(settings().root, 'samples', 'try', 'product.html'));
  for (let round = 0; round < WARM_UP_ROUNDS; round++)
    classifyMarkup({ page: { bytes, format: 'html', contentType: '' }, url: 'https://example.org/' });
}

export default classifyMarkup;
