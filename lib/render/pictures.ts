import sharp from 'sharp';
import type { Converted } from './convert';
import type { Tab } from './tab';
import type { Pictures } from './types';

const SCREENSHOT_WIDTH = 683;
const SCREENSHOT_QUALITY = 50;
const THUMBNAIL = { width: 320, height: 240 };
const THUMBNAIL_QUALITY = 60;

// No picture is read twice, and each is too small to share between threads.
sharp.cache(false);
sharp.concurrency(1);

export async function takePictures(tab: Tab, { snapshot, left }: Converted, maxHeight: number): Promise<Pictures> {
  const shownWidth = snapshot.width;
  const shownHeight = Math.min(snapshot.height, maxHeight);
  const { data } = await tab.session.send('Page.captureScreenshot', {
    format: 'jpeg',
    quality: SCREENSHOT_QUALITY,
    clip: { x: left, y: 0, width: shownWidth, height: shownHeight, scale: SCREENSHOT_WIDTH / shownWidth },
  });
  const screenshot = Buffer.from(data, 'base64');
  return { screenshot, shownWidth, shownHeight, thumbnail: await thumbnailOf(screenshot) };
}

async function thumbnailOf(screenshot: Uint8Array): Promise<Uint8Array> {
  const image = sharp(screenshot);
  const { width, height } = await image.metadata();
  // Cropping first spares decoding the rest.
  return image
    .extract({
      left: 0,
      top: 0,
      width,
      height: Math.min(height, Math.ceil((width * THUMBNAIL.height) / THUMBNAIL.width)),
    })
    .resize({ ...THUMBNAIL, fit: 'cover', position: 'top' })
    .jpeg({ quality: THUMBNAIL_QUALITY })
    .toBuffer();
}
