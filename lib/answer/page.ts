// From a loaded page to all that is said of it. The farm, the commands and the library all answer here.
import { decide, isWeak, type Decision } from '@/lib/analyse/decide';
import { describePage, MARKUP_KEYS, PAGE_TYPE_KEYS, serves } from '@/lib/analyse/descriptors';
import { explain } from '@/lib/analyse/explain';
import { isPaywalled } from '@/lib/analyse/features';
import { explainPageType, toPageType } from '@/lib/analyse/page-types';
import type { DescriptorKey, Descriptors } from '@/lib/analyse/types';
import { probabilitiesOf } from '@/lib/analyse/verdict';
import { anglogramOf, lookOf } from '@/lib/describe';
import { notesOn } from '@/lib/formats/saved/partial';
import { htmlOf } from '@/lib/formats/saved/text';
import { landedOnSignIn, leadsToSignIn } from '@/lib/formats/sign-in';
import { hidesItsText, isBuiltByScript, snapshotOfHtml } from '@/lib/markup';
import { RENDER_LIMITS, WHOLE_PAGE_LIMITS } from '@/lib/render/limits';
import type { FlatAnswer } from '@/lib/schemas';
import { extract, recordsOf, segment } from '@/lib/segment';
import {
  encodeSnapshot,
  escapeQueries,
  signInWall,
  wallOf,
  type Failed,
  type Note,
  type Snapshot,
} from '@/lib/snapshot';
import { unpacked } from './packed-model';
import type { Answered, LoadedPage, Wanted } from './types';

const EXCERPT_CHARS = 400;
const SCRIPTED = 'Scripts seem to build the page, and only its markup was read.';

export function answerPage(page: LoadedPage, wanted: Wanted): Answered | Failed {
  const { finalUrl, httpStatus, rendered } = page;
  const { snapshot, notes } = snapshotOf(page, wanted);
  const isHidden = !rendered && hidesItsText(snapshot);
  const isScripted = isHidden || (!rendered && isBuiltByScript(snapshot, wanted.isSampled));
  const place = { finalUrl: finalUrl || undefined, httpStatus };

  const found = wallOf(snapshot, page);
  // The markup of a page that scripts build is often blank, though the page is not.
  const wall = isScripted && found?.outcome === 'blank' ? null : found;
  if (wall && !wanted.keepAnyway) return { ...wall, ...place };
  if (httpStatus && httpStatus >= 400) snapshot.status = httpStatus;

  const { descriptors, decision, ...reasons } = classify(snapshot, page, wanted);
  const landing = { ...page, pageType: decision.pageType.label, pageTypeUnsure: decision.pageType.unsure !== null };
  const refuses = page.hasSession ? 'any' : wanted.refuses;
  const isSignIn = refuses !== undefined && landedOnSignIn(landing, refuses);
  if (isSignIn && !wanted.keepAnyway) return { ...signInWall(page.hasSession), ...place };

  if (wall || isSignIn) notes.push('kept-anyway');
  if (isScripted) notes.push('built-by-script');
  if (isPaywalled(descriptors)) notes.push('paywalled');
  if (leadsToSignIn(landing)) notes.push('redirected-to-login');
  const answer = flatAnswer(decision, notes, rendered);
  return {
    outcome: 'ok',
    title: snapshot.title,
    finalUrl,
    httpStatus,
    answer,
    method: decision.method,
    // A saved page is shown with its scripts off, so a browser could not build it either.
    weak: isScripted ? isHidden || page.url !== null : isWeak(decision),
    descriptors: Object.fromEntries((wanted.keys ?? []).map(({ kind }) => [kind, descriptors[kind]])),
    ...reasons,
    snapshot: wanted.snapshot ? encodeSnapshot(snapshot) : undefined,
    excerpt: wanted.excerpt ? excerptOf(snapshot) : undefined,
    content: wanted.content && extract(snapshot, answer.pageType, wanted.content),
    records: wanted.records ? recordsOf(snapshot, answer.pageType) : undefined,
    blocks: wanted.blocks && {
      width: snapshot.width,
      height: snapshot.height,
      blocks: segment(snapshot, wanted.blocks),
    },
    anglogram: wanted.anglogram && anglogramOf(snapshot, wanted.anglogram),
  };
}

function snapshotOf(page: LoadedPage, { content, records }: Wanted): { snapshot: Snapshot; notes: Note[] } {
  if (page.rendered) return { snapshot: page.snapshot, notes: [...page.notes] };
  const { markup, finalUrl, notes } = page;
  const { elements } = content || records ? WHOLE_PAGE_LIMITS : RENDER_LIMITS;
  const isText = typeof markup === 'string';
  const { html, encoding } = isText ? { html: markup, encoding: 'utf-8' } : htmlOf(markup);
  const { snapshot, isCut } = snapshotOfHtml(html, finalUrl, elements);
  escapeQueries(snapshot.elements, encoding);
  const cuts: Note[] = [...(isText ? [] : notesOn(markup.contentType)), ...(isCut ? ['nodes-cut' as const] : [])];
  return { snapshot, notes: [...notes, ...cuts] };
}

function classify(
  snapshot: Snapshot,
  { rendered }: LoadedPage,
  { own: packed, map, skip = [], keys: asked = [], pixels, explains }: Wanted,
): Pick<Answered, 'voters' | 'signals' | 'pageTypeSignals'> & { descriptors: Descriptors; decision: Decision } {
  const own = packed && unpacked(packed);
  const keys = [...asked, ...keysBeyond(rendered ? PAGE_TYPE_KEYS : MARKUP_KEYS, asked)];
  const descriptors = describePage(snapshot, keys, pixels);
  // A corpus's model may read a descriptor under other parameters than those that are stored.
  const others = keysBeyond(own?.model.keys ?? [], keys);
  const seen = others.length > 0 ? { ...descriptors, ...describePage(snapshot, others, pixels) } : descriptors;
  const decision = decide(descriptors, {
    modality: rendered ? 'rendered' : 'markup',
    own,
    ownDescriptors: seen,
    map,
    skip: (id) => skip.includes(id),
  });
  const { pageType, verdict } = decision;
  const pageTypeSignals = explains ? explainPageType(snapshot, descriptors, pageType.label) : [];
  const signals = explains && own ? explain(own.model, snapshot, seen, verdict!.label, pixels) : pageTypeSignals;
  return { descriptors, decision, voters: verdict?.nearest ?? [], signals, pageTypeSignals };
}

/** Extracting the content would take nearly as long as all the rest of an answer. */
function excerptOf(snapshot: Snapshot): string {
  const texts = lookOf(snapshot).items.flatMap(({ main, text }) => (main && text.trim()) || []);
  return texts.slice(0, EXCERPT_CHARS).join(' ').slice(0, EXCERPT_CHARS);
}

function keysBeyond(keys: DescriptorKey[], known: DescriptorKey[]): DescriptorKey[] {
  return keys.filter((key) => !known.some((computed) => serves(computed, key)));
}

function flatAnswer(decision: Decision, notes: Note[], rendered: boolean): FlatAnswer {
  const { model, category, pageType } = decision;
  const isScripted = notes.includes('built-by-script');
  const unsureReason = isScripted ? SCRIPTED : decision.unsureReason;
  return {
    model,
    category: category.label,
    confidence: category.confidence,
    unsure: unsureReason !== null,
    unsureReason,
    probabilities: probabilitiesOf(category),
    pageType: { ...toPageType(pageType), ...(isScripted && { unsure: true }) },
    notes,
    noneOfThese: !isScripted && decision.noneOfThese,
    rendered,
  };
}
