// Answers a page from its bytes. A thread runs this, so what goes in and out is plain data.
import { LRUCache } from 'lru-cache';
import type { OwnModel } from '@/lib/analyse/decide';
import { decodeModel, type Model } from '@/lib/analyse/model';
import { notesOn } from '@/lib/formats/saved/partial';
import { htmlOf } from '@/lib/formats/saved/text';
import type { PageBytes } from '@/lib/formats/saved/types';
import { snapshotOfHtml } from '@/lib/markup';
import type { RenderFailed } from '@/lib/render/types';
import type { FlatAnswer } from '@/lib/schemas';
import { faultIn, PAGE_FAULTS, type Note } from '@/lib/snapshot';
import { answerMarkup } from './answer';

export interface PackedModel extends Omit<OwnModel, 'model'> {
  bytes: Uint8Array;
}

export interface MarkupTask {
  page: PageBytes;
  /** Empty where it is not known. */
  url: string;
  own?: PackedModel;
  map?: string;
}

export interface Answered {
  outcome: 'ok';
  title: string;
  finalUrl: string;
  httpStatus?: number;
  answer: FlatAnswer;
  weak: boolean;
}

export type MarkupResult = Answered | RenderFailed;

const decoded = new LRUCache<string, Model>({ max: 8 });

export function classifyMarkup({ page, url, own, map }: MarkupTask): MarkupResult {
  const { snapshot, isCut } = snapshotOfHtml(htmlOf(page), url);
  const notes: Note[] = notesOn(page.contentType);
  if (isCut) notes.push('nodes-cut');
  const { answer, weak } = answerMarkup(snapshot, notes, { own: own && unpacked(own), map });
  const fault = faultIn(snapshot);
  if (fault === 'blocked' || (fault && !answer.notes.includes('built-by-script')))
    return { outcome: fault, message: PAGE_FAULTS[fault], retryable: false, finalUrl: url || undefined };
  return { outcome: 'ok', title: snapshot.title, finalUrl: url, answer, weak };
}

export function unpacked({ id, bytes, names }: PackedModel): OwnModel {
  if (!decoded.has(id)) decoded.set(id, decodeModel(bytes));
  return { id, names, model: decoded.get(id)! };
}
