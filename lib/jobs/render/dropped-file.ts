// A file dropped on Classify arrives whole, and may be a large archive. Only its first page is wanted.
import path from 'node:path';
import type { Rows } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { bytes } from '@/lib/formats/quantities';
import { ScratchArchive } from '@/lib/formats/saved';
import type { SavedPage, SavedResource } from '@/lib/formats/saved/types';
import type { RenderRequest } from '@/lib/render-request';
import type { RenderResult } from '@/lib/render/types';
import type { Upload } from '@/lib/schemas';
import { insertResources, storedReplay } from '@/lib/store/archives';
import type { OpenCapture } from '@/lib/store/end-capture';
import { fingerprintOf } from '@/lib/store/fingerprint';
import { sourceStore } from '@/lib/store/sources';
import { layOutUploads } from '@/lib/store/unpack';
import { defineStep, type JobContext } from '../define';

const MAX_UNPACKED_BYTES = 1_000_000_000;

class BoundedArchive extends ScratchArchive {
  private size = 0;

  override async put(part: Uint8Array): Promise<string> {
    if ((this.size += part.length) <= MAX_UNPACKED_BYTES) return super.put(part);
    const limit = bytes(MAX_UNPACKED_BYTES);
    throw new UserError('too-large', `This file unpacks to more than ${limit}. Import it into a corpus instead.`);
  }
}

/** Nothing reaches the database. */
const unpacking = defineStep({
  name: 'unpack',
  thread: 'page',
  async run(db, { upload, folder }: { upload: Upload; folder: string }) {
    const archive = new BoundedArchive(folder);
    const page = await archive.firstPage(await layOutUploads(db, [upload], path.join(folder, 'upload')));
    return { page, resources: archive.resources };
  },
});

/** Unpacks into the scratch folder, under `name`. */
export async function openDroppedFile(
  { call, scratch }: JobContext,
  capture: Pick<Rows.Capture, 'source' | 'name'>,
  name: string,
): Promise<{ page: SavedPage; archive: ScratchArchive }> {
  const folder = path.join(scratch, name);
  const { page, resources } = await call(unpacking, {
    upload: { source: capture.source!, name: capture.name },
    folder,
  });
  return { page, archive: new ScratchArchive(folder, resources) };
}

/** After a good render, it stores the page and the resources that the page asked for, and no others. */
export async function renderDroppedFile(
  context: JobContext,
  capture: OpenCapture,
  request: RenderRequest,
): Promise<{ result: RenderResult; rendered: OpenCapture }> {
  const { db, render } = context;
  const { page, archive } = await openDroppedFile(context, capture, 'render');
  const asked = new Set<SavedResource>();
  const url = capture.url ?? page.url;
  const replay = await archive.replayOf(page, (resource) => asked.add(resource));
  const result = await render({ ...replay, kind: 'saved', url }, request);
  if (result.outcome !== 'ok') return { result, rendered: capture };

  const { source, date } = page;
  const data = { source, url, date, replay: storedReplay(page, capture.id), fingerprint: fingerprintOf(page, request) };
  for (const part of [page, ...asked]) await sourceStore(db).put(await archive.read(part.source));
  await db.$transaction(async (tx) => {
    await insertResources(tx, capture.id, [...asked]);
    await tx.capture.updateMany({ where: { id: capture.id }, data });
  });
  return { result, rendered: { ...capture, ...data } };
}
