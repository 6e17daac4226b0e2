import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { UserError } from '@/lib/errors';
import { SNAPSHOT_VERSION } from './types';
import type { Attributes, Box, Placement, Snapshot, Style } from './types';

/**
 * 0 when it was not laid out. Otherwise the box's four numbers, followed by nothing if all of it shows, by a 0 if none
 * does, and by the four numbers of the visible part if some does.
 */
type PackedPlacement = 0 | number[];

/** Columns compress far better than rows, since similar values stand together. */
interface Packed extends Omit<Snapshot, 'elements' | 'texts'> {
  styles: Style[];
  elements: {
    tag: string[];
    up: number[];
    attributes: Attributes[];
    style: number[];
    placement: PackedPlacement[];
    /** 0 for none. Version 1 lacks the column. */
    pictures?: (string[] | 0)[];
    /** Versions before 5 lack these two. */
    paintOrder?: (number | null)[];
    data?: (Record<string, string> | 0)[];
  };
  texts: { up: number[]; step: number[]; text: string[]; placement: PackedPlacement[] };
}

/** A higher quality takes several times as long, and saves under a tenth of the size. */
const BROTLI_QUALITY = 5;

export function encodeSnapshot({ elements, texts, ...page }: Snapshot): Uint8Array {
  const styles = new Map<Style, number>();
  const styleIndex = (style: Style): number => {
    if (!styles.has(style)) styles.set(style, styles.size);
    return styles.get(style)!;
  };
  const packed: Packed = {
    ...page,
    elements: {
      tag: elements.map(({ tag }) => tag),
      up: elements.map(({ parent }, index) => index - parent),
      attributes: elements.map(({ attributes }) => attributes),
      style: elements.map(({ layout }) => (layout ? styleIndex(layout.style) : -1)),
      placement: elements.map(({ layout }) => packPlacement(layout)),
      pictures: elements.map(({ pictures }) => pictures ?? 0),
      paintOrder: elements.map(({ paintOrder }) => paintOrder ?? null),
      data: elements.map(({ data }) => data ?? 0),
    },
    texts: {
      up: texts.map(({ elementsBefore, parent }) => elementsBefore - parent),
      step: texts.map(({ elementsBefore }, index) => elementsBefore - (texts[index - 1]?.elementsBefore ?? 0)),
      text: texts.map(({ text }) => text),
      placement: texts.map(({ layout }) => packPlacement(layout)),
    },
    styles: [...styles.keys()],
  };
  return brotliCompressSync(JSON.stringify(packed), { params: { [constants.BROTLI_PARAM_QUALITY]: BROTLI_QUALITY } });
}

export function decodeSnapshot(bytes: Uint8Array): Snapshot {
  const { styles, elements, texts, ...page } = JSON.parse(brotliDecompressSync(bytes).toString()) as Packed;
  if (page.version > SNAPSHOT_VERSION) {
    throw new UserError(
      'conflict',
      `This capture was stored by a newer Pagekin (snapshot version ${page.version}). Upgrade Pagekin to read it.`,
    );
  }
  let elementsBefore = 0;
  return {
    ...page,
    elements: elements.tag.map((tag, index) => {
      const placement = unpackPlacement(elements.placement[index]);
      const [pictures, paintOrder, data] = [
        elements.pictures?.[index],
        elements.paintOrder?.[index],
        elements.data?.[index],
      ];
      return {
        tag,
        parent: index - elements.up[index],
        attributes: elements.attributes[index],
        layout: placement && { box: placement.box, clipped: placement.clipped, style: styles[elements.style[index]] },
        ...(pictures ? { pictures } : {}),
        ...(typeof paintOrder === 'number' ? { paintOrder } : {}),
        ...(data ? { data } : {}),
      };
    }),
    texts: texts.text.map((text, index) => {
      elementsBefore += texts.step[index];
      const layout = unpackPlacement(texts.placement[index]);
      return { parent: elementsBefore - texts.up[index], elementsBefore, text, layout };
    }),
  };
}

function packPlacement(placement: Placement | null): PackedPlacement {
  if (!placement) return 0;
  const box = packBox(placement.box);
  if (!placement.clipped) return [...box, 0];
  const clipped = packBox(placement.clipped);
  return clipped.every((value, index) => value === box[index]) ? box : [...box, ...clipped];
}

function unpackPlacement(packed: PackedPlacement): Placement | null {
  if (packed === 0) return null;
  const box = unpackBox(packed, 0);
  if (packed.length === 4) return { box, clipped: box };
  return { box, clipped: packed.length === 8 ? unpackBox(packed, 4) : null };
}

function packBox({ x, y, width, height }: Box): number[] {
  return [x, y, width, height];
}

function unpackBox(values: number[], at: number): Box {
  return { x: values[at], y: values[at + 1], width: values[at + 2], height: values[at + 3] };
}
