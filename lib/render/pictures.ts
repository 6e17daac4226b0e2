import sharp, { type Sharp } from 'sharp';
import type { Converted } from './convert';
import type { RenderLimits } from './limits';
import { shrinkScreenshot } from './shrink';
import type { Tab } from './tab';
import type { Pictures } from './types';

const THUMBNAIL_SHAPE = 4 / 3;
const THUMBNAIL_QUALITY = 60;

// No picture is read twice, and each is too small to share between threads.
sharp.cache(false);
sharp.concurrency(1);

/** The browser's own JPEG is kept if it fits, as that of most pages does, since encoding it again is costly. */
export async function takePictures(tab: Tab, { snapshot, left }: Converted, limits: RenderLimits): Promise<Pictures> {
  const shownWidth = snapshot.width;
  const height = Math.min(snapshot.height, limits.screenshotHeightPx);
  const { width: widest } = snapshot.viewport;
  const width = height <= limits.shortPagePx ? widest : Math.min(widest, limits.screenshotWidthPx);
  const { data } = await tab.session.send('Page.captureScreenshot', {
    format: 'jpeg',
    quality: height > limits.tallPagePx ? limits.tallPageQuality : limits.screenshotQuality,
    clip: { x: left, y: 0, width: shownWidth, height, scale: width / shownWidth },
  });
  const taken = Buffer.from(data, 'base64');
  // Its profile is sRGB already, and converting it would take longer than all the rest.
  const image = sharp(taken, { ignoreIcc: true });
  const thumbnail = await thumbnailOf(image.clone(), limits.thumbnailWidthPx);
  const maxBytes = limits.picturesBytes - thumbnail.length;
  const { jpeg, share } = taken.length > maxBytes ? await shrinkScreenshot(image, maxBytes) : { jpeg: taken, share: 1 };
  return { screenshot: jpeg, shownWidth, shownHeight: Math.round(height * share), thumbnail };
}

async function thumbnailOf(image: Sharp, thumbnailWidth: number): Promise<Uint8Array> {
  const { width, height } = await image.metadata();
  // Cropping first spares decoding the rest.
  return image
    .extract({ left: 0, top: 0, width, height: Math.min(height, Math.ceil(width / THUMBNAIL_SHAPE)) })
    .resize({
      width: thumbnailWidth,
      height: thumbnailWidth / THUMBNAIL_SHAPE,
      fit: 'contain',
      position: 'top',
      background: 'white',
    })
    .jpeg({ quality: THUMBNAIL_QUALITY })
    .toBuffer();
}
