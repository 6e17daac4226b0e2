// The measures of page similarity that other tools use.
import sharp from 'sharp';
import { hashToken } from '@/lib/describe';
import { quantile, range, sum } from '@/lib/learn';
import type { Counts } from '@/lib/learn';
import type { Snapshot } from '@/lib/snapshot';

const HASH_IMAGE_SIDE = 32;
const HASH_SIDE = 8;

function setOf(tokens: string[]): Counts {
  const indices = Uint32Array.from(new Set(tokens.map(hashToken))).sort();
  return { indices, values: indices.map(() => 1) };
}

export function tagTrigrams({ elements }: Snapshot): Counts {
  return setOf(elements.slice(2).map(({ tag }, at) => `${elements[at].tag} ${elements[at + 1].tag} ${tag}`));
}

export function cssClasses({ elements }: Snapshot): Counts {
  return setOf(elements.flatMap(({ attributes }) => attributes.class?.match(/\S+/g) ?? []));
}

/** pHash: which of the lowest 8 × 8 frequencies of the grey picture are above their median. */
export async function perceptualHash(path: string): Promise<boolean[]> {
  const side = HASH_IMAGE_SIDE;
  const pixels = await sharp(path).resize(side, side, { fit: 'fill' }).greyscale().raw().toBuffer();
  const waves = range(HASH_SIDE).map((k) => range(side).map((at) => Math.cos((Math.PI * k * (at + 0.5)) / side)));
  const frequencies = waves.flatMap((down) =>
    waves.map((across) =>
      sum(Array.from(pixels, (grey, at) => grey * down[Math.floor(at / side)] * across[at % side])),
    ),
  );
  const median = quantile(frequencies, 0.5);
  return frequencies.map((frequency) => frequency > median);
}

export function sameBits(a: boolean[], b: boolean[]): number {
  return a.filter((bit, at) => bit === b[at]).length;
}
