import type { Sharp } from 'sharp';

/** Two qualities, each with the least share of the browser's bytes that it needs. Below the lower, small text breaks up. */
const FAIR = { quality: 50, size: 0.75 };
const LOW = { quality: 28, size: 0.5 };
/** This gains most of what `mozjpeg: true` does, in a third of its time. */
const COMPACT = { progressive: true, quantisationTable: 3 };
/** A cut aims a little under the limit, so that one more try is usually enough. */
const AIM = 0.96;

/**
 * Fits a JPEG into `maxBytes`: first by a lower quality, and then by cutting off its bottom. It is never scaled down,
 * which would blur its text. `share` is how much of its height is left.
 */
export async function shrinkScreenshot(
  screenshot: Sharp,
  maxBytes: number,
): Promise<{ jpeg: Uint8Array; share: number }> {
  const { width, height, size: bytes = 0 } = await screenshot.metadata();
  const encode = (quality: number, rows: number): Promise<Uint8Array> =>
    screenshot
      .clone()
      .extract({ left: 0, top: 0, width, height: rows })
      .jpeg({ quality, ...COMPACT })
      .toBuffer();

  if (bytes * FAIR.size <= maxBytes) {
    const jpeg = await encode(FAIR.quality, height);
    if (jpeg.length <= maxBytes) return { jpeg, share: 1 };
  }
  let rows = Math.min(height, Math.ceil((height * maxBytes) / (bytes * LOW.size)));
  for (;;) {
    const jpeg = await encode(LOW.quality, rows);
    if (jpeg.length <= maxBytes) return { jpeg, share: rows / height };
    rows = Math.floor((rows * AIM * maxBytes) / jpeg.length);
  }
}
