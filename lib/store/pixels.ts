import type { Sharp } from 'sharp';
import { readsScreenshot } from '@/lib/analyse';
import type { DescriptorKey, Pixels } from '@/lib/analyse/types';
import type { Rows } from '@/lib/db';
import type { Greys } from '@/lib/site/facts/shades';

/** `width` and `height` are those of the part of the page that the JPEG shows. */
export type Screenshot = Pick<Rows.Screenshot, 'image' | 'width' | 'height'>;

const SIDE = 256;

/** Decoding is costly, so it is done only for descriptors that read the screenshot. */
export async function pixelsFor(keys: DescriptorKey[], screenshot: Screenshot | null): Promise<Pixels | undefined> {
  return screenshot && readsScreenshot(keys) ? decodeScreenshot(screenshot) : undefined;
}

/** Its top square, where a site's pages are most alike whatever their length. The rest is never decoded. */
export async function decodeScreenshot({ image, width, height }: Screenshot): Promise<Pixels> {
  const shownHeight = Math.min(height, width);
  const { data, info } = await (
    await opened(image)
  )
    .resize(SIDE, Math.max(Math.round((SIDE * shownHeight) / width), 1), { fit: 'cover', position: 'top' })
    .removeAlpha()
    .toColourspace('srgb')
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, shownWidth: width, shownHeight, rgb: data };
}

export async function decodeGreys({ image, width }: Screenshot): Promise<Greys> {
  const { data, info } = await (await opened(image)).greyscale().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, scale: info.width / width, pixels: data };
}

/** The web app never decodes a screenshot, and must not bundle a native module. */
async function opened(image: Uint8Array): Promise<Sharp> {
  const { default: sharp } = await import(/* turbopackIgnore: true */ 'sharp');
  // The browser's profile is sRGB already, and converting it is slow.
  return sharp(image, { ignoreIcc: true });
}
